#pragma once

// A vertex is the meeting point of three planes. Its side of a fourth is decided in floating
// point where the error bound allows, and in wide integers where not (after Bernstein and Fussell,
// "Fast, Exact, Linear Booleans", 2009).

#include <quakemap/core/detail/float.hpp>
#include <quakemap/core/detail/inline.hpp>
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
  if (exponent < -900 || exponent > 900 || !is_finite(plane.distance) || !is_finite(plane.normal)) {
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
  const WideInt<2> less{{bits(-fraction), bits(-fraction >> 63)}};
  return {{{{{bits(scaled(plane.normal.x))}},
            {{bits(scaled(plane.normal.y))}},
            {{bits(scaled(plane.normal.z))}}}},
          high - less};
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
  /// Bounds the error of height() against any GridPlane for which the sign is in doubt.
  double slack = 0;
  /// This times a plane's grain is a lower bound on any non-zero true height above that plane.
  double grain = 0;
};

/// Cramer's rule in doubles, given w, the determinant of the normals, which is at least 2^-40.
inline Corner solve(const GridPlane& a, const GridPlane& b, const GridPlane& c, double w) {
  const Vec3 xyz = cross(b.normal, c.normal) * a.distance + cross(c.normal, a.normal) * b.distance +
                   cross(a.normal, b.normal) * c.distance;
  const Vec3 position{divide(xyz.x, w), divide(xyz.y, w), divide(xyz.z, w)};

  // With u = 2^-53, normals below 2, five roundings a term in any order and three more in a
  // distance from NearOrigin::see(), xyz errs by at most 64u * distances and w by 240u. A
  // coordinate then errs by u * (64 * distances + 290 * reach) / |w|, and a height by six times
  // that plus 48u * reach of its own, where |w| is below 42.
  const double distances = std::fabs(a.distance) + std::fabs(b.distance) + std::fabs(c.distance);
  const double reach = largest_component(position);
  return {position, 0x1p-53 * (512 * distances + 4096 * reach) / std::fabs(w),
          a.grain * b.grain * c.grain * (1.0 / 64)};
}

inline double determinant(const GridPlane& a, const GridPlane& b, const GridPlane& c) {
  return dot(a.normal, cross(b.normal, c.normal));
}

inline double height(const Corner& corner, const GridPlane& plane) {
  return dot(plane.normal, corner.position) - plane.distance;
}

/// Moving the origin close to a corner makes its planes' distances tiny, and with them the error
/// of solve(). That settles nearly all that plain doubles cannot, at a tenth of the exact cost.
class NearOrigin {
public:
  /// `point` is within twice the world's extent.
  explicit NearOrigin(Vec3 point)
      : steps_{static_cast<std::int64_t>(point.x * 0x1p31),
               static_cast<std::int64_t>(point.y * 0x1p31),
               static_cast<std::int64_t>(point.z * 0x1p31)} {}

  [[nodiscard]] Vec3 position() const {
    return Vec3{static_cast<double>(steps_[0]), static_cast<double>(steps_[1]),
                static_cast<double>(steps_[2])} *
           0x1p-31;
  }

  /// The plane relative to this origin. Its distance is found exactly, in units of 2^-92, and
  /// then rounded, so it is no longer on the grid.
  [[nodiscard]] GridPlane see(const GridPlane& plane) const {
    const IntegerPlane exact = to_integers(plane);
    const auto [low, high] = exact.distance.limbs;
    WideInt<2> distance{{low << 31U, high << 31U | low >> 33U}};
    for (std::size_t i = 0; i < 3; ++i) {
      distance = distance - exact.normal[i] * WideInt<1>{{static_cast<std::uint64_t>(steps_[i])}};
    }
    // Summed from the top, so that where signs cancel they do so exactly.
    const auto part = [](std::uint64_t bits) {
      return static_cast<double>(static_cast<std::int64_t>(bits));
    };
    const std::uint64_t lower = distance.limbs[0];
    const double upper = rounded(part(distance.limbs[1]) * 0x1p32 + part(lower >> 32U));
    return {plane.normal, rounded(upper * 0x1p32 + part(lower & 0xFFFFFFFF)) * 0x1p-92,
            plane.grain};
  }

private:
  std::array<std::int64_t, 3> steps_;
};

/// Below this determinant, the floating-point solution is unusable.
inline constexpr double least_determinant = 0x1p-40;

/// meet() for planes at shallow angles, where solve() alone loses too many digits.
inline Corner meet_shallow(const GridPlane& a, const GridPlane& b, const GridPlane& c, double w) {
  if (std::fabs(w) >= least_determinant) {
    const Corner rough = solve(a, b, c, w);
    if (largest_component(rough.position) < 2 * world_extent) {
      const NearOrigin origin(rough.position);
      const Corner fine = solve(origin.see(a), origin.see(b), origin.see(c), w);
      const Vec3 position = origin.position() + fine.position;
      const double slack = 0x1p-46 * largest_component(position);
      if (fine.slack <= slack) return {position, 2 * slack, rough.grain};
    }
  }
  const ExactPoint point = meet_exactly(a, b, c);
  const double exact_w = point.w.to_double();
  const Vec3 position{divide(point.xyz[0].to_double(), exact_w),
                      divide(point.xyz[1].to_double(), exact_w),
                      divide(point.xyz[2].to_double(), exact_w)};
  return {position, 0x1p-45 * largest_component(position),
          a.grain * b.grain * c.grain * (1.0 / 64)};
}

/// meet() for three unit axial planes, which is exact.
QUAKEMAP_ALWAYS_INLINE Corner meet_axial(const GridPlane& a, const GridPlane& b,
                                         const GridPlane& c) {
  const Vec3 position = a.normal * a.distance + b.normal * b.distance + c.normal * c.distance;
  return {position + Vec3{}, 0x1p-47 * largest_component(position), a.grain * b.grain * c.grain};
}

/// The corner of three planes that meet in one point.
inline Corner meet(const GridPlane& a, const GridPlane& b, const GridPlane& c) {
  const double w = determinant(a, b, c);
  return std::fabs(w) < 0x1p-10 ? meet_shallow(a, b, c, w) : solve(a, b, c, w);
}

/// Recomputes `corner`, which is meet(a, b, c), relative to NearOrigin(corner.position). The slack
/// is negative if the floating-point solution is unusable.
inline Corner refine(const Corner& corner, const GridPlane& a, const GridPlane& b,
                     const GridPlane& c) {
  const double w = determinant(a, b, c);
  if (std::fabs(w) < least_determinant || largest_component(corner.position) >= 2 * world_extent) {
    return {{}, -1, 0};
  }
  const NearOrigin origin(corner.position);
  return solve(origin.see(a), origin.see(b), origin.see(c), w);
}

/// side() for a corner whose refine() is `fine`.
inline int refined_side(const Corner& corner, const Corner& fine, const GridPlane& a,
                        const GridPlane& b, const GridPlane& c, const GridPlane& plane) {
  if (fine.slack >= 0) {
    const GridPlane moved = NearOrigin(corner.position).see(plane);
    const double above = height(fine, moved);
    const double slack = fine.slack + 0x1p-50 * std::fabs(moved.distance);
    if (std::fabs(above) > slack) return above > 0 ? 1 : -1;
    if (2 * slack < corner.grain * plane.grain) return 0;
  }
  return exact_side(meet_exactly(a, b, c), plane);
}

/// side() where the height is within the slack, so that the true one is within twice that.
inline int close_side(const Corner& corner, const GridPlane& a, const GridPlane& b,
                      const GridPlane& c, const GridPlane& plane) {
  // On a coarse grid, a true height that small can only be zero.
  if (2 * corner.slack < corner.grain * plane.grain) return 0;
  return refined_side(corner, refine(corner, a, b, c), a, b, c, plane);
}

/// +1 if `corner`, which is meet(a, b, c), is outside `plane`, -1 if inside, 0 if on it. Exact.
inline int side(const Corner& corner, const GridPlane& a, const GridPlane& b, const GridPlane& c,
                const GridPlane& plane) {
  const double above = height(corner, plane);
  if (std::fabs(above) <= corner.slack) [[unlikely]] {
    return close_side(corner, a, b, c, plane);
  }
  return 2 * int{above > 0} - 1;
}

} // namespace quakemap::detail
