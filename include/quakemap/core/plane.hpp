#pragma once

#include <quakemap/core/detail/float.hpp>
#include <quakemap/core/vector.hpp>

namespace quakemap {

/// The half-space of the points P with dot(normal, P) <= distance.
///
/// The normal points out of the solid. It need not have unit length, and normals read from a map
/// mostly do not: normalising causes rounding, which would pull apart planes that meet exactly.
struct Plane {
  Vec3 normal{};       ///< Points out of the solid. Not necessarily of unit length.
  double distance = 0; ///< The signed distance from the origin, times the length of `normal`.

  friend constexpr bool operator==(const Plane&, const Plane&) = default;
};

/// Returns the same half-space with a unit normal, so that `distance` is in map units. A zero
/// normal stays zero.
inline Plane normalized(const Plane& plane) {
  const double size = length(plane.normal);
  return size > 0 ? Plane{plane.normal / size, plane.distance / size} : Plane{};
}

/// Returns the plane through three points that run clockwise seen from outside, as on a plane line.
///
/// The result is exact for integer points within +-65,536 and for axial planes anywhere. Otherwise
/// it is rounded, to the same bits with every compiler. Collinear points produce a zero normal.
inline Plane plane_from_points(Vec3 p0, Vec3 p1, Vec3 p2) {
  using detail::difference_of_products;
  using detail::rounded;
  const Vec3 a{rounded(p0.x - p1.x), rounded(p0.y - p1.y), rounded(p0.z - p1.z)};
  const Vec3 b{rounded(p2.x - p1.x), rounded(p2.y - p1.y), rounded(p2.z - p1.z)};
  const Vec3 n{difference_of_products(a.y, b.z, a.z, b.y),
               difference_of_products(a.z, b.x, a.x, b.z),
               difference_of_products(a.x, b.y, a.y, b.x)};

  // Collinear decimal points are not quite collinear as doubles, so a normal short enough to be
  // rounding error counts as zero. Integer points in the exact range give a size of at least 1.
  const double size = detail::largest_component(n);
  if (size < 1) {
    const double reach = detail::component_sum(a) + detail::component_sum(b);
    if (size <= 0x1p-50 * reach * (reach + detail::largest_component(p1))) return {};
  }

  // With a unit normal an axial plane's distance is a coordinate, free of rounding.
  const double scale = detail::is_axial(n) ? size : 1.0;
  const Vec3 normal{detail::divide(n.x, scale), detail::divide(n.y, scale),
                    detail::divide(n.z, scale)};
  const double partial = rounded(rounded(normal.x * p1.x) + rounded(normal.y * p1.y));
  return {normal, partial + rounded(normal.z * p1.z)};
}

} // namespace quakemap
