#pragma once

// Moving, rotating, scaling and mirroring.

#include <quakemap/core/detail/angle.hpp>
#include <quakemap/core/vector.hpp>

#include <array>

namespace quakemap {

/// An affine function of space. The default one changes nothing.
struct Transform {
  /// Where the unit vectors along X, Y and Z go.
  std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  /// Where the origin goes.
  Vec3 offset{};

  [[nodiscard]] constexpr Vec3 direction(Vec3 v) const {
    return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z;
  }

  [[nodiscard]] constexpr Vec3 operator()(Vec3 point) const { return direction(point) + offset; }

  friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

/// `first`, then `second`.
constexpr Transform operator*(const Transform& second, const Transform& first) {
  const auto& [x, y, z] = first.axes;
  return {{second.direction(x), second.direction(y), second.direction(z)}, second(first.offset)};
}

namespace detail {

template <class Linear> constexpr Transform about(Vec3 pivot, Linear linear) {
  Transform result;
  for (Vec3& axis : result.axes) axis = linear(axis);
  result.offset = pivot - result.direction(pivot);
  return result;
}

/// Negative for a transform that mirrors.
constexpr double determinant_of(const Transform& transform) {
  return dot(transform.axes[0], cross(transform.axes[1], transform.axes[2]));
}

/// The transposed inverse, which is what normals and texture axes go through.
constexpr Transform dual_of(const Transform& transform) {
  const auto& [x, y, z] = transform.axes;
  const double volume = determinant_of(transform);
  return {{cross(y, z) / volume, cross(z, x) / volume, cross(x, y) / volume}};
}

} // namespace detail

constexpr Transform translation(Vec3 offset) { return {.offset = offset}; }

/// Anticlockwise, looking from the tip of `axis` back at `pivot`. Quarter turns about X, Y and Z
/// are exact. A zero axis gives a transform that Edits refuses.
inline Transform rotation(Vec3 axis, double degrees, Vec3 pivot = {}) {
  const Vec3 n = normalized(axis);
  const Vec2 turn = n == Vec3{} ? Vec2{} : detail::direction_of(degrees);
  return detail::about(pivot, [&](Vec3 v) {
    const Vec3 along = n * dot(n, v);
    return along + (v - along) * turn.x + cross(n, v) * turn.y;
  });
}

/// By one factor for each axis.
constexpr Transform scaling(Vec3 factors, Vec3 pivot = {}) {
  return detail::about(
      pivot, [factors](Vec3 v) { return Vec3{v.x * factors.x, v.y * factors.y, v.z * factors.z}; });
}

/// In the plane through `pivot` with this normal. A zero normal gives a transform that Edits
/// refuses.
constexpr Transform mirroring(Vec3 normal, Vec3 pivot = {}) {
  return detail::about(pivot, [normal](Vec3 v) {
    return normal == Vec3{} ? normal : v - normal * (2 * dot(normal, v) / dot(normal, normal));
  });
}

} // namespace quakemap
