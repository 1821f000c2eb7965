#pragma once

#include <quakemap/core/transform.hpp>
#include <quakemap/core/vector.hpp>

namespace quakemap {

/// Where a model's origin and axes stand in the world. The axes must have unit length and be at
/// right angles; they may be mirrored. `Pose{offset}` only moves.
struct Pose {
  Vec3 origin{};
  Vec3 x_axis{1, 0, 0};
  Vec3 y_axis{0, 1, 0};
  Vec3 z_axis{0, 0, 1};

  [[nodiscard]] constexpr Vec3 direction_to_world(Vec3 direction) const {
    return x_axis * direction.x + y_axis * direction.y + z_axis * direction.z;
  }

  [[nodiscard]] constexpr Vec3 direction_to_model(Vec3 direction) const {
    return {dot(direction, x_axis), dot(direction, y_axis), dot(direction, z_axis)};
  }

  [[nodiscard]] constexpr Vec3 to_world(Vec3 point) const {
    return direction_to_world(point) + origin;
  }

  [[nodiscard]] constexpr Vec3 to_model(Vec3 point) const {
    return direction_to_model(point - origin);
  }

  friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

/// A model turned about `axis` through its own origin, by the right-hand rule, and then put at
/// `origin`. The axis may have any length; a zero one does not turn.
inline Pose turned_pose(Vec3 origin, Vec3 axis, double degrees) {
  if (normalized(axis) == Vec3{}) return {origin};
  const auto [x, y, z] = rotation(axis, degrees).axes;
  return {origin, x, y, z};
}

} // namespace quakemap
