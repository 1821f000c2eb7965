#pragma once

#include <cstddef>

namespace quakemap {

/// Caps on what an input may ask for. Passing one is an error with the code `limit-exceeded` that
/// names the field, and stops the work at once, also when recovery is on.
struct Limits {
  /// Bytes of text. No value allows 2 GiB or more.
  std::size_t max_file_size = std::size_t{1} << 30U;
  /// Plane lines in one brush.
  std::size_t max_brush_faces = 4096;
  /// Control points along either side of a patch.
  std::size_t max_patch_size = 1023;
  /// Triangles from tessellating one patch.
  std::size_t max_patch_triangles = std::size_t{1} << 22U;
  /// Braces inside one another.
  std::size_t max_nesting = 64;
  /// Any coordinate of a control point or vertex, in map units, and how far out a plane may pass.
  /// Values above 2^29 count as 2^29, and the points that define a plane may always lie that far.
  /// A brush with a vertex beyond it costs only that brush, with a warning.
  double max_coordinate = 1U << 24U;
  /// Diagnostics from one call. Later warnings are left out, and a later error ends the call.
  std::size_t max_diagnostics = 1000;
  /// The work of removing hidden faces, beyond what ordinary brushes take. It grows with the square
  /// of the number of brushes that overlap or cross. The default is a few seconds and about 1 GB.
  std::size_t max_clipping_steps = std::size_t{1} << 28U;
  /// Hulls from all of a level's patches, one for each triangle. Each takes about 550 bytes.
  std::size_t max_patch_hulls = std::size_t{1} << 20U;
};

namespace detail {

constexpr std::size_t file_size_limit(const Limits& limits) {
  constexpr std::size_t ceiling = (std::size_t{1} << 31U) - 1;
  return limits.max_file_size < ceiling ? limits.max_file_size : ceiling;
}

/// The exact predicates have room for no more.
inline constexpr double furthest_coordinate = 0x1p29;

constexpr double coordinate_limit(const Limits& limits) {
  return limits.max_coordinate < furthest_coordinate ? limits.max_coordinate : furthest_coordinate;
}

} // namespace detail
} // namespace quakemap
