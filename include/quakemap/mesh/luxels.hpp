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

/// A point at which to measure the light for one pixel of a page. In its mesh's space.
struct Luxel {
  std::uint32_t x = 0;        ///< The column on the page.
  std::uint32_t y = 0;        ///< The row on the page, from the top.
  Vec3 position{};            ///< On the surface.
  Vec3 normal{};              ///< Interpolated from the vertices. Unit length.
  Vec3 face_normal{};         ///< The triangle's own. Unit length.
  std::uint32_t batch = 0;    ///< An index into Mesh::batches.
  std::uint32_t triangle = 0; ///< An index into that batch's `sources`.
};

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
  const auto sample_at = [side](std::uint32_t x, std::uint32_t y, std::uint32_t sample) {
    const std::uint32_t row = sample / side;
    return Vec2{x + (sample % side + 0.5) / side - 0.5, y + (row + 0.5) / side - 0.5};
  };
  const detail::ChartCover cover(atlas, chart);
  detail::SurfaceWalker walker(atlas, mesh, options.inset);
  std::vector<Luxel> luxels;
  luxels.reserve(cover.luxels() * side * side);
  cover.for_each([&](std::uint32_t x, std::uint32_t y, std::span<const std::uint32_t> triangles) {
    for (std::uint32_t sample = 0; sample < side * side; ++sample) {
      const detail::SurfacePoint point = walker.find(triangles, sample_at(x, y, sample));
      const ChartTriangle& triangle = atlas.triangles[point.triangle];
      luxels.push_back({x, y, point.position, point.normal, point.face_normal, triangle.batch,
                        triangle.triangle});
    }
  });
  return luxels;
}

} // namespace quakemap
