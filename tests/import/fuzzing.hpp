#pragma once

#include <quakemap/import/import.hpp>
#include <quakemap/map/measure.hpp>

#include <cstdlib>

namespace quakemap::test {

/// Small, so that each run is quick.
inline constexpr ImportLimits fuzzing_limits{.map = {.max_brush_faces = 300},
                                             .max_brushes = 500,
                                             .max_faces = 3000,
                                             .max_objects = 1000,
                                             .max_property_bytes = 100'000,
                                             .max_includes = 8};

/// Whatever was read converts to sound brushes, unless it passes a limit.
inline void require_sound(const Result<Map>& map) {
  if (map ? !measure(*map).diagnostics.empty()
          : map.diagnostics().back().code != Code::limit_exceeded &&
                map.diagnostics().back().code != Code::too_many_diagnostics) {
    std::abort();
  }
}

} // namespace quakemap::test
