#pragma once

// Plain geometry in GMP's rationals, as an independent reference.

#include <quakemap/core/plane.hpp>

#include <gmpxx.h>

#include <array>
#include <optional>

namespace quakemap::test {

using RationalPoint = std::array<mpq_class, 3>;

inline mpq_class determinant(const std::array<RationalPoint, 3>& m) {
  return m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[2][1]) -
         m[0][1] * (m[1][0] * m[2][2] - m[1][2] * m[2][0]) +
         m[0][2] * (m[1][0] * m[2][1] - m[1][1] * m[2][0]);
}

inline std::optional<RationalPoint> intersection(const Plane& a, const Plane& b, const Plane& c) {
  const auto row = [](const Plane& p) { return RationalPoint{p.normal.x, p.normal.y, p.normal.z}; };
  const std::array<RationalPoint, 3> normals{row(a), row(b), row(c)};
  const mpq_class w = determinant(normals);
  if (w == 0) return std::nullopt;
  RationalPoint point;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::array<RationalPoint, 3> replaced = normals;
    replaced[0][axis] = a.distance;
    replaced[1][axis] = b.distance;
    replaced[2][axis] = c.distance;
    point[axis] = determinant(replaced) / w;
  }
  return point;
}

inline int rational_side(const RationalPoint& p, const Plane& plane) {
  return sgn(p[0] * plane.normal.x + p[1] * plane.normal.y + p[2] * plane.normal.z -
             plane.distance);
}

inline Vec3 approximate(const RationalPoint& p) {
  return {p[0].get_d(), p[1].get_d(), p[2].get_d()};
}

} // namespace quakemap::test
