#pragma once

#include <quakemap/core/transform.hpp>
#include <quakemap/core/vector.hpp>

namespace quakemap {

/// A rigid transform: a model's origin and axes in world space. The axes must have unit length and
/// be at right angles; they may be mirrored. `Pose{offset}` is a pure translation.
struct Pose {
  Vec3 origin{};        ///< The model's origin, in world space.
  Vec3 x_axis{1, 0, 0}; ///< The model's +X direction, in world space.
  Vec3 y_axis{0, 1, 0}; ///< The model's +Y direction, in world space.
  Vec3 z_axis{0, 0, 1}; ///< The model's +Z direction, in world space.

  /// Rotates a direction or normal from model space to world space.
  [[nodiscard]] constexpr Vec3 direction_to_world(Vec3 direction) const {
    return x_axis * direction.x + y_axis * direction.y + z_axis * direction.z;
  }

  /// Rotates a direction or normal from world space to model space.
  [[nodiscard]] constexpr Vec3 direction_to_model(Vec3 direction) const {
    return {dot(direction, x_axis), dot(direction, y_axis), dot(direction, z_axis)};
  }

  /// Transforms a point from model space to world space.
  [[nodiscard]] constexpr Vec3 to_world(Vec3 point) const {
    return direction_to_world(point) + origin;
  }

  /// Transforms a point from world space to model space.
  [[nodiscard]] constexpr Vec3 to_model(Vec3 point) const {
    return direction_to_model(point - origin);
  }

  friend constexpr bool operator==(const Pose&, const Pose&) = default;
};

/// Returns the pose of a model that is rotated about `axis` through its own origin, and then placed
/// at `origin`. The rotation follows the right-hand rule. The axis may have any length; a zero axis
/// means no rotation.
inline Pose turned_pose(Vec3 origin, Vec3 axis, double degrees) {
  if (normalized(axis) == Vec3{}) return {origin};
  const auto [x, y, z] = rotation(axis, degrees).axes;
  return {origin, x, y, z};
}

} // namespace quakemap
