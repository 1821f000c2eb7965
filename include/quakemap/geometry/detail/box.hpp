#pragma once

// The direct path for axial boxes, which most brushes are.

#include <quakemap/core/detail/inline.hpp>
#include <quakemap/core/plane.hpp>
#include <quakemap/geometry/detail/shell.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <span>

namespace quakemap::detail {

/// Indices of the planes that face -X, +X, -Y, +Y, -Z and +Z.
using BoxSides = std::array<std::uint32_t, 6>;

inline constexpr std::uint32_t not_a_side = 6;

/// Which of BoxSides a unit axial normal faces, or `not_a_side` for any other normal.
QUAKEMAP_ALWAYS_INLINE std::uint32_t box_side(Vec3 normal) {
  const double sum = normal.x + normal.y + normal.z;
  const std::uint32_t side =
      2 * std::uint32_t{normal.y != 0} + 4 * std::uint32_t{normal.z != 0} + std::uint32_t{sum > 0};
  return is_axial(normal) && std::fabs(sum) == 1 ? side : not_a_side;
}

/// Fills `shell` and returns true if the planes are the six sides of a box that is thicker than
/// `thinnest` and within `reach` of the origin.
inline bool build_box(std::span<const Plane> planes, double thinnest, double reach, Shell& shell) {
  if (planes.size() != 6) return false;
  std::array<std::uint32_t, 6> side_of{};
  std::array<double, not_a_side + 1> distances{};
  std::uint32_t seen = 0;
  double total = 0;
  for (std::size_t face = 0; face < 6; ++face) {
    side_of[face] = box_side(planes[face].normal);
    distances[side_of[face]] = planes[face].distance;
    seen |= 1U << side_of[face];
    total += planes[face].distance + component_sum(planes[face].normal);
  }
  if (seen != 0x3F || !is_finite(total)) return false;

  const Vec3 low = Vec3{} - Vec3{distances[0], distances[2], distances[4]};
  const Vec3 high = Vec3{} + Vec3{distances[1], distances[3], distances[5]};
  const Vec3 size = high - low;
  if (lesser(size.x, lesser(size.y, size.z)) <= thinnest ||
      greater(largest_component(low), largest_component(high)) > reach) {
    return false;
  }

  // Bits 0, 1 and 2 of a vertex's index choose the high side of x, y and z.
  static constexpr std::array<std::array<std::uint32_t, 4>, 6> quads{
      {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
  shell.vertices.resize(8);
  shell.indices.resize(24);
  shell.polygons.resize(6);
  for (std::uint32_t i = 0; i < 8; ++i) {
    shell.vertices[i] = {(i & 1U) != 0 ? high.x : low.x, (i & 2U) != 0 ? high.y : low.y,
                         (i & 4U) != 0 ? high.z : low.z};
  }
  for (std::uint32_t face = 0; face < 6; ++face) {
    shell.polygons[face] = {face, 4 * face, 4};
    for (std::uint32_t i = 0; i < 4; ++i) shell.indices[4 * face + i] = quads[side_of[face]][i];
  }
  shell.bounds = {low, high};
  shell.volume = size.x * size.y * size.z;
  shell.area = 2 * (size.x * size.y + size.y * size.z + size.z * size.x);
  return true;
}

} // namespace quakemap::detail
