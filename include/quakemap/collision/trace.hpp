#pragma once

// Raycasts, sweeps and overlap tests. Everything is in world space, in the colliders' units. No
// query allocates or changes anything.
//
// Input is invalid if a number is NaN, infinite or beyond about 10^48, if a box is empty or if a
// radius is negative.

#include <quakemap/collision/collider.hpp>
#include <quakemap/collision/detail/first_contact.hpp>
#include <quakemap/collision/hit.hpp>
#include <quakemap/collision/shape.hpp>

#include <cstddef>

namespace quakemap {

/// Casts a ray from `start` to `end`, and returns the first hit on a hull that matches `mask`.
///
/// A ray that only grazes a hull hits it, so no ray slips through a seam. A ray that starts on a
/// surface and points away from it does not hit it. A zero-length ray hits what point_contents()
/// finds. The raycast is in world space and does not allocate. Trace describes the result for
/// invalid input.
inline Trace trace_ray(const ColliderSet& world, Vec3 start, Vec3 end,
                       Contents mask = Contents::solid) {
  if (!detail::is_usable(start) || !detail::is_usable(end)) return detail::refused_trace(start);
  return detail::trace_first<detail::RaySweep>(world, detail::motion_of(start, end), start, end,
                                               mask);
}

/// Sweeps an axis-aligned box from `start` towards `end`, and returns the first hit on a hull that
/// matches `mask`. `box` is relative to its position.
///
/// The box stops 1/128 map unit short of the surface in its way. Touching, with a penetration of up
/// to 1/1024 map unit, is not a hit, so the box glides along floors and over their seams. A
/// zero-length sweep hits what box_contents() finds. The sweep is in world space and does not
/// allocate. Trace describes the result for invalid input.
inline Trace trace_box(const ColliderSet& world, const Bounds& box, Vec3 start, Vec3 end,
                       Contents mask = Contents::blocks_player) {
  if (!detail::is_usable(start) || !detail::is_usable(end) || !detail::is_usable(box)) {
    return detail::refused_trace(start);
  }
  return detail::trace_first<detail::BoxSweep>(world, detail::motion_of(box, start, end), start,
                                               end, mask);
}

/// Sweeps a box, sphere or capsule from `start` towards `end`, and returns the first hit on a hull
/// that matches `mask`. The tolerances and contract are those of trace_box(). A sphere or capsule
/// hits edges and corners exactly, and Hit::normal there points from the hull to the shape's axis.
inline Trace trace_shape(const ColliderSet& world, const Shape& shape, Vec3 start, Vec3 end,
                         Contents mask = Contents::blocks_player) {
  if (!shape.capsule()) return trace_box(world, shape.bounds(), start, end, mask);
  if (!detail::is_usable(start) || !detail::is_usable(end) || !detail::is_usable(shape)) {
    return detail::refused_trace(start);
  }
  return detail::trace_first<detail::RoundSweep>(
      world, detail::motion_of(*shape.capsule(), start, end), start, end, mask);
}

/// Returns the combined contents of all hulls that match `mask` and contain `point`, on their
/// surface or inside. Returns Contents::none if a coordinate is NaN, infinite or beyond about
/// 10^48.
inline Contents point_contents(const ColliderSet& world, Vec3 point,
                               Contents mask = Contents::all) {
  Contents contents = Contents::none;
  if (!detail::is_usable(point)) return contents;
  const auto add = [&contents](std::size_t /*model*/, Hull hull) { contents |= hull.contents(); };
  detail::visit_overlaps<detail::RaySweep>(world, detail::motion_of(point, point), mask, add);
  return contents;
}

/// Calls `visit(std::size_t model, Hull hull)` for each hull that matches `mask` and overlaps `box`
/// at `position`. Merely touching is not an overlap. It finds nothing if the box is empty, or a
/// number is NaN, infinite or beyond about 10^48.
template <class Visit>
void for_each_overlap(const ColliderSet& world, const Bounds& box, Vec3 position, Contents mask,
                      Visit visit) {
  if (!detail::is_usable(position) || !detail::is_usable(box)) return;
  detail::visit_overlaps<detail::BoxSweep>(world, detail::motion_of(box, position, position), mask,
                                           visit);
}

/// Calls `visit(std::size_t model, Hull hull)` for each hull that matches `mask` and overlaps a
/// box, sphere or capsule at `position`. Merely touching is not an overlap. It finds nothing if a
/// box is empty, a radius is negative, or a number is NaN, infinite or beyond about 10^48.
template <class Visit>
void for_each_overlap(const ColliderSet& world, const Shape& shape, Vec3 position, Contents mask,
                      Visit visit) {
  if (!detail::is_usable(position) || !detail::is_usable(shape)) return;
  if (const std::optional<Capsule>& capsule = shape.capsule()) {
    detail::visit_overlaps<detail::RoundSweep>(
        world, detail::motion_of(*capsule, position, position), mask, visit);
  } else {
    detail::visit_overlaps<detail::BoxSweep>(
        world, detail::motion_of(shape.bounds(), position, position), mask, visit);
  }
}

/// Returns the combined contents of all hulls that match `mask` and overlap `box` at `position`, as
/// for_each_overlap() finds them.
inline Contents box_contents(const ColliderSet& world, const Bounds& box, Vec3 position,
                             Contents mask = Contents::all) {
  Contents contents = Contents::none;
  for_each_overlap(world, box, position, mask,
                   [&contents](std::size_t /*model*/, Hull hull) { contents |= hull.contents(); });
  return contents;
}

/// Returns the combined contents of all hulls that match `mask` and overlap a box, sphere or
/// capsule at `position`, as for_each_overlap() finds them.
inline Contents shape_contents(const ColliderSet& world, const Shape& shape, Vec3 position,
                               Contents mask = Contents::all) {
  Contents contents = Contents::none;
  for_each_overlap(world, shape, position, mask,
                   [&contents](std::size_t /*model*/, Hull hull) { contents |= hull.contents(); });
  return contents;
}

} // namespace quakemap
