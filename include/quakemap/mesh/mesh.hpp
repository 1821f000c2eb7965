#pragma once

// Buffers that are ready to upload. They own their memory, and are all in the output Space.

#include <quakemap/core/bounds.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace quakemap {

/// One interleaved vertex: twelve floats with no padding.
struct MeshVertex {
  std::array<float, 3> position{}; ///< In output space, relative to the model's pivot.
  std::array<float, 3> normal{};   ///< Unit length.
  /// The tangent for normal mapping, with the bitangent's sign as in glTF. The first three floats
  /// are a unit vector at right angles to the normal, towards increasing U. The fourth, w, is +1 or
  /// -1: `w * cross(normal, tangent)` points up the image, whichever way V increases.
  std::array<float, 4> tangent{};
  std::array<float, 2> uv{}; ///< Texture coordinates, in texture repeats.

  friend constexpr bool operator==(const MeshVertex&, const MeshVertex&) = default;
};

/// One draw call: the triangles of one texture and lightmap page in one chunk. It is never empty.
struct MeshBatch {
  /// In a level, an index into Level::textures(). From build_mesh(), the input's `texture` number.
  std::uint32_t texture = 0;
  std::uint32_t chunk = 0;            ///< Index into Mesh::chunks.
  std::vector<MeshVertex> vertices{}; ///< The vertex buffer.
  /// The index buffer: three indices into `vertices` for each triangle, in Space::winding order.
  std::vector<std::uint32_t> indices{};
  /// For each triangle, the `source` number of its face or patch. In a level, pass it to
  /// Level::source_of().
  std::vector<std::uint32_t> sources{};
  Bounds bounds{}; ///< The bounding box of the batch's vertices.
  /// For each vertex, its coordinates on the lightmap page, from 0 to 1. V runs in the same
  /// direction as in MeshVertex::uv. Empty without LevelOptions::lightmap_uvs or build_atlas(), and
  /// always empty for a level's sky.
  std::vector<std::array<float, 2>> lightmap_uvs{};
  std::uint32_t lightmap_page = 0; ///< An index into Atlas::pages, if there are `lightmap_uvs`.

  friend bool operator==(const MeshBatch&, const MeshBatch&) = default;
};

/// Batches that lie near one another, to be culled together.
struct MeshChunk {
  std::uint32_t first_batch = 0; ///< The index in Mesh::batches of the chunk's first batch.
  std::uint32_t batch_count = 0; ///< The number of consecutive batches in the chunk.
  /// The bounding box of the chunk's batches. Triangles are not cut, so the boxes of neighbouring
  /// chunks may overlap.
  Bounds bounds{};

  friend constexpr bool operator==(const MeshChunk&, const MeshChunk&) = default;
};

/// The triangles of one model, as buffers that are ready to upload. A mesh owns its memory, and is
/// in the output Space.
struct Mesh {
  std::vector<MeshBatch> batches{}; ///< Sorted by chunk, then texture, then lightmap page.
  /// Groups of batches for culling. Without a chunk size there is one chunk, and an empty mesh has
  /// none.
  std::vector<MeshChunk> chunks{};
  Bounds bounds{}; ///< The bounding box of all batches. Empty for an empty mesh.

  friend bool operator==(const Mesh&, const Mesh&) = default;
};

} // namespace quakemap
