#pragma once

// Three points for a plane that is given as an equation.

#include <quakemap/core/plane.hpp>
#include <quakemap/face/alignment.hpp>
#include <quakemap/geometry/build.hpp>
#include <quakemap/write/detail/tidy.hpp>

#include <array>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace quakemap::detail {

using PlanePoints = std::array<Vec3, 3>;

inline Plane plane_through(const PlanePoints& p) { return plane_from_points(p[0], p[1], p[2]); }

/// The same points, in the order that gives a plane facing along `normal`.
inline PlanePoints facing(PlanePoints points, Vec3 normal) {
  if (dot(plane_through(points).normal, normal) < 0) std::swap(points[1], points[2]);
  return points;
}

/// The corners of each plane's polygon. The list is empty for a plane without a polygon.
inline std::vector<std::vector<Vec3>> outlines_of(const Polyhedron& solid, std::size_t planes) {
  std::vector<std::vector<Vec3>> outlines(planes);
  for (const Polygon polygon : solid.polygons()) {
    for (std::size_t i = 0; i < polygon.size(); ++i) outlines[polygon.face()].push_back(polygon[i]);
  }
  return outlines;
}

/// The middle of a face, or without one the plane's nearest point to the origin.
inline Vec3 middle_of(const Plane& plane, std::span<const Vec3> outline) {
  const Plane unit = normalized(plane);
  if (outline.empty()) return unit.normal * unit.distance;
  return std::accumulate(outline.begin(), outline.end(), Vec3{}) /
         static_cast<double>(outline.size());
}

/// The integer points of a plane with integer coefficients.
class PlaneLattice {
public:
  /// Three integer points on the plane near `anchor`, if there are any.
  static std::optional<PlanePoints> points(const Plane& plane, Vec3 anchor) {
    // These bounds keep every product below within 63 bits.
    if (nearest_integers(plane.normal) != plane.normal ||
        std::round(plane.distance) != plane.distance || component_sum(plane.normal) > 0x1p29 ||
        std::fabs(plane.distance) > 0x1p53 || largest_component(anchor) > 0x1p29) {
      return std::nullopt;
    }
    Whole normal = whole(plane.normal);
    const std::int64_t factor = std::gcd(std::gcd(normal[0], normal[1]), normal[2]);
    auto rest = static_cast<std::int64_t>(plane.distance);
    if (factor == 0 || rest % factor != 0) return std::nullopt;
    const Whole start = whole(anchor);
    rest /= factor;
    for (std::size_t i = 0; i < 3; ++i) rest -= (normal[i] /= factor) * start[i];
    if (std::abs(rest) > (std::int64_t{1} << 30U)) return std::nullopt;

    const PlaneLattice lattice(normal);
    const Vec3 step = real(lattice.shortened(plus({}, lattice.across_, rest)));
    const auto side = [](const Whole& along) {
      return real(along) * std::ceil(64 / largest_component(real(along)));
    };
    const Vec3 a = side(lattice.first_);
    const Vec3 b = side(lattice.second_);
    if (largest_component(b) > 0x1p16) return std::nullopt;
    const Vec3 corner = real(start) + step;
    return PlanePoints{corner, corner + a, corner + b};
  }

private:
  using Whole = std::array<std::int64_t, 3>;

  /// `n` has no common factor.
  explicit PlaneLattice(const Whole& n) {
    const auto [g, x, y] = bezout(n[0], n[1]);
    const auto [one, s, t] = bezout(g, n[2]);
    across_ = {x * s, y * s, t};
    first_ = g == 0 ? Whole{1, 0, 0} : Whole{n[1] / g, -n[0] / g, 0};
    second_ = g == 0 ? Whole{0, 1, 0} : Whole{n[2] * x, n[2] * y, -g};
    // Lagrange's reduction gives the two shortest steps within the plane.
    while (true) {
      second_ = plus(second_, first_, -times_in(real(second_), real(first_)));
      if (length(real(second_)) >= length(real(first_))) break;
      std::swap(first_, second_);
    }
    across_ = shortened(across_);
  }

  /// g, x and y with a*x + b*y = g, the greatest common divisor.
  static Whole bezout(std::int64_t a, std::int64_t b) {
    Whole row{a, 1, 0};
    Whole next{b, 0, 1};
    while (next[0] != 0) row = std::exchange(next, plus(row, next, -(row[0] / next[0])));
    return row[0] < 0 ? plus({}, row, -1) : row;
  }

  /// Shortens `v` by subtracting whole steps within the plane. The second pass corrects the
  /// rounding of the first.
  [[nodiscard]] Whole shortened(Whole v) const {
    const Vec3 a = real(first_);
    const Vec3 upright = real(second_) - a * (dot(real(second_), a) / dot(a, a));
    for (int round = 0; round < 2; ++round) {
      v = plus(v, second_, -times_in(real(v), upright));
      v = plus(v, first_, -times_in(real(v), a));
    }
    return v;
  }

  static std::int64_t times_in(Vec3 v, Vec3 step) {
    return std::llround(dot(v, step) / dot(step, step));
  }

  static Whole plus(const Whole& a, const Whole& b, std::int64_t k) {
    return {a[0] + k * b[0], a[1] + k * b[1], a[2] + k * b[2]};
  }

  static Whole whole(Vec3 v) { return {std::llround(v.x), std::llround(v.y), std::llround(v.z)}; }

  static Vec3 real(const Whole& v) {
    return {static_cast<double>(v[0]), static_cast<double>(v[1]), static_cast<double>(v[2])};
  }

  Whole first_{};
  Whole second_{};
  Whole across_{}; ///< Its dot product with the normal is 1.
};

/// Three corners of the face that are integers but for rounding, if it has them.
inline std::optional<PlanePoints> integer_corners(std::span<const Vec3> outline) {
  PlanePoints points;
  std::size_t count = 0;
  for (const Vec3 corner : outline) {
    points[count] = nearest_integers(corner);
    if (largest_component(points[count] - corner) > 10 * position_noise) continue;
    if (count < 2) {
      ++count;
    } else if (plane_through(points).normal != Vec3{}) {
      return points;
    }
  }
  return std::nullopt;
}

/// Points near the face, integers wherever that leaves the plane where it is.
inline PlanePoints points_on(const Plane& plane, std::span<const Vec3> outline) {
  if (plane.normal == Vec3{}) return {};
  const Vec3 middle = middle_of(plane, outline);
  std::optional<PlanePoints> points = PlaneLattice::points(plane, middle);
  if (!points) points = integer_corners(outline);
  if (!points) {
    const std::size_t along = dominant_axis(plane.normal, AxialTies::exact);
    points.emplace().fill(nearest_integers(middle));
    (*points)[1][(along + 1) % 3] += 128;
    (*points)[2][(along + 2) % 3] += 128;
    for (Vec3& point : *points) {
      point[along] = 0;
      point[along] =
          tidy_position((plane.distance - dot(plane.normal, point)) / plane.normal[along]);
    }
  }
  return facing(*points, plane.normal);
}

} // namespace quakemap::detail
