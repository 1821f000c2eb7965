#pragma once

#include <quakemap/core/limits.hpp>
#include <quakemap/core/parallel.hpp>
#include <quakemap/face/alignment.hpp>
#include <quakemap/map/dialect.hpp>

#include <optional>

namespace quakemap {

/// Options for parse(), parse_borrowed() and load().
struct ParseOptions {
  /// After a syntax error, drop the property, brush or patch that contains it, and keep reading.
  /// The result then has both a map and errors. With recovery off, a half-saved file is never
  /// mistaken for a level.
  bool recover = false;
  /// The game that the map is for, or absent to detect it. Set this where the text is ambiguous, as
  /// for Quake II and Quake III maps without patches.
  std::optional<Game> game{};
  /// How Face::uv_map() chooses the axial projection's axis for a face between two world axes.
  AxialTies axial_ties = AxialTies::exact;
  /// Caps on what the text may demand. The map keeps them for building and editing its brushes.
  Limits limits{};
  /// Parses a large file in parallel. If empty, the calling thread does all the work.
  ParallelFor parallel_for{};
};

} // namespace quakemap
