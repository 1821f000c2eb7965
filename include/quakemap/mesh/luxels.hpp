#pragma once

// Where each luxel of a chart lies in the world: what a light baker starts from.

#include <quakemap/mesh/atlas.hpp>
#include <quakemap/mesh/detail/chart_cover.hpp>
#include <quakemap/mesh/detail/surface_walker.hpp>
#include <quakemap/mesh/mesh.hpp>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace quakemap {

/// Options for luxels_of().
struct LuxelOptions {
  /// The number of sample points along each side of a luxel, for supersampling. It is clamped to
  /// the range from 1 to 16.
  std::uint32_t samples = 1;
  /// How far sample points stay from the border of the surface, such as the foot of a wall, in
  /// output units. Where the surface is too narrow for that, they may be nearer.
  double inset = 0;
};

/// Returns the sample points of all luxels that bilinear filtering reads for `chart`, so a page
/// needs no dilation. Luxels come row by row, and the samples of one luxel are consecutive. `mesh`
/// must be the mesh that Chart::mesh refers to.
///
/// A point beyond the chart's edge continues onto the adjoining flush or smoothed surface, so that
/// both sides of a seam get the same light. Where there is no such surface, the point moves to the
/// nearest border.
inline std::vector<Luxel> luxels_of(const Atlas& atlas, const Chart& chart, const Mesh& mesh,
                                    const LuxelOptions& options = {}) {
  const std::uint32_t side = std::clamp<std::uint32_t>(options.samples, 1, 16);
  std::vector<Vec2> offsets;
  for (std::uint32_t row = 0; row < side; ++row) {
    for (std::uint32_t column = 0; column < side; ++column) {
      offsets.push_back({(column + 0.5) / side - 0.5, (row + 0.5) / side - 0.5});
    }
  }
  const detail::ChartCover cover(atlas, chart);
  detail::SurfaceWalker walker(atlas, mesh, options.inset);
  std::vector<Luxel> luxels;
  luxels.reserve(cover.luxels() * side * side);
  cover.for_each([&](std::uint32_t x, std::uint32_t y, std::span<const std::uint32_t> triangles) {
    for (const Vec2 offset : offsets) {
      Luxel& luxel = luxels.emplace_back();
      luxel.x = x;
      luxel.y = y;
      walker.find(triangles, {x + offset.x, y + offset.y}, luxel);
    }
  });
  return luxels;
}

} // namespace quakemap
