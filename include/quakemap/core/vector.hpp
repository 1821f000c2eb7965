#pragma once

#include <quakemap/core/detail/inline.hpp>

#include <cmath>
#include <cstddef>

namespace quakemap {

/// A texture coordinate, or any other pair.
struct Vec2 {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(const Vec2&, const Vec2&) = default;
};

/// A point or direction. Map space is right-handed with Z up.
struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  /// Axis 0 is x, 1 is y and 2 is z.
  constexpr double& operator[](std::size_t axis) { return this->*member(axis); }
  constexpr double operator[](std::size_t axis) const { return this->*member(axis); }

  friend constexpr bool operator==(const Vec3&, const Vec3&) = default;

private:
  static constexpr double Vec3::* member(std::size_t axis) {
    if (axis == 0) return &Vec3::x;
    return axis == 1 ? &Vec3::y : &Vec3::z;
  }
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator*(Vec2 a, double k) { return {a.x * k, a.y * k}; }

constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator*(Vec3 a, double k) { return {a.x * k, a.y * k, a.z * k}; }
constexpr Vec3 operator*(double k, Vec3 a) { return a * k; }
constexpr Vec3 operator/(Vec3 a, double k) { return {a.x / k, a.y / k, a.z / k}; }
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }

QUAKEMAP_ALWAYS_INLINE constexpr double dot(Vec3 a, Vec3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

QUAKEMAP_ALWAYS_INLINE constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline double length(Vec3 a) { return std::sqrt(dot(a, a)); }

/// The unit vector along `a`, or zero if `a` is zero.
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

/// Whether it lies along one of the three axes.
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
