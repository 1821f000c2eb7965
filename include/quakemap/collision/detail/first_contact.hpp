#pragma once

// A sweep through every model, and the contact that it meets first.

#include <quakemap/collision/collider.hpp>
#include <quakemap/collision/detail/sweep.hpp>
#include <quakemap/collision/hit.hpp>

#include <cstddef>
#include <optional>
#include <span>

namespace quakemap::detail {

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
          .map_entity = hull.map_entity(),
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

} // namespace quakemap::detail
