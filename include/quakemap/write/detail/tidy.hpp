#pragma once

// Computed numbers without the noise of their arithmetic, so that 0.1 + 0.2 is written as 0.3.

#include <quakemap/core/detail/float.hpp>
#include <quakemap/core/vector.hpp>

#include <cmath>

namespace quakemap::detail {

/// Rounding error in a coordinate, an offset or an angle, as opposed to a direction or a scale.
inline constexpr double position_noise = 1e-10;

/// The number of six decimals that is within `noise` of `value`, or else `value`.
inline double tidy(double value, double noise) {
  if (std::fabs(value) > 1e9) return value;
  const double brief = divide(std::round(value * 1e6), 1e6);
  return std::fabs(brief - value) <= noise ? brief : value;
}

inline double tidy_position(double value) { return tidy(value, position_noise); }

inline Vec3 tidy_position(Vec3 point) {
  return {tidy_position(point.x), tidy_position(point.y), tidy_position(point.z)};
}

inline double tidy_factor(double value) { return tidy(value, 1e-14 * std::fabs(value)); }

inline Vec3 tidy_direction(Vec3 direction) {
  const double noise = 1e-14 * largest_component(direction);
  return {tidy(direction.x, noise), tidy(direction.y, noise), tidy(direction.z, noise)};
}

inline Vec3 nearest_integers(Vec3 a) { return {std::round(a.x), std::round(a.y), std::round(a.z)}; }

inline bool has_finite_parts(Vec3 a) { return is_finite(a.x) && is_finite(a.y) && is_finite(a.z); }

} // namespace quakemap::detail
