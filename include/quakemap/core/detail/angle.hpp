#pragma once

#include <quakemap/core/vector.hpp>

#include <cmath>
#include <numbers>

namespace quakemap::detail {

/// The cosine and sine as x and y, exact at multiples of 90 degrees.
inline Vec2 direction_of(double degrees) {
  if (degrees == 0) return {1, 0};
  const double turned = std::fmod(degrees, 360.0);
  if (turned == 0) return {1, 0};
  if (turned == 90 || turned == -270) return {0, 1};
  if (turned == 180 || turned == -180) return {-1, 0};
  if (turned == 270 || turned == -90) return {0, -1};
  const double radians = turned * (std::numbers::pi / 180);
  return {std::cos(radians), std::sin(radians)};
}

/// The angle of (x, y) from +X, from -180 to 180.
inline double degrees_of(double y, double x) { return std::atan2(y, x) * (180 / std::numbers::pi); }

} // namespace quakemap::detail
