#pragma once

// What a shape can stand on.

#include <quakemap/collision/slide_types.hpp>
#include <quakemap/collision/trace.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

namespace quakemap::detail {

inline bool is_usable(const SlideOptions& options) {
  return is_usable(Vec3{options.step_height.value_or(0), options.min_ground_cosine}) &&
         is_usable(options.up.value_or(Vec3{}));
}

/// Decides what counts as ground. For a box the contact normal is enough. A sphere or capsule
/// touches an edge at any angle: steep while it rolls onto a step, and gentle on a ledge that is
/// just too high. So at an edge, its height and the surfaces on and below it decide.
class Footing {
public:
  Footing(const ColliderSet& models, const Shape& body, const SlideOptions& options)
      : world(models), shape(body), mask(options.mask),
        min_ground_cosine(greater(options.min_ground_cosine, 0.001)) {
    if (const HullStore* store = first_store(world)) {
      scale = store->scale;
      up = store->up;
    }
    up = normalized(options.up.value_or(up));
    step_height = greater(options.step_height.value_or(18 * scale), 0);
  }

  const ColliderSet& world;
  const Shape& shape;
  Contents mask;
  double min_ground_cosine;
  double scale = 1;
  Vec3 up{0, 0, 1}; ///< Unit length, or zero where nothing is ground.
  double step_height = 0;

  [[nodiscard]] Trace trace(Vec3 from, Vec3 way) const {
    return trace_shape(world, shape, from, from + way, mask);
  }

  [[nodiscard]] Vec3 flat(Vec3 v) const { return v - up * dot(v, up); }
  [[nodiscard]] double gap() const { return contact_gap * scale; }
  [[nodiscard]] double radius() const { return shape.capsule() ? shape.capsule()->radius : 0; }

  /// A shape no further than this above the ground stands on it.
  [[nodiscard]] double ground_reach() const { return 0.25 * scale; }

  /// The sine of the steepest slope that is ground.
  [[nodiscard]] double max_ground_sine() const {
    return std::sqrt(greater(1 - min_ground_cosine * min_ground_cosine, 0));
  }

  [[nodiscard]] bool is_gentle(const std::optional<Hit>& hit) const {
    return hit && !hit->started_inside && dot(hit->normal, up) >= min_ground_cosine;
  }

  /// Whether the contact normal changes as the shape moves, so that it is not a slope to follow.
  [[nodiscard]] bool is_curved(const Hit& hit) const {
    const auto& [collider, pose] = world.models()[hit.model];
    const Hull hull = collider->hulls()[hit.hull];
    if (!shape.capsule() && hull.radius() == 0) return false;
    const Vec3 normal = normalized(pose.direction_to_model(hit.normal));
    return std::ranges::none_of(
        hull.planes(), [normal](const Plane& side) { return dot(side.normal, normal) > 1 - 1e-9; });
  }

  /// After this call, an edge more than a step above `ground` does not support the shape, unless
  /// stairs lead up to it.
  void start_from(const Hit& ground) {
    highest_edge_ = dot(point_of(ground), up) + step_height + gap();
  }

  /// The ground that `hit` amounts to, which at an edge is the face on top.
  [[nodiscard]] std::optional<Hit> as_ground(const std::optional<Hit>& hit) const {
    if (!hit || hit->started_inside || dot(hit->normal, up) < 0.001) return std::nullopt;
    if (!is_curved(*hit)) return is_gentle(hit) ? hit : std::nullopt;
    const std::optional<Hit> top = top_at(*hit);
    if (is_gentle(hit) && dot(point_of(*hit), up) <= highest_edge_) return top ? top : hit;
    return top && is_step(*hit) ? top : std::nullopt;
  }

  /// The ground within `reach` below. Without any, the trace has no hit.
  [[nodiscard]] Trace find_ground(Vec3 position, double reach) const {
    const Trace down = trace(position, up * -reach);
    if (!down.hit) return {1, position};
    if (const auto ground = as_ground(down.hit)) return {down.fraction, down.position, ground};

    // At the foot of a steep slope, the trace may hit the slope just before the floor.
    const Trace on = trace(down.position, downhill(down.hit->normal) * ground_reach());
    std::optional<Hit> ground = as_ground(on.hit);
    if (!ground && on.hit) ground = rim_of_slot(*down.hit, *on.hit);
    return ground ? Trace{on.fraction, on.position, ground} : Trace{1, position};
  }

private:
  [[nodiscard]] Vec3 point_of(const Hit& hit) const {
    return world.models()[hit.model].pose.to_world(hit.point);
  }

  [[nodiscard]] Vec3 downhill(Vec3 normal) const {
    return normalized(normal * dot(normal, up) - up);
  }

  /// The face that a tiny box would stand on where `edge` was touched. Testing only that hull would
  /// find faces that are buried in other brushes.
  [[nodiscard]] std::optional<Hit> top_at(const Hit& edge) const {
    const Vec3 half = Vec3{1, 1, 1} * (ground_reach() / 4);
    const Vec3 point = point_of(edge);
    const Trace down = trace_box(world, {-half, half}, point + up * ground_reach(), point, mask);
    return is_gentle(down.hit) ? down.hit : std::nullopt;
  }

  /// Whether there is ground within a step below the edge: at its foot, or under the middle or the
  /// back of a shape that stands against it.
  [[nodiscard]] bool is_step(const Hit& edge) const {
    const Vec3 outwards = normalized(flat(edge.normal));
    const double margin = ground_reach() / 2;
    for (const double distance : {margin, radius(), 2 * radius() - margin}) {
      const Vec3 beside = point_of(edge) + outwards * greater(distance, margin);
      const Vec3 lowest = beside - up * (step_height + gap());
      if (is_gentle(trace_ray(world, beside + up * ground_reach(), lowest, mask).hit)) return true;
    }
    return false;
  }

  /// A sphere or capsule sinks into a slot that a box would span. The slot counts as ground, or the
  /// shape could never leave it.
  [[nodiscard]] std::optional<Hit> rim_of_slot(const Hit& a, const Hit& b) const {
    const Vec3 along = normalized(cross(a.normal, b.normal));
    if (a.started_inside || b.started_inside || std::fabs(dot(along, up)) > max_ground_sine() ||
        dot(downhill(b.normal), a.normal) >= 0) {
      return std::nullopt;
    }
    for (const Hit* side : {&a, &b}) {
      if (!is_curved(*side) || dot(side->normal, up) <= 0) continue;
      if (const std::optional<Hit> top = top_at(*side)) return top;
    }
    return std::nullopt;
  }

  double highest_edge_ = 1e300;
};

} // namespace quakemap::detail
