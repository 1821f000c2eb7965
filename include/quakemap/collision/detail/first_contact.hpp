#pragma once

// A sweep through every model, and the contact that it meets first.

#include <quakemap/collision/collider.hpp>
#include <quakemap/collision/detail/round_sweep.hpp>
#include <quakemap/collision/detail/sweep.hpp>
#include <quakemap/collision/hit.hpp>
#include <quakemap/collision/shape.hpp>

#include <cstddef>
#include <optional>
#include <span>

namespace quakemap::detail {

inline bool is_usable(const Bounds& box) {
  return is_usable(box.min) && is_usable(box.max) && !box.empty();
}

inline bool is_usable(const Shape& shape) {
  const std::optional<Capsule>& capsule = shape.capsule();
  if (!capsule) return is_usable(shape.bounds());
  return is_usable(capsule->bottom) && is_usable(capsule->top) &&
         is_usable(Vec3{capsule->radius}) && capsule->radius >= 0;
}

inline bool is_usable(const Pose& pose) {
  return is_usable(pose.origin + pose.x_axis + pose.y_axis + pose.z_axis);
}

/// A model's hulls, or null if it has no collider or an invalid pose.
inline const HullStore* usable_store(const PosedCollider& model) {
  return model.collider && is_usable(model.pose) ? store_of(*model.collider) : nullptr;
}

/// The first usable_store() of the set, or null. Its scale and up direction apply to the whole set.
inline const HullStore* first_store(const ColliderSet& world) {
  for (const PosedCollider& model : world.models()) {
    if (const HullStore* store = usable_store(model)) return store;
  }
  return nullptr;
}

inline Motion motion_of(Vec3 start, Vec3 end) { return {Motion::Form::point, start, end - start}; }

inline Motion motion_of(const Bounds& box, Vec3 start, Vec3 end) {
  return {Motion::Form::box, start + box.center(), end - start, box.size() * 0.5};
}

inline Motion motion_of(const Capsule& capsule, Vec3 start, Vec3 end) {
  return {Motion::Form::capsule, start + (capsule.bottom + capsule.top) * 0.5, end - start,
          (capsule.top - capsule.bottom) * 0.5, capsule.radius};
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
    // At a seam, prefer the hull that is hit on a face, which has the true normal.
    if (other.on_edge != contact->on_edge) return contact->on_edge;
    return other_model == model && other_hull < hull;
  }
};

/// `center` is where the centre of the swept shape stopped, in world space.
inline Hit describe_hit(const FirstContact& first, const PosedCollider& model, Vec3 center) {
  const Contact& contact = *first.contact;
  const Hull hull = model.collider->hulls()[first.hull];
  const std::span<const Plane> planes = hull.planes();
  std::size_t best = 0;
  for (std::size_t i = 1; i < planes.size(); ++i) {
    if (dot(planes[i].normal - planes[best].normal, contact.normal) > 0) best = i;
  }
  const Vec3 stop = model.pose.to_model(center);
  const auto& [normal, distance] = planes[best];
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
          .is_triangle = hull.is_triangle(),
          .point = contact.point.value_or(stop - normal * (dot(normal, stop) - distance))};
}

/// `start` is the position at which `motion` begins, which need not be its centre.
inline Trace describe_trace(const FirstContact& first, const ColliderSet& world,
                            const Motion& motion, Vec3 start) {
  const Vec3 covered = motion.delta * first.contact->fraction;
  return {first.contact->fraction, start + covered,
          describe_hit(first, world.models()[first.model], motion.start + covered)};
}

/// Calls `use(sweep)` with a `Sweep`, or with a RoundSweep if the model is round.
template <class Sweep, class Use>
auto with_sweep(const HullStore& store, const Pose& pose, const Motion& motion, Use use) {
  if (store.rounding > 0) [[unlikely]] {
    return use(RoundSweep(store, pose, motion));
  }
  return use(Sweep(store, pose, motion));
}

/// A cheap rejection test, which avoids transforming the motion into the space of most doors.
inline bool passes_by(const Motion& motion, const HullStore& store, Vec3 origin) {
  // The thousandth is for axes that are of unit length only as floats.
  const double reach = store.tree.radius() * 1.001 + motion.radius + contact_gap * store.scale;
  const auto misses = [reach](double offset, double way, double half) {
    return std::fabs(offset + way / 2) > std::fabs(way / 2) + std::fabs(half) + reach;
  };
  return misses(motion.start.x - origin.x, motion.delta.x, motion.half.x) ||
         misses(motion.start.y - origin.y, motion.delta.y, motion.half.y) ||
         misses(motion.start.z - origin.z, motion.delta.z, motion.half.z);
}

/// Calls `found(model, hull, contact)` for the hulls that `motion` hits, and may skip those that it
/// leaves before the fraction `from`. `found` returns the fraction beyond which to stop searching.
template <class Sweep, class Found>
void sweep_models(const ColliderSet& world, const Motion& motion, Contents mask, Found found,
                  double from = 0) {
  const std::span<const PosedCollider> models = world.models();
  double reach = 1;
  for (std::size_t model = 0; model < models.size(); ++model) {
    const auto& [collider, pose] = models[model];
    const HullStore* store = collider ? store_of(*collider) : nullptr;
    if (!store || (model > 0 && passes_by(motion, *store, pose.origin)) || !is_usable(pose) ||
        is_left_out(world, model)) {
      continue;
    }
    with_sweep<Sweep>(*store, pose, motion, [&](const auto& sweep) {
      TreeQuery query = sweep.query(mask);
      query.from = from;
      store->tree.search(query, reach, [&](std::uint32_t hull) {
        const std::optional<Contact> contact = sweep.against(store->hulls[hull], reach);
        if (contact && passes_filter(world, model, Hull(store, hull))) {
          reach = found(model, hull, *contact);
        }
        return reach;
      });
    });
  }
}

template <class Sweep>
Trace trace_first(const ColliderSet& world, const Motion& motion, Vec3 start, Vec3 end,
                  Contents mask) {
  FirstContact first;
  const auto keep = [&first](std::size_t model, std::uint32_t hull, const Contact& contact) {
    if (first.yields_to(contact, model, hull)) first = {contact, model, hull};
    return first.reach();
  };
  sweep_models<Sweep>(world, motion, mask, keep);
  return first.contact ? describe_trace(first, world, motion, start) : Trace{1, end};
}

/// Calls `visit(model, Hull)` for each hull that a zero-length `motion` overlaps.
template <class Sweep, class Visit>
void visit_overlaps(const ColliderSet& world, const Motion& motion, Contents mask, Visit& visit) {
  const auto tell = [&](std::size_t model, std::uint32_t hull, const Contact& /*unused*/) {
    visit(model, world.models()[model].collider->hulls()[hull]);
    return 1.0;
  };
  sweep_models<Sweep>(world, motion, mask, tell);
}

} // namespace quakemap::detail
