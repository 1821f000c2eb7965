#pragma once

// Fixed patterns in place of random numbers, so that a picture is the same on every run.

#include <quakemap/core/vector.hpp>

#include <array>
#include <cmath>
#include <numbers>

namespace dump_map {

/// Offsets from a pixel's centre: a grid, turned so that no two share a row or a column.
inline constexpr std::array<quakemap::Vec2, 4> subpixels{
    {{-0.125, -0.375}, {0.375, -0.125}, {0.125, 0.375}, {-0.375, 0.125}}};

/// One of `count` points spread evenly over the unit disc, on a sunflower's spiral.
inline quakemap::Vec2 point_on_disc(unsigned index, unsigned count) {
  const double radius = std::sqrt((index + 0.5) / count);
  const double angle = index * 2 * std::numbers::pi / (std::numbers::phi * std::numbers::phi);
  return {radius * std::cos(angle), radius * std::sin(angle)};
}

/// Projects a point of the unit disc onto the hemisphere around `normal`. Evenly spread points give
/// cosine-weighted directions, as diffuse lighting needs.
inline quakemap::Vec3 direction_above(quakemap::Vec2 point, quakemap::Vec3 normal) {
  using quakemap::Vec3;
  const Vec3 side =
      normalized(cross(normal, std::fabs(normal.z) < 0.9 ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
  return side * point.x + cross(normal, side) * point.y +
         normal * std::sqrt(1 - point.x * point.x - point.y * point.y);
}

} // namespace dump_map
