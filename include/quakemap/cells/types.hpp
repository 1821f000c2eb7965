#pragma once

// The result types of sealing and visibility. Points and boxes are in the level's output space.

#include <quakemap/core/bounds.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace quakemap {

/// The result of the leak test: whether a level's brushes seal its entities off from the void.
enum class SealStatus : std::uint8_t {
  not_tried = 0, ///< The level was built without LevelOptions::seal.
  sealed = 1,    ///< No entity can reach the void. Outside faces are removed.
  leaking = 2,   ///< An entity can reach the void: see Cells::leak(). No faces are removed.
  /// No entity stands in empty space, so the level has no inside. No faces are removed.
  unoccupied = 3,
  refused = 4, ///< Sealing exceeded a limit, such as LevelOptions::max_cells. No faces are removed.
};

/// The kind of space that a point is in, as Cells::region_of() returns it.
enum class Region : std::uint8_t {
  unknown = 0, ///< Sealing was not tried or exceeded a limit, or the point is not finite.
  /// In enclosed space that holds an entity. Detail brushes and liquids count as empty space.
  inside = 1,
  outside = 2, ///< In the void, in space that leaks to it, or in a closed pocket with no entity.
  solid = 3,   ///< In a brush that seals.
};

/// A leak: a path from an entity to the void, through a gap in the level's walls.
struct Leak {
  std::size_t entity = 0; ///< The index in Level::entities() of the entity where the path starts.
  /// The points of the path, in output space. It runs from the entity to beyond the bounds of the
  /// sealing brushes, and passes through none of them.
  std::vector<Vec3> trail{};
  /// The brushes around the gap, nearest first, as indices into Map::brushes(). If walls surround
  /// the trail nowhere, this holds only the sealing brush nearest to the entity, or is empty if no
  /// brush seals.
  std::vector<std::size_t> brushes{};

  friend bool operator==(const Leak&, const Leak&) = default;
};

/// A door or area portal, which blocks visibility while View::set_closed() marks it as closed. It
/// is either a brush entity that fills an opening at its position in the map, or an area portal
/// brush.
struct Door {
  /// The index in Level::models() of the brush entity. Empty for an area portal.
  std::optional<std::size_t> model{};
  /// The index in Map::entities() of the entity that owns the brushes, which may be worldspawn.
  std::size_t map_entity = 0;
  Bounds bounds{}; ///< The bounding box of the closed door, in output space.

  friend bool operator==(const Door&, const Door&) = default;
};

/// A run of consecutive triangles in one batch of the world's mesh, for one draw call.
struct DrawRange {
  std::uint32_t batch = 0;       ///< An index into Mesh::batches.
  std::uint32_t first_index = 0; ///< The offset in MeshBatch::indices at which the range starts.
  std::uint32_t index_count = 0; ///< The number of indices, three for each triangle.

  friend constexpr bool operator==(const DrawRange&, const DrawRange&) = default;
};

} // namespace quakemap
