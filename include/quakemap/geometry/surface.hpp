#pragma once

#include <quakemap/core/vector.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace quakemap {

/// One vertex of a tessellated patch.
struct SurfaceVertex {
  Vec3 position{}; ///< In map units.
  Vec3 normal{};   ///< Unit length, towards the front. Zero only where the patch has no area.
  Vec2 uv{};       ///< The texture coordinate, in texture repeats.
};

/// A tessellated patch. Its pieces share their border vertices, so it has no cracks.
struct Surface {
  std::size_t width = 0;  ///< The number of vertices along the control grid's width.
  std::size_t height = 0; ///< The number of vertices along the control grid's height.
  /// The grid of vertices. Vertex j of column i has the index `i * height + j`.
  std::vector<SurfaceVertex> vertices{};
  /// Three indices into `vertices` for each triangle, anticlockwise seen from the front. Triangles
  /// with no area are left out.
  std::vector<std::uint32_t> indices{};
};

} // namespace quakemap
