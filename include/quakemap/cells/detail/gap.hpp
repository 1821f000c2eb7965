#pragma once

// Locates the gap along a leak's trail. A gap has a rim: rays cast in its plane hit a wall on every
// side. So does each doorway on the way there, so the outermost ring is chosen, unless one further
// in is much tighter.

#include <quakemap/cells/detail/cell_complex.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace quakemap::detail {

struct Gap {
  Vec3 position;
  std::array<Vec3, 8> rim; ///< Points on the surrounding walls, nearest first.
  double size;             ///< The sum of the rim points' distances from `position`.
};

/// Returns the ring of walls around `point` in the plane perpendicular to `normal`, if its size is
/// below `max_size`.
inline std::optional<Gap> ring_round(const CellComplex& complex, Vec3 point, Vec3 normal,
                                     double max_size) {
  const Vec3 u =
      normalized(cross(normal, std::fabs(normal.z) < 0.9 ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
  const Vec3 v = cross(normal, u);
  const std::array<Vec3, 8> directions{u, -u, v, -v, u + v, u - v, v - u, -u - v};
  Gap gap{point, {}, 0};
  for (std::size_t i = 0; i < directions.size(); ++i) {
    const std::optional<Vec3> hit =
        complex.tree.first_hit(point, point + normalized(directions[i]) * (max_size - gap.size),
                               [&](std::uint32_t cell) { return complex.seals(cell); });
    if (!hit) return std::nullopt;
    gap.rim[i] = *hit;
    gap.size += length(*hit - point);
  }
  for (auto next = gap.rim.begin(); next != gap.rim.end(); ++next) {
    std::iter_swap(next, std::min_element(next, gap.rim.end(), [point](Vec3 a, Vec3 b) {
                     return length(a - point) < length(b - point);
                   }));
  }
  return gap;
}

/// Returns nullopt if walls surround the trail nowhere, as when its entity stands in the void.
inline std::optional<Gap> find_gap(const CellComplex& complex, std::span<const Vec3> trail) {
  double whole = 0;
  for (std::size_t i = 1; i < trail.size(); ++i) whole += length(trail[i] - trail[i - 1]);
  const double step = greater(2, whole / 2048);
  std::optional<Gap> best;
  for (std::size_t i = trail.size() - 1; i > 0; --i) {
    const Vec3 along = normalized(trail[i - 1] - trail[i]);
    const auto samples = static_cast<int>(length(trail[i - 1] - trail[i]) / step);
    for (int k = 0; k <= samples && along != Vec3{}; ++k) {
      // Off the grid, so that no ray runs along a wall.
      const Vec3 point = trail[i] + (trail[i - 1] - trail[i]) * ((k + 0.37) / (samples + 1));
      for (const Vec3 normal : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}, along}) {
        const double max_size = best ? best->size / 2 : 8 * length(complex.box.size());
        if (auto ring = ring_round(complex, point, normal, max_size)) best = ring;
      }
    }
  }
  return best;
}

} // namespace quakemap::detail
