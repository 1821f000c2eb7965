#pragma once

#include <cstddef>

namespace quakemap {

/// Caps on the memory and work that an input may demand. Exceeding a limit is an error with the
/// code `limit-exceeded` that names the field, and stops the work at once, even with recovery on.
struct Limits {
  /// The largest text, in bytes. Text of 2 GiB or more is refused whatever this value is.
  std::size_t max_file_size = std::size_t{1} << 30U;
  /// The most plane lines in one brush.
  std::size_t max_brush_faces = 4096;
  /// The most control points along either side of a patch.
  std::size_t max_patch_size = 1023;
  /// The most triangles from tessellating one patch. build_level() also applies this limit to all
  /// of a map's patches together.
  std::size_t max_patch_triangles = std::size_t{1} << 22U;
  /// The deepest nesting of braces.
  std::size_t max_nesting = 64;
  /// The largest absolute coordinate of a control point or vertex, and the furthest that a plane
  /// may be from the origin, in map units. Values above 2^29 count as 2^29, and the points that
  /// define a plane may always lie that far out. A brush with a vertex beyond the limit is left out
  /// with a warning, and the work continues.
  double max_coordinate = 1U << 24U;
  /// The most diagnostics from one call. Further warnings are left out, and a further error ends
  /// the call.
  std::size_t max_diagnostics = 1000;
  /// The most work spent on removing hidden faces, beyond what ordinary brushes take. The work
  /// grows with the square of the number of brushes that overlap or cross. The default allows a few
  /// seconds and about 1 GB.
  std::size_t max_clipping_steps = std::size_t{1} << 28U;
  /// The most collision hulls from all of a level's patches. Each triangle makes one hull of about
  /// 550 bytes.
  std::size_t max_patch_hulls = std::size_t{1} << 20U;
};

namespace detail {

constexpr std::size_t file_size_limit(const Limits& limits) {
  constexpr std::size_t ceiling = (std::size_t{1} << 31U) - 1;
  return limits.max_file_size < ceiling ? limits.max_file_size : ceiling;
}

/// The exact predicates would overflow with larger coordinates.
inline constexpr double furthest_coordinate = 0x1p29;

constexpr double coordinate_limit(const Limits& limits) {
  return limits.max_coordinate < furthest_coordinate ? limits.max_coordinate : furthest_coordinate;
}

} // namespace detail
} // namespace quakemap
