#pragma once

// How close is the same, in meshes.

#include <quakemap/core/bounds.hpp>

namespace quakemap::detail {

/// How far apart planes and points may be and still count as one, in map units.
inline constexpr double mesh_tolerance = 0.001;

/// The tolerance, widened to two units in the last place where floats are coarser than that.
inline double tolerance_at(Vec3 point, Vec3 pivot) {
  return greater(mesh_tolerance, 2.4e-7 * largest_component(point - pivot));
}

/// The widest tolerance anywhere in a box.
inline double tolerance_in(const Bounds& box, Vec3 pivot) {
  return greater(tolerance_at(box.min, pivot), tolerance_at(box.max, pivot));
}

/// In tolerances. Welding moves no point further than this along any axis.
inline constexpr double longest_weld = 8;

/// How often an edge is bent towards points beside it, by up to one tolerance each time.
inline constexpr int contact_rounds = 4;

/// In tolerances. Nothing further from a brush can change its triangles: an edge is welded and then
/// bent towards a point, and whether that point stays depends on those that it could be welded to.
inline constexpr double stitching_reach = 2 * longest_weld + contact_rounds + 4;

/// A unit direction that no map is built on, so that few points are close along it without being
/// close in space.
inline constexpr Vec3 skew_axis{0.7266067977, 0.5477225575, 0.4142135624};

} // namespace quakemap::detail
