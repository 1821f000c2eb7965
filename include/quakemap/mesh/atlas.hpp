#pragma once

// Where each triangle lies in the lightmaps.

#include <quakemap/core/vector.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace quakemap {

/// The resolution of lightmaps, and limits on their size.
struct AtlasOptions {
  /// Map units from one luxel (a lightmap's pixel) to the next, from 1/1024 to 65536.
  double luxel_size = 16;
  /// The greatest width and height of a page, in luxels: a multiple of 4 from 64 to 8192.
  std::uint32_t page_size = 2048;
  /// The limit on the luxels in all pages together. Exceeding it is an error with the code
  /// `limit-exceeded`.
  std::size_t max_luxels = std::size_t{1} << 25U;

  friend constexpr bool operator==(const AtlasOptions&, const AtlasOptions&) = default;
};

/// The size of one lightmap image.
struct AtlasPage {
  std::uint32_t width = 0;  ///< In luxels. A multiple of 4.
  std::uint32_t height = 0; ///< In luxels. A multiple of 4.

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

/// Triangles of one mesh that lie together on a lightmap page, with no seam between them. No two
/// charts share a luxel, but a small chart may lie in a hole of a large one, so their bounding
/// boxes may overlap.
struct Chart {
  /// An index into the meshes given to build_atlas(), or in a level into Level::models().
  std::uint32_t mesh = 0;
  std::uint32_t page = 0;           ///< An index into Atlas::pages.
  std::uint32_t x = 0;              ///< The first column of the chart's bounding box on the page.
  std::uint32_t y = 0;              ///< The first row of the chart's bounding box, from the top.
  std::uint32_t width = 0;          ///< The width of the chart's bounding box, in luxels.
  std::uint32_t height = 0;         ///< The height of the chart's bounding box, in luxels.
  std::uint32_t first_triangle = 0; ///< For the library's use: an index into Atlas::triangles.
  std::uint32_t triangle_count = 0; ///< The number of triangles in the chart.
  double luxel_size = 0;            ///< The distance between the chart's luxels, in output units.

  friend constexpr bool operator==(const Chart&, const Chart&) = default;
};

/// The layout of the lightmaps of some meshes. Drawing needs only `pages`; the rest is for a baker.
struct Atlas {
  /// The size of each lightmap image. MeshBatch::lightmap_page is an index into this.
  std::vector<AtlasPage> pages{};
  std::vector<Chart> charts{};                    ///< The charts of all pages, sorted by mesh.
  std::vector<detail::ChartTriangle> triangles{}; ///< For the library's use. Sorted by chart.

  friend bool operator==(const Atlas&, const Atlas&) = default;
};

/// A point at which to sample the light for one pixel of a lightmap page, in its mesh's space.
struct Luxel {
  std::uint32_t x = 0;        ///< The column on the page.
  std::uint32_t y = 0;        ///< The row on the page, from the top.
  Vec3 position{};            ///< The sample point, on the surface.
  Vec3 normal{};              ///< The unit normal, interpolated from the vertices.
  Vec3 face_normal{};         ///< The unit normal of the triangle itself.
  std::uint32_t batch = 0;    ///< An index into Mesh::batches.
  std::uint32_t triangle = 0; ///< The triangle's index in its batch, as in MeshBatch::sources.
};

} // namespace quakemap
