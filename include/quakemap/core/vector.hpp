#pragma once

#include <quakemap/core/detail/inline.hpp>

#include <cmath>
#include <cstddef>

namespace quakemap {

/// A texture coordinate, or any other pair.
struct Vec2 {
  double x = 0; ///< The first component: U in a texture coordinate.
  double y = 0; ///< The second component: V in a texture coordinate.

  friend constexpr bool operator==(const Vec2&, const Vec2&) = default;
};

/// A point or direction. Map space is right-handed with Z up.
struct Vec3 {
  double x = 0; ///< The X component.
  double y = 0; ///< The Y component.
  double z = 0; ///< The Z component, which is the height in map space.

  /// Returns a reference to a component by index: 0 is x, 1 is y and 2 is z.
  constexpr double& operator[](std::size_t axis) { return this->*member(axis); }
  /// Returns a component by index: 0 is x, 1 is y and 2 is z.
  constexpr double operator[](std::size_t axis) const { return this->*member(axis); }

  friend constexpr bool operator==(const Vec3&, const Vec3&) = default;

private:
  static constexpr double Vec3::* member(std::size_t axis) {
    if (axis == 0) return &Vec3::x;
    return axis == 1 ? &Vec3::y : &Vec3::z;
  }
};

/// Adds two vectors.
constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
/// Subtracts `b` from `a`.
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
/// Multiplies each component by `k`.
constexpr Vec2 operator*(Vec2 a, double k) { return {a.x * k, a.y * k}; }

/// Adds two vectors.
constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
/// Subtracts `b` from `a`.
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
/// Negates each component.
constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
/// Multiplies each component by `k`.
constexpr Vec3 operator*(Vec3 a, double k) { return {a.x * k, a.y * k, a.z * k}; }
/// Multiplies each component by `k`.
constexpr Vec3 operator*(double k, Vec3 a) { return a * k; }
/// Divides each component by `k`.
constexpr Vec3 operator/(Vec3 a, double k) { return {a.x / k, a.y / k, a.z / k}; }
/// Adds `b` to `a` in place.
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
/// Subtracts `b` from `a` in place.
constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }

/// Returns the dot product.
QUAKEMAP_ALWAYS_INLINE constexpr double dot(Vec3 a, Vec3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// Returns the right-handed cross product.
QUAKEMAP_ALWAYS_INLINE constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// Returns the Euclidean length.
inline double length(Vec3 a) { return std::sqrt(dot(a, a)); }

/// Returns the unit vector along `a`, or zero if `a` is zero.
QUAKEMAP_ALWAYS_INLINE Vec3 normalized(Vec3 a) {
  const double size = length(a);
  return size > 0 ? a / size : Vec3{};
}

namespace detail {

// std::min and std::max by value, which compile to one instruction and need no <algorithm>.
constexpr double lesser(double a, double b) { return a < b ? a : b; }
constexpr double greater(double a, double b) { return a > b ? a : b; }

constexpr double cross_2d(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr double dot_2d(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }

/// Whether `a` lies along one of the three axes.
QUAKEMAP_ALWAYS_INLINE constexpr bool is_axial(Vec3 a) {
  return int{a.x != 0} + int{a.y != 0} + int{a.z != 0} == 1;
}

QUAKEMAP_ALWAYS_INLINE double largest_component(Vec3 a) {
  return greater(std::fabs(a.x), greater(std::fabs(a.y), std::fabs(a.z)));
}

QUAKEMAP_ALWAYS_INLINE double component_sum(Vec3 a) {
  return std::fabs(a.x) + std::fabs(a.y) + std::fabs(a.z);
}

} // namespace detail
} // namespace quakemap
