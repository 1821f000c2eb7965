#pragma once

#include <quakemap/core/plane.hpp>

#include <cmath>
#include <numbers>
#include <vector>

namespace quakemap::test {

inline std::vector<Plane> box_planes(Vec3 low, Vec3 high) {
  return {{{-1, 0, 0}, -low.x}, {{1, 0, 0}, high.x},  {{0, -1, 0}, -low.y},
          {{0, 1, 0}, high.y},  {{0, 0, -1}, -low.z}, {{0, 0, 1}, high.z}};
}

/// Planes that touch a sphere about the origin, spread evenly along a spiral.
inline std::vector<Plane> sphere_planes(int count, double radius) {
  std::vector<Plane> planes;
  for (int i = 0; i < count; ++i) {
    const double z = 1 - (2 * i + 1.0) / count;
    const double angle = i * std::numbers::pi * (3 - std::sqrt(5.0));
    const double ring = std::sqrt(1 - z * z);
    planes.push_back({{ring * std::cos(angle), ring * std::sin(angle), z}, radius});
  }
  return planes;
}

} // namespace quakemap::test
