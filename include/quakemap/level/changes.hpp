#pragma once

#include <cstddef>
#include <vector>

namespace quakemap {

/// One entity's or model's place in the earlier level and in the later.
struct Match {
  std::size_t before = 0;
  std::size_t after = 0;

  friend constexpr bool operator==(const Match&, const Match&) = default;
};

/// Each item of either level is in exactly one list.
struct Changes {
  std::vector<Match> kept{};          ///< The same, though perhaps at another place.
  std::vector<Match> changed{};       ///< Recognised, and edited.
  std::vector<std::size_t> added{};   ///< Places in the later level.
  std::vector<std::size_t> removed{}; ///< Places in the earlier level.

  /// Whether all was kept.
  [[nodiscard]] bool empty() const { return changed.empty() && added.empty() && removed.empty(); }
};

struct LevelChanges {
  /// One is kept if its pose, model and properties are, TrenchBroom's `_tb_` keys and lightmap UVs
  /// aside.
  Changes entities{};
  /// One is kept if its triangles, lightmap UVs and hulls about its pivot are, so also if it only
  /// moved. What was uploaded for it stays good, but texture numbers, sources and hulls' entities
  /// may have shifted. With LevelOptions::visibility the world is kept only in the same order, so
  /// that a new View's ranges fit what was uploaded.
  Changes models{};
  /// For each model of the later level, how its Mesh::chunks differ from those of the earlier model
  /// that `models` pairs it with. A chunk is kept if its triangles and their lightmap UVs are, and
  /// what was uploaded for it stays good, though its batches may come in another order. One that is
  /// changed is the same cube of the grid. Set LevelOptions::chunk_size to have more than one.
  std::vector<Changes> chunks{};
};

} // namespace quakemap
