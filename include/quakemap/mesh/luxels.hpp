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

struct LuxelOptions {
  /// Points along each side of a luxel, for supersampling: from 1 to 16.
  std::uint32_t samples = 1;
  /// How far points keep from the border of the surface, such as the foot of a wall, in output
  /// units. Where the surface is narrower than that, they may be nearer.
  double inset = 0;
};

/// All luxels that bilinear filtering reads for `chart`, row by row, each with its samples in a
/// row. So a page needs no dilation. `mesh` is the one that Chart::mesh names.
///
/// A point past the chart's edge goes on to the flush or smoothed surface beyond, so that both
/// sides of a seam get the same light. Where there is none, it moves to the nearest border.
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
