#pragma once

#include <quakemap/core/vector.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace quakemap {

struct SurfaceVertex {
  Vec3 position{};
  Vec3 normal{}; ///< Unit length, towards the front. Zero only where the patch has no area.
  Vec2 uv{};     ///< In texture repeats.
};

/// A tessellated patch. Its pieces share their border vertices, so it has no cracks.
struct Surface {
  std::size_t width = 0;  ///< Vertices along the control grid's width.
  std::size_t height = 0; ///< Vertices along its height.
  /// Vertex j of column i is at i * height + j.
  std::vector<SurfaceVertex> vertices{};
  /// Three for each triangle, anticlockwise seen from the front. Those of no area are left out.
  std::vector<std::uint32_t> indices{};
};

} // namespace quakemap
