#pragma once

// Rays, swept shapes and overlaps. Everything is in world space, in the colliders' units. No query
// allocates or changes anything.
//
// Input is unusable if a number is NaN, infinite or beyond 10^48, if a box is empty or if a
// radius is below zero.

#include <quakemap/collision/collider.hpp>
#include <quakemap/collision/detail/first_contact.hpp>
#include <quakemap/collision/hit.hpp>
#include <quakemap/collision/shape.hpp>

#include <cstddef>

namespace quakemap {

/// The first surface between `start` and `end`. A ray that only grazes a hull hits it, so none
/// slips through a seam; one that starts on a surface and leads away from it does not. With no
/// length it hits what point_contents() finds.
inline Trace trace_ray(const ColliderSet& world, Vec3 start, Vec3 end,
                       Contents mask = Contents::solid) {
  if (!detail::is_usable(start) || !detail::is_usable(end)) return detail::refused_trace(start);
  return detail::trace_first<detail::RaySweep>(world, detail::motion_of(start, end), start, end,
                                               mask);
}

/// Moves `box`, which is given relative to its position and stays aligned with the world's axes,
/// from `start` towards `end`. It stops 1/128 map unit short of the surface that is in its way.
/// Touching, up to 1/1024 map unit deep, is no hit: it glides along floors and over their seams.
/// With no length it hits what box_contents() finds.
inline Trace trace_box(const ColliderSet& world, const Bounds& box, Vec3 start, Vec3 end,
                       Contents mask = Contents::blocks_player) {
  if (!detail::is_usable(start) || !detail::is_usable(end) || !detail::is_usable(box)) {
    return detail::refused_trace(start);
  }
  return detail::trace_first<detail::BoxSweep>(world, detail::motion_of(box, start, end), start,
                                               end, mask);
}

/// As trace_box(), for a box, a sphere or a capsule. A round shape meets edges and corners exactly,
/// and its hit's normal there points from the hull to the shape's axis.
inline Trace trace_shape(const ColliderSet& world, const Shape& shape, Vec3 start, Vec3 end,
                         Contents mask = Contents::blocks_player) {
  if (!shape.capsule()) return trace_box(world, shape.bounds(), start, end, mask);
  if (!detail::is_usable(start) || !detail::is_usable(end) || !detail::is_usable(shape)) {
    return detail::refused_trace(start);
  }
  return detail::trace_first<detail::RoundSweep>(
      world, detail::motion_of(*shape.capsule(), start, end), start, end, mask);
}

/// The contents of all hulls that share a bit with `mask` and hold `point`, on their surface or
/// inside. None for unusable input.
inline Contents point_contents(const ColliderSet& world, Vec3 point,
                               Contents mask = Contents::all) {
  Contents contents = Contents::none;
  if (!detail::is_usable(point)) return contents;
  const auto add = [&contents](std::size_t /*model*/, Hull hull) { contents |= hull.contents(); };
  detail::visit_overlaps<detail::RaySweep>(world, detail::motion_of(point, point), mask, add);
  return contents;
}

/// Calls `visit(std::size_t model, Hull hull)` for each hull that `box`, at `position`, overlaps
/// and does not merely touch. There are none for unusable input.
template <class Visit>
void for_each_overlap(const ColliderSet& world, const Bounds& box, Vec3 position, Contents mask,
                      Visit visit) {
  if (!detail::is_usable(position) || !detail::is_usable(box)) return;
  detail::visit_overlaps<detail::BoxSweep>(world, detail::motion_of(box, position, position), mask,
                                           visit);
}

/// The same for a box, a sphere or a capsule.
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

/// The contents of all hulls that for_each_overlap() finds.
inline Contents box_contents(const ColliderSet& world, const Bounds& box, Vec3 position,
                             Contents mask = Contents::all) {
  Contents contents = Contents::none;
  for_each_overlap(world, box, position, mask,
                   [&contents](std::size_t /*model*/, Hull hull) { contents |= hull.contents(); });
  return contents;
}

/// As box_contents(), for a box, a sphere or a capsule.
inline Contents shape_contents(const ColliderSet& world, const Shape& shape, Vec3 position,
                               Contents mask = Contents::all) {
  Contents contents = Contents::none;
  for_each_overlap(world, shape, position, mask,
                   [&contents](std::size_t /*model*/, Hull hull) { contents |= hull.contents(); });
  return contents;
}

} // namespace quakemap
