#pragma once

// A vertex is the meeting point of three planes. Its side of a fourth is decided in floating
// point where the error bound allows, and in wide integers where not (after Bernstein and Fussell,
// "Fast, Exact, Linear Booleans", 2009).

#include <quakemap/core/detail/float.hpp>
#include <quakemap/core/plane.hpp>
#include <quakemap/geometry/detail/wide_int.hpp>

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace quakemap::detail {

/// The predicates hold for vertices within this many units of the origin along each axis.
inline constexpr double world_extent = 0x1p30;

/// A plane on a fixed-point grid, which bounds the width of the exact arithmetic: the largest
/// component of the normal is in [1, 2), |distance| is at most 2^33, and all four numbers are
/// multiples of 2^-61.
struct GridPlane {
  Vec3 normal;
  double distance = 0;
  double grain = 0; ///< A power of two that divides all four numbers. 0 if there is no plane.
};

inline constexpr int grid_bits = 61;

/// Scales a plane by a power of two onto the grid. This loses only bits below 2^-61 of the
/// normal's largest component, 512 times finer than that component's own rounding, so a plane
/// through integer points within +-65,536 stays exact. A plane that misses the world is pulled in
/// to just outside it. A zero or non-finite plane gives a grain of 0.
inline GridPlane to_grid(const Plane& plane) {
  constexpr double unit = power_of_two(grid_bits);
  const int exponent = exponent_of(largest_component(plane.normal));
  if (exponent < -900 || exponent > 900 || !is_finite(plane.distance) ||
      !is_finite(component_sum(plane.normal))) {
    return {};
  }
  const double scale = power_of_two(grid_bits - exponent);
  const auto x = static_cast<std::int64_t>(plane.normal.x * scale);
  const auto y = static_cast<std::int64_t>(plane.normal.y * scale);
  const auto z = static_cast<std::int64_t>(plane.normal.z * scale);

  const double reach = power_of_two(33 + exponent);
  const double distance =
      rounded(lesser(reach, greater(-reach, plane.distance)) * power_of_two(-exponent));
  const auto whole = static_cast<double>(static_cast<std::int64_t>(distance));
  const auto fraction = static_cast<std::int64_t>(rounded(distance - whole) * unit);

  const auto bits = static_cast<std::uint64_t>(x | y | z | fraction) | (1ULL << grid_bits);
  const Vec3 normal{static_cast<double>(x), static_cast<double>(y), static_cast<double>(z)};
  return {normal * (1 / unit), whole + rounded(static_cast<double>(fraction) * (1 / unit)),
          power_of_two(std::countr_zero(bits) - grid_bits)};
}

/// A GridPlane's numbers times 2^61: 63 bits for the normal and 95 for the distance, with sign.
struct IntegerPlane {
  std::array<WideInt<1>, 3> normal;
  WideInt<2> distance;
};

inline IntegerPlane to_integers(const GridPlane& plane) {
  const auto scaled = [](double value) {
    return static_cast<std::int64_t>(value * power_of_two(grid_bits));
  };
  const auto bits = [](std::int64_t value) { return static_cast<std::uint64_t>(value); };
  const auto whole = static_cast<std::int64_t>(plane.distance);
  const std::int64_t fraction = scaled(rounded(plane.distance - static_cast<double>(whole)));
  const WideInt<2> high{{bits(whole) << grid_bits, bits(whole >> (64 - grid_bits))}};
  const WideInt<2> low{{bits(fraction), bits(fraction >> 63)}};
  return {{{{{bits(scaled(plane.normal.x))}},
            {{bits(scaled(plane.normal.y))}},
            {{bits(scaled(plane.normal.z))}}}},
          high + low};
}

/// The point (x/w, y/w, z/w). Cross products of normals take 126 bits, w 190 and x, y, z 222, so
/// the 287 bits of a side test fit five limbs.
struct ExactPoint {
  std::array<WideInt<4>, 3> xyz;
  WideInt<3> w;
};

inline ExactPoint meet_exactly(const GridPlane& first, const GridPlane& second,
                               const GridPlane& third) {
  const IntegerPlane a = to_integers(first);
  const IntegerPlane b = to_integers(second);
  const IntegerPlane c = to_integers(third);
  ExactPoint point;
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t j = (i + 1) % 3;
    const std::size_t k = (i + 2) % 3;
    const WideInt<2> bc = b.normal[j] * c.normal[k] - b.normal[k] * c.normal[j];
    const WideInt<2> ca = c.normal[j] * a.normal[k] - c.normal[k] * a.normal[j];
    const WideInt<2> ab = a.normal[j] * b.normal[k] - a.normal[k] * b.normal[j];
    point.xyz[i] = a.distance * bc + b.distance * ca + c.distance * ab;
    point.w = point.w + a.normal[i] * bc;
  }
  return point;
}

/// +1 if the point is outside the plane, -1 if inside, 0 if on it.
inline int exact_side(const ExactPoint& point, const GridPlane& plane) {
  const IntegerPlane p = to_integers(plane);
  const WideInt<5> height = p.normal[0] * point.xyz[0] + p.normal[1] * point.xyz[1] +
                            p.normal[2] * point.xyz[2] - p.distance * point.w;
  return height.sign() * point.w.sign();
}

/// The meeting point of three planes in doubles, with what the filter needs to trust it.
struct Corner {
  Vec3 position;
  /// Bounds the error of height() for any GridPlane that the sign is in doubt for.
  double slack = 0;
  /// Times a plane's grain, this bounds from below any true height above it that is not zero.
  double grain = 0;
};

/// The corner of three planes that meet in one point.
inline Corner meet(const GridPlane& a, const GridPlane& b, const GridPlane& c) {
  const Vec3 bc = cross(b.normal, c.normal);
  const double w = dot(a.normal, bc);
  // |w| is below 42.
  const double grain = a.grain * b.grain * c.grain * (1.0 / 64);

  if (std::fabs(w) < 0x1p-10) [[unlikely]] {
    // At shallow angles Cramer's rule in doubles loses too many digits.
    const ExactPoint point = meet_exactly(a, b, c);
    const double exact_w = point.w.to_double();
    const Vec3 position{divide(point.xyz[0].to_double(), exact_w),
                        divide(point.xyz[1].to_double(), exact_w),
                        divide(point.xyz[2].to_double(), exact_w)};
    return {position, 0x1p-45 * largest_component(position), grain};
  }

  const Vec3 xyz = bc * a.distance + cross(c.normal, a.normal) * b.distance +
                   cross(a.normal, b.normal) * c.distance;
  const Vec3 position{divide(xyz.x, w), divide(xyz.y, w), divide(xyz.z, w)};

  // With u = 2^-53, normals below 2, and five roundings a term in any order, xyz errs by at most
  // 40u * distances and w by 240u. A coordinate then errs by u * (40 * distances + 282 * reach)
  // / |w|, and a height by six times that plus 48u * reach <= 2016u * reach / |w| of its own.
  const double distances = std::fabs(a.distance) + std::fabs(b.distance) + std::fabs(c.distance);
  const double reach = largest_component(position);
  return {position, 0x1p-53 * (256 * distances + 4096 * reach) / std::fabs(w), grain};
}

inline double height(const Corner& corner, const GridPlane& plane) {
  return dot(plane.normal, corner.position) - plane.distance;
}

/// +1 if `corner`, which is meet(a, b, c), is outside `plane`, -1 if inside, 0 if on it. Exact.
inline int side(const Corner& corner, const GridPlane& a, const GridPlane& b, const GridPlane& c,
                const GridPlane& plane) {
  const double above = height(corner, plane);
  if (std::fabs(above) > corner.slack) [[likely]] {
    return above > 0 ? 1 : -1;
  }
  // The true height is within twice the slack. On a coarse grid, only zero is that small.
  if (2 * corner.slack < corner.grain * plane.grain) return 0;
  return exact_side(meet_exactly(a, b, c), plane);
}

} // namespace quakemap::detail
