#pragma once

// The steps of move_model(), for one body.

#include <quakemap/collision/body.hpp>
#include <quakemap/collision/detail/fences.hpp>
#include <quakemap/collision/detail/footing.hpp>
#include <quakemap/collision/detail/pose_path.hpp>

#include <cmath>
#include <numbers>
#include <optional>
#include <span>

namespace quakemap::detail {

/// Where a body ends, unless it is blocked.
struct Shove {
  Vec3 position;
  double yaw;
  std::optional<Hit> blocker{};
};

class Pusher {
public:
  /// `mover` is the entry of `world` with the index `model`. Its pose changes during shove().
  Pusher(const ColliderSet& world, PosedCollider& mover, std::size_t model, const Body& body)
      : footing_(world, body.shape, body.options), mover_(mover), model_(model), body_(body),
        extent_(length(body.shape.bounds().size()) / 2) {}

  [[nodiscard]] Shove shove(const PosePath& path) {
    Shove shove{body_.position, body_.yaw};
    if (is_out_of_reach(path)) return shove;
    // Within one step the path is treated as straight.
    constexpr double longest_turn = 2 * std::numbers::pi / 180;
    const int steps = 1 + static_cast<int>(path.radians / longest_turn);
    for (int step = 1; step <= steps && !shove.blocker; ++step) {
      take_step(shove, path.at(1.0 * step / steps), extent_ * path.radians / steps);
    }
    mover_.pose = path.from;
    return shove;
  }

private:
  [[nodiscard]] bool is_out_of_reach(const PosePath& path) const {
    const Vec3 center = body_.position + body_.shape.bounds().center();
    Bounds way;
    way.add(path.from.to_model(center));
    way.add(path.to.to_model(center));
    // Seen from the model the body moves on a curve, which this much margin covers.
    const double bulge =
        path.radians * (length(center - path.from.origin) + length(center - path.to.origin));
    const double margin = extent_ + footing_.ground_reach() + bulge;
    const Bounds hulls = mover_.collider->bounds();
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (way.min[axis] - margin > hulls.max[axis] || way.max[axis] + margin < hulls.min[axis])
        return true;
    }
    return false;
  }

  /// `swing` is the furthest that the rotation moves one part of the body relative to another.
  void take_step(Shove& shove, const Pose& next, double swing) {
    const Pose last = mover_.pose;
    const Vec3 up = footing_.up;
    const std::optional<Hit> ground =
        footing_.find_ground(shove.position, footing_.ground_reach()).hit;
    const bool rides = ground && ground->model == model_;

    // A rider's feet keep their place on a floor that tilts.
    const Bounds& box = body_.shape.bounds();
    const double height = dot(box.size(), {std::fabs(up.x), std::fabs(up.y), std::fabs(up.z)});
    const Vec3 anchor = shove.position + box.center() - up * (rides ? height / 2 : 0);
    const Vec3 carried = shove.position + (next.to_world(last.to_model(anchor)) - anchor);
    mover_.pose = next;
    make_way(shove, carried, rides ? carried : shove.position, swing);
    if (!rides || shove.blocker || swing == 0) return;

    shove.position =
        footing_.find_ground(shove.position, footing_.ground_reach() + 2 * swing).position;
    const Vec3 ahead = footing_.flat(std::fabs(up.x) < 0.5 ? Vec3{1, 0, 0} : Vec3{0, 1, 0});
    const Vec3 turned = next.direction_to_world(last.direction_to_model(ahead));
    shove.yaw +=
        std::atan2(dot(cross(ahead, turned), up), dot(ahead, turned)) * 180 / std::numbers::pi;
  }

  /// Finds the position nearest to `goal` that the body can reach by two straight sweeps: from
  /// `carried` against the mover, and from its current position against everything else. So nothing
  /// tunnels through it at any speed. Each hit on the way to one guess constrains the next guess.
  void make_way(Shove& shove, Vec3 carried, Vec3 goal, double swing) const {
    // A slanted push moves a body further than the mover goes. Beyond this it is a crush.
    const double reach = 4 * (length(carried - shove.position) + swing + 2 * footing_.gap());
    const ColliderSet rest = footing_.world.without(model_);
    Fences fences(goal, distance_noise * footing_.scale / 1e3);
    std::optional<Vec3> guess = goal;
    for (std::size_t round = 0; guess && round < Fences::capacity; ++round) {
      Trace trace = trace_shape(mover_, body_.shape, carried, *guess, footing_.mask);
      if (trace.hit) {
        // The mover has rotated into the shape.
        if (trace.hit->started_inside) {
          trace.position = carried += trace.hit->normal * (trace.hit->depth + footing_.gap());
        }
        trace.hit->model = model_;
        if (!shove.blocker) shove.blocker = trace.hit;
      } else if (*guess != shove.position) {
        trace = trace_shape(rest, body_.shape, shove.position, *guess, footing_.mask);
        if (trace.hit) shove.blocker = trace.hit;
        if (trace.hit && trace.hit->started_inside) return;
      }
      if (!trace.hit) {
        shove = {*guess, shove.yaw};
        return;
      }
      fences.add(trace.hit->normal, trace.position);
      guess = fences.nearest(reach);
    }
  }

  Footing footing_;
  PosedCollider& mover_;
  std::size_t model_;
  const Body& body_;
  double extent_; ///< From the body's centre to its furthest part.
};

} // namespace quakemap::detail
