#pragma once

#include <quakemap/core/limits.hpp>
#include <quakemap/core/parallel.hpp>
#include <quakemap/face/alignment.hpp>
#include <quakemap/map/dialect.hpp>

#include <optional>

namespace quakemap {

struct ParseOptions {
  /// After a syntax error, drop the property, brush or patch that holds it, and read on. The
  /// result then has both a map and errors. Off, a half-saved file never passes for a level.
  bool recover = false;
  /// For files that cannot tell, such as Quake II and Quake III maps without patches.
  std::optional<Game> game{};
  AxialTies axial_ties = AxialTies::exact;
  Limits limits{};
  ParallelFor parallel_for{};
};

} // namespace quakemap
