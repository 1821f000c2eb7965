#pragma once

#include "support/fuzz.hpp"

#include <quakemap/import/import.hpp>
#include <quakemap/map/measure.hpp>

#include <string>

namespace quakemap::test {

/// Small, so that each run is quick.
inline constexpr ImportLimits fuzzing_limits{.map = {.max_brush_faces = 300},
                                             .max_brushes = 500,
                                             .max_faces = 3000,
                                             .max_objects = 1000,
                                             .max_property_bytes = 100'000,
                                             .max_includes = 8};

/// Whatever was read converts to sound brushes, unless it passes a limit.
inline std::string fault_in(const Result<Map>& map) {
  if (map) return measure(*map).diagnostics.empty() ? "" : "a brush is not valid";
  const Diagnostic& last = map.diagnostics().back();
  const bool refused = last.code == Code::limit_exceeded || last.code == Code::too_many_diagnostics;
  return refused ? "" : last.message;
}

} // namespace quakemap::test
