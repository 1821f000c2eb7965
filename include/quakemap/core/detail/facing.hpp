#pragma once

// Orientations, and their Euler angles.

#include <quakemap/core/detail/angle.hpp>
#include <quakemap/core/vector.hpp>

#include <array>

namespace quakemap::detail {

/// Forward, left and up.
using Facing = std::array<Vec3, 3>;

inline constexpr Facing unturned{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/// Rz(yaw) Ry(pitch) Rx(roll) from pitch, yaw and roll in degrees, where positive pitch looks down.
inline Facing facing_of(Vec3 angles) {
  const Vec2 p = direction_of(angles.x);
  const Vec2 y = direction_of(angles.y);
  const Vec2 r = direction_of(angles.z);
  const Vec3 left{-y.y, y.x, 0};
  const Vec3 up{p.y * y.x, p.y * y.y, p.x};
  return {Vec3{p.x * y.x, p.x * y.y, -p.y}, left * r.x + up * r.y, up * r.x - left * r.y};
}

/// Pitch, yaw and roll from a light's `mangle`, which is yaw, pitch upwards and roll.
constexpr Vec3 angles_of_mangle(Vec3 mangle) { return {-mangle.y, mangle.x, mangle.z}; }

/// The pure rotation, without scale, shear or mirroring, derived from forward and up. The left
/// vector is zero if those two are parallel.
inline Facing orthonormal(const Facing& facing) {
  const Vec3 forward = normalized(facing[0]);
  const Vec3 left = normalized(cross(facing[2], forward));
  return {forward, left, cross(forward, left)};
}

inline double distance_between(const Facing& a, const Facing& b) {
  return length(a[0] - b[0]) + length(a[1] - b[1]) + length(a[2] - b[2]);
}

} // namespace quakemap::detail
