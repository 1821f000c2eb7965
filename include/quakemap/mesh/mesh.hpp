#pragma once

// Buffers that are ready to upload. They own their memory, and are all in the output Space.

#include <quakemap/core/bounds.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace quakemap {

/// Twelve floats with no padding.
struct MeshVertex {
  std::array<float, 3> position{};
  std::array<float, 3> normal{}; ///< Unit length.
  /// A unit vector at right angles to the normal, towards growing U, and then +1 or -1: times
  /// that, cross(normal, tangent) points up the image whichever way V grows, as in glTF.
  std::array<float, 4> tangent{};
  std::array<float, 2> uv{}; ///< In texture repeats.

  friend constexpr bool operator==(const MeshVertex&, const MeshVertex&) = default;
};

/// One draw call: the triangles of one texture and lightmap page in one chunk. It is never empty.
struct MeshBatch {
  std::uint32_t texture = 0;
  std::uint32_t chunk = 0; ///< Index into Mesh::chunks.
  std::vector<MeshVertex> vertices{};
  std::vector<std::uint32_t> indices{}; ///< Three for each triangle.
  std::vector<std::uint32_t> sources{}; ///< For each triangle, its face's or patch's `source`.
  Bounds bounds{};
  /// For each vertex, where it lies on the lightmap page, from 0 to 1. V runs as in `uv`. Empty
  /// unless they were asked for, and always for sky.
  std::vector<std::array<float, 2>> lightmap_uvs{};
  std::uint32_t lightmap_page = 0; ///< An index into Atlas::pages, if there are `lightmap_uvs`.

  friend bool operator==(const MeshBatch&, const MeshBatch&) = default;
};

/// Batches that lie near one another, to be culled together.
struct MeshChunk {
  std::uint32_t first_batch = 0;
  std::uint32_t batch_count = 0;
  Bounds bounds{}; ///< Triangles are not cut, so the bounds of neighbours may overlap.

  friend constexpr bool operator==(const MeshChunk&, const MeshChunk&) = default;
};

struct Mesh {
  std::vector<MeshBatch> batches{}; ///< Sorted by chunk, then texture, then lightmap page.
  std::vector<MeshChunk> chunks{};  ///< Without a chunk size, one, or none for an empty mesh.
  Bounds bounds{};

  friend bool operator==(const Mesh&, const Mesh&) = default;
};

} // namespace quakemap
