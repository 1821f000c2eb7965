#pragma once

#include <quakemap/collision/pose.hpp>

#include <cmath>
#include <numbers>

namespace quakemap::detail {

inline bool is_mirrored(const Pose& pose) {
  return dot(cross(pose.x_axis, pose.y_axis), pose.z_axis) < 0;
}

/// Interpolates between two poses: the origin linearly, and the axes by the shortest rotation.
class PosePath {
public:
  PosePath(const Pose& first, const Pose& last) : from(first), to(last) {
    if (Pose{to.origin, from.x_axis, from.y_axis, from.z_axis} == to) return;
    const Vec3 sine = (cross(from.x_axis, to.x_axis) + cross(from.y_axis, to.y_axis) +
                       cross(from.z_axis, to.z_axis)) /
                      2;
    const double cosine = (dot(from.x_axis, to.x_axis) + dot(from.y_axis, to.y_axis) +
                           dot(from.z_axis, to.z_axis) - 1) /
                          2;
    radians = std::atan2(length(sine), cosine);
    axis_ = sine;
    if (cosine > 0 || length(sine) > 1e-4) return;
    // Near 180 degrees the cross products vanish, but a vector plus its rotated image lies along
    // the axis.
    for (const Vec3 sum :
         {from.x_axis + to.x_axis, from.y_axis + to.y_axis, from.z_axis + to.z_axis}) {
      if (length(sum) > length(axis_)) axis_ = dot(sum, sine) < 0 ? -sum : sum;
    }
  }

  Pose from;
  Pose to;
  double radians = 0;

  /// `share` is from 0 to 1.
  [[nodiscard]] Pose at(double share) const {
    if (share >= 1) return to;
    const Pose turn = turned_pose({}, axis_, radians * share * 180 / std::numbers::pi);
    return {from.origin + (to.origin - from.origin) * share, turn.to_world(from.x_axis),
            turn.to_world(from.y_axis), turn.to_world(from.z_axis)};
  }

private:
  Vec3 axis_{};
};

} // namespace quakemap::detail
