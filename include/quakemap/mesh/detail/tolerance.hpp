#pragma once

// The tolerances within which the mesh stages treat points and planes as equal.

#include <quakemap/core/bounds.hpp>
#include <quakemap/core/detail/float.hpp>
#include <quakemap/core/detail/inline.hpp>

#include <bit>
#include <cmath>
#include <cstdint>

namespace quakemap::detail {

/// How far apart planes and points may be and still count as one, in map units.
inline constexpr double mesh_tolerance = 0.001;

/// The tolerance, widened to two units in the last place where floats are coarser than that.
QUAKEMAP_ALWAYS_INLINE double tolerance_at(Vec3 point, Vec3 pivot) {
  return greater(mesh_tolerance, 2.4e-7 * largest_component(point - pivot));
}

/// The widest tolerance anywhere in a box.
QUAKEMAP_ALWAYS_INLINE double tolerance_in(const Bounds& box, Vec3 pivot) {
  return greater(tolerance_at(box.min, pivot), tolerance_at(box.max, pivot));
}

/// `a == b` by the bits, which is quicker, for positions that are never -0.
QUAKEMAP_ALWAYS_INLINE bool is_same(const Vec3& a, const Vec3& b) {
  const auto bits = [](const double& value) { return std::bit_cast<std::uint64_t>(value); };
  return ((bits(a.x) ^ bits(b.x)) | (bits(a.y) ^ bits(b.y)) | (bits(a.z) ^ bits(b.z))) == 0;
}

/// In tolerances. Welding moves no point further than this along any axis.
inline constexpr double longest_weld = 8;

/// Snapping steps per map unit. Exact points are rounded to a step before they are compared.
inline constexpr double snapping_steps = 0x1p24;

/// The lowest corner of the cell that holds a point, in a grid of this size. The grid is shifted
/// off the numbers that maps are built on.
inline Vec3 cell_of(Vec3 point, double size) {
  const auto lowest = [size](double value) {
    return std::floor(rounded(value + 0.00018) / size) * size;
  };
  return {lowest(point.x), lowest(point.y), lowest(point.z)};
}

/// All points in one cell of this size are welded to the same point.
inline constexpr double welding_cell = 0x1p-11;

/// How often an edge is bent towards points beside it, by up to one tolerance each time.
inline constexpr int contact_rounds = 4;

/// In tolerances. Nothing further from a brush can change its triangles: an edge is welded and then
/// bent towards a point, and whether that point stays depends on those that it could be welded to.
inline constexpr double stitching_reach = 2 * longest_weld + contact_rounds + 4;

/// A unit direction that no map is built on, so that few points are close along it without being
/// close in space.
inline constexpr Vec3 skew_axis{0.7266067977, 0.5477225575, 0.4142135624};

} // namespace quakemap::detail
