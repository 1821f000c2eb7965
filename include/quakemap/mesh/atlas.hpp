#pragma once

// Where each triangle lies in the lightmaps.

#include <quakemap/core/vector.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace quakemap {

/// How finely lightmaps cover the meshes, and how large they may grow.
struct AtlasOptions {
  /// Map units from one luxel (a lightmap's pixel) to the next, from 1/1024 to 65536.
  double luxel_size = 16;
  /// The greatest width and height of a page, in luxels: a multiple of 4 from 64 to 8192.
  std::uint32_t page_size = 2048;
  /// Luxels in all pages together. Passing it is an error with the code `limit-exceeded`.
  std::size_t max_luxels = std::size_t{1} << 25U;

  friend constexpr bool operator==(const AtlasOptions&, const AtlasOptions&) = default;
};

/// The size of one lightmap image, in luxels. Both are multiples of 4.
struct AtlasPage {
  std::uint32_t width = 0;
  std::uint32_t height = 0;

  friend constexpr bool operator==(const AtlasPage&, const AtlasPage&) = default;
};

namespace detail {

/// One lit triangle of a mesh. Its corners are in the order of MeshBatch::indices.
struct ChartTriangle {
  /// In `neighbours`, an edge at which the surface ends or has a crease.
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  std::uint32_t batch = 0;    ///< An index into Mesh::batches.
  std::uint32_t triangle = 0; ///< An index into that batch's `sources`.
  /// On the page. The centre of the luxel in column x and row y is at (x, y), and row 0 is the top.
  std::array<Vec2, 3> corners{};
  /// For the edge from each corner to the next, the index in Atlas::triangles of the flush or
  /// smoothed triangle beyond it, which may be in another chart.
  std::array<std::uint32_t, 3> neighbours{none, none, none};

  friend constexpr bool operator==(const ChartTriangle&, const ChartTriangle&) = default;
};

} // namespace detail

/// Triangles of one mesh that lie together on a page, with no seam between them. No two charts
/// share a luxel, but a small one may lie in a hole of a large one, so their boxes may overlap.
struct Chart {
  std::uint32_t mesh = 0; ///< In a level, an index into Level::models().
  std::uint32_t page = 0; ///< An index into Atlas::pages.
  std::uint32_t x = 0;    ///< The first column of the box around its luxels.
  std::uint32_t y = 0;    ///< The first row of that box.
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint32_t first_triangle = 0; ///< For the library's use: an index into Atlas::triangles.
  std::uint32_t triangle_count = 0;
  double luxel_size = 0; ///< In output units.

  friend constexpr bool operator==(const Chart&, const Chart&) = default;
};

/// The layout of the lightmaps of some meshes. Drawing needs only `pages`; the rest is for a baker.
struct Atlas {
  std::vector<AtlasPage> pages{};
  std::vector<Chart> charts{};                    ///< Sorted by mesh.
  std::vector<detail::ChartTriangle> triangles{}; ///< For the library's use. Sorted by chart.

  friend bool operator==(const Atlas&, const Atlas&) = default;
};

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

} // namespace quakemap
