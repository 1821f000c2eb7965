#pragma once

// What sealing and visibility answer with. Points and boxes are in the level's output space.

#include <quakemap/core/bounds.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace quakemap {

/// Whether a level's brushes keep its entities from the void.
enum class SealStatus : std::uint8_t {
  not_tried = 0,  ///< The level was built without LevelOptions::seal.
  sealed = 1,     ///< They do, and the outside is removed.
  leaking = 2,    ///< An entity can reach the void. The level is whole.
  unoccupied = 3, ///< No entity stands in empty space, so there is no inside. The level is whole.
  refused = 4,    ///< The level passes LevelOptions::max_cells. It is whole.
};

/// Where a point is.
enum class Region : std::uint8_t {
  unknown = 0, ///< Sealing was not tried, or was refused.
  inside = 1,  ///< In closed space that an entity stands in. Detail and liquids count as space.
  outside = 2, ///< In the void, in space that leaks to it, or in a closed pocket with no entity.
  solid = 3,   ///< In a brush that seals.
};

/// A way from an entity to the void.
struct Leak {
  std::size_t entity = 0; ///< An index into Level::entities().
  /// From the entity to beyond the bounds of the sealing brushes, through none of them.
  std::vector<Vec3> trail{};
  /// The brushes round the gap, the nearest first, as indices into Map::brushes(). If no walls
  /// ring the trail, it has the one brush nearest to the entity, if any seals.
  std::vector<std::size_t> brushes{};

  friend bool operator==(const Leak&, const Leak&) = default;
};

/// Something that blocks sight while the game says that it is closed: a brush entity that fills an
/// opening where the map puts it, or an area portal brush.
struct Door {
  /// The index in Level::models() of the brush entity. An area portal has none.
  std::optional<std::size_t> model{};
  std::size_t map_entity = 0; ///< An index into Map::entities(), which may be worldspawn's.
  Bounds bounds{};

  friend bool operator==(const Door&, const Door&) = default;
};

/// Triangles of the world's mesh that lie together in one batch, as one draw call takes them.
struct DrawRange {
  std::uint32_t batch = 0;       ///< An index into Mesh::batches.
  std::uint32_t first_index = 0; ///< An index into MeshBatch::indices.
  std::uint32_t index_count = 0; ///< Three for each triangle.

  friend constexpr bool operator==(const DrawRange&, const DrawRange&) = default;
};

} // namespace quakemap
