#pragma once

// Moving, rotating, scaling and mirroring.

#include <quakemap/core/detail/angle.hpp>
#include <quakemap/core/vector.hpp>

#include <array>

namespace quakemap {

/// An affine transform of 3D space. The default is the identity.
struct Transform {
  /// The transformed unit vectors along X, Y and Z, which are the columns of the 3x3 matrix.
  std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  /// The translation, applied after `axes`.
  Vec3 offset{};

  /// Transforms a direction: applies `axes` but not `offset`. The result is not normalised.
  [[nodiscard]] constexpr Vec3 direction(Vec3 v) const {
    return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z;
  }

  /// Transforms a point.
  [[nodiscard]] constexpr Vec3 operator()(Vec3 point) const { return direction(point) + offset; }

  friend constexpr bool operator==(const Transform&, const Transform&) = default;
};

/// Returns the transform that applies `first`, then `second`.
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

/// Returns the transform that moves every point by `offset`.
constexpr Transform translation(Vec3 offset) { return {.offset = offset}; }

/// Returns a rotation about the line through `pivot` along `axis`. Positive angles are
/// anticlockwise, looking from the tip of `axis` back at `pivot`. Multiples of 90 degrees about X,
/// Y and Z are exact. A zero axis produces a transform that Edits refuses.
inline Transform rotation(Vec3 axis, double degrees, Vec3 pivot = {}) {
  const Vec3 n = normalized(axis);
  const Vec2 turn = n == Vec3{} ? Vec2{} : detail::direction_of(degrees);
  return detail::about(pivot, [&](Vec3 v) {
    const Vec3 along = n * dot(n, v);
    return along + (v - along) * turn.x + cross(n, v) * turn.y;
  });
}

/// Returns the transform that scales about `pivot`, with one factor for each axis.
constexpr Transform scaling(Vec3 factors, Vec3 pivot = {}) {
  return detail::about(
      pivot, [factors](Vec3 v) { return Vec3{v.x * factors.x, v.y * factors.y, v.z * factors.z}; });
}

/// Returns the reflection in the plane through `pivot` with this normal. A zero normal produces a
/// transform that Edits refuses.
constexpr Transform mirroring(Vec3 normal, Vec3 pivot = {}) {
  return detail::about(pivot, [normal](Vec3 v) {
    return normal == Vec3{} ? normal : v - normal * (2 * dot(normal, v) / dot(normal, normal));
  });
}

} // namespace quakemap
