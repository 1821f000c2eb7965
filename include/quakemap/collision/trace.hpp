#pragma once

// Rays, swept boxes and overlaps. Everything is in world space, in the colliders' units. No query
// allocates or changes anything.
//
// Input is unusable if a number is NaN, infinite or beyond 10^48, or if a box is empty.

#include <quakemap/collision/collider.hpp>
#include <quakemap/collision/detail/sweep.hpp>

#include <cstddef>
#include <optional>
#include <string_view>

namespace quakemap {

/// What stopped a trace. `texture` lives as long as the Collider.
struct Hit {
  Vec3 normal{}; ///< Unit length, out of the hull. From inside, the shortest way out of it.
  bool started_inside = false;
  double depth = 0; ///< From inside, the length of that way.
  Contents contents = Contents::none;
  std::size_t model = 0;  ///< Index among the posed colliders that the query was given.
  std::size_t hull = 0;   ///< Index in that model's Collider::hulls().
  std::size_t entity = 0; ///< Hull::entity()
  std::size_t brush = 0;  ///< Hull::brush()
  std::size_t face = 0;   ///< Hull::face(). At an edge or corner, the one most like `normal`.
  std::string_view texture{};
  bool is_triangle = false; ///< Then `brush` counts patches.
};

/// How far a ray or box came. With unusable input it stays where it is: no hit, fraction 0, and
/// the start as its position, or zero if the start itself is unusable.
struct Trace {
  double fraction = 1; ///< Of the way, from 0 to 1. It is 0 from inside a hull.
  Vec3 position{};
  std::optional<Hit> hit{};
};

namespace detail {

inline bool is_usable(const Bounds& box) {
  return is_usable(box.min) && is_usable(box.max) && !box.empty();
}

/// The hulls of a model that is there, or null.
inline const HullStore* usable_store(const PosedCollider& model) {
  const Pose& pose = model.pose;
  if (!model.collider || !is_usable(pose.origin + pose.x_axis + pose.y_axis + pose.z_axis)) {
    return nullptr;
  }
  return store_of(*model.collider);
}

inline Trace refused_trace(Vec3 start) { return {0, is_usable(start) ? start : Vec3{}}; }

/// Keeps the contact that matters most, whatever the order in which hulls are met.
struct FirstContact {
  std::optional<Contact> contact{};
  std::size_t model = 0;
  std::uint32_t hull = 0;

  [[nodiscard]] double reach() const { return contact ? contact->entry : 1; }

  [[nodiscard]] bool yields_to(const Contact& other, std::size_t other_model,
                               std::uint32_t other_hull) const {
    if (!contact) return true;
    if (other.entry != contact->entry) return other.entry < contact->entry;
    if (other.inside != contact->inside) return other.inside;
    if (other.depth != contact->depth) return other.depth > contact->depth;
    // At a seam, the hull that is met flat on knows the true normal.
    if (other.on_edge != contact->on_edge) return contact->on_edge;
    return other_model == model && other_hull < hull;
  }
};

inline Hit describe_hit(const FirstContact& first, const PosedCollider& model) {
  const Contact& contact = *first.contact;
  const Hull hull = model.collider->hulls()[first.hull];
  const std::span<const Plane> planes = hull.planes();
  std::size_t best = 0;
  for (std::size_t i = 1; i < planes.size(); ++i) {
    if (dot(planes[i].normal - planes[best].normal, contact.normal) > 0) best = i;
  }
  return {.normal = normalized(model.pose.direction_to_world(contact.normal)),
          .started_inside = contact.inside,
          .depth = contact.depth,
          .contents = hull.contents(),
          .model = first.model,
          .hull = first.hull,
          .entity = hull.entity(),
          .brush = hull.brush(),
          .face = hull.face(best),
          .texture = hull.texture(best),
          .is_triangle = hull.is_triangle()};
}

/// Calls `found(model, hull, contact)` for the hulls that a `Sweep` of `arguments` meets. That
/// returns the fraction of the way beyond which nothing more is wanted.
template <class Sweep, class Found, class... Arguments>
void sweep_models(const ColliderSet& world, Contents mask, Found found, Arguments... arguments) {
  const std::span<const PosedCollider> models = world.models();
  double reach = 1;
  for (std::size_t model = 0; model < models.size(); ++model) {
    const HullStore* store = usable_store(models[model]);
    if (!store) continue;
    const Sweep sweep(*store, models[model].pose, arguments...);
    store->tree.search(sweep.query(mask), reach, [&](std::uint32_t hull) {
      if (const auto contact = sweep.against(store->hulls[hull])) {
        reach = found(model, hull, *contact);
      }
      return reach;
    });
  }
}

template <class Sweep, class... Arguments>
Trace trace_first(const ColliderSet& world, Vec3 start, Vec3 end, Contents mask,
                  Arguments... arguments) {
  FirstContact first;
  const auto keep = [&first](std::size_t model, std::uint32_t hull, const Contact& contact) {
    if (first.yields_to(contact, model, hull)) first = {contact, model, hull};
    return first.reach();
  };
  sweep_models<Sweep>(world, mask, keep, arguments...);
  if (!first.contact) return {1, end};
  return {first.contact->fraction, start + (end - start) * first.contact->fraction,
          describe_hit(first, world.models()[first.model])};
}

} // namespace detail

/// The first surface between `start` and `end`. A ray that only grazes a hull hits it, so none
/// slips through a seam; one that starts on a surface and leads away from it does not. With no
/// length it hits what point_contents() finds.
inline Trace trace_ray(const ColliderSet& world, Vec3 start, Vec3 end,
                       Contents mask = Contents::solid) {
  if (!detail::is_usable(start) || !detail::is_usable(end)) return detail::refused_trace(start);
  return detail::trace_first<detail::RaySweep>(world, start, end, mask, start, end - start);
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
  return detail::trace_first<detail::BoxSweep>(world, start, end, mask, start + box.center(),
                                               end - start, box.size() * 0.5);
}

/// The contents of all hulls that share a bit with `mask` and hold `point`, on their surface or
/// inside. None for unusable input.
inline Contents point_contents(const ColliderSet& world, Vec3 point,
                               Contents mask = Contents::all) {
  Contents contents = Contents::none;
  if (!detail::is_usable(point)) return contents;
  const auto add = [&](std::size_t model, std::uint32_t hull, const detail::Contact& /*unused*/) {
    contents |= world.models()[model].collider->hulls()[hull].contents();
    return 1.0;
  };
  detail::sweep_models<detail::RaySweep>(world, mask, add, point, Vec3{});
  return contents;
}

/// Calls `visit(std::size_t model, Hull hull)` for each hull that `box`, at `position`, overlaps
/// and does not merely touch. There are none for unusable input.
template <class Visit>
void for_each_overlap(const ColliderSet& world, const Bounds& box, Vec3 position, Contents mask,
                      Visit visit) {
  if (!detail::is_usable(position) || !detail::is_usable(box)) return;
  const auto tell = [&](std::size_t model, std::uint32_t hull, const detail::Contact& /*unused*/) {
    visit(model, world.models()[model].collider->hulls()[hull]);
    return 1.0;
  };
  detail::sweep_models<detail::BoxSweep>(world, mask, tell, position + box.center(), Vec3{},
                                         box.size() * 0.5);
}

/// The contents of all hulls that for_each_overlap() finds.
inline Contents box_contents(const ColliderSet& world, const Bounds& box, Vec3 position,
                             Contents mask = Contents::all) {
  Contents contents = Contents::none;
  for_each_overlap(world, box, position, mask,
                   [&contents](std::size_t /*model*/, Hull hull) { contents |= hull.contents(); });
  return contents;
}

} // namespace quakemap
