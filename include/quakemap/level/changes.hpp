#pragma once

#include <cstddef>
#include <vector>

namespace quakemap {

/// The indices of the same entity, model or chunk in the earlier and the later level.
struct Match {
  std::size_t before = 0; ///< The index in the earlier level.
  std::size_t after = 0;  ///< The index in the later level.

  friend constexpr bool operator==(const Match&, const Match&) = default;
};

/// How the entities, models or chunks of two levels differ. Each item of either level is in exactly
/// one list.
struct Changes {
  std::vector<Match> kept{};          ///< Items that are unchanged, though their index may differ.
  std::vector<Match> changed{};       ///< Items that are in both levels, but were edited.
  std::vector<std::size_t> added{};   ///< The indices of new items, in the later level.
  std::vector<std::size_t> removed{}; ///< The indices of deleted items, in the earlier level.

  /// Returns whether nothing was changed, added or removed.
  [[nodiscard]] bool empty() const { return changed.empty() && added.empty() && removed.empty(); }
};

/// The result of compare_levels(): what a hot reload must respawn or upload again.
struct LevelChanges {
  /// The changes to Level::entities(). An entity is kept if its pose, model and properties are
  /// unchanged, ignoring TrenchBroom's `_tb_` keys and lightmap UVs.
  Changes entities{};
  /// The changes to Level::models(). A model is kept if its triangles, lightmap UVs and hulls are
  /// unchanged relative to its pivot, so a model that only moved is kept. Buffers uploaded for a
  /// kept model stay valid, but its texture indices, sources and hulls' entity indices may have
  /// shifted. With LevelOptions::visibility the world is kept only if its triangles are also in the
  /// same order, so that a new View's ranges match the uploaded buffers.
  Changes models{};
  /// For each model of the later level, how its Mesh::chunks differ from those of the earlier model
  /// that `models` pairs it with. A chunk is kept if its triangles and their lightmap UVs are
  /// unchanged. Buffers uploaded for a kept chunk stay valid, though its batches may be in another
  /// order. A changed chunk is paired with the earlier chunk in the same cube of the grid. Set
  /// LevelOptions::chunk_size to have more than one chunk.
  std::vector<Changes> chunks{};
};

} // namespace quakemap
