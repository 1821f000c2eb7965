#pragma once

#include <quakemap/cells/detail/cell_store.hpp>
#include <quakemap/geometry/surface.hpp>
#include <quakemap/level/detail/lighting.hpp>
#include <quakemap/level/detail/name_index.hpp>
#include <quakemap/level/detail/tag_table.hpp>
#include <quakemap/level/entity.hpp>
#include <quakemap/level/group.hpp>
#include <quakemap/level/light.hpp>
#include <quakemap/level/model.hpp>
#include <quakemap/map/map.hpp>
#include <quakemap/mesh/atlas.hpp>
#include <quakemap/mesh/space.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

namespace quakemap::detail {

struct LevelTables;

/// What the rules make of one face or patch.
struct SourceMeaning {
  Contents contents = Contents::none;
  std::uint32_t texture = no_index; ///< In `textures`, if it is drawn and meshes are on.
};

struct LevelStore {
  Map map;
  Space space;
  std::vector<LevelEntity> entities{};
  std::vector<Model> models{};
  std::vector<LevelTexture> textures{};
  Lighting lighting{};
  std::vector<Light> lights{};
  std::vector<Group> groups{};
  std::vector<Link> links{};
  NameIndex names{};
  /// Source numbers count the map's faces and then its patches. This has the number of each brush's
  /// first face, and at the end the number of the first patch.
  std::vector<std::uint32_t> first_sources{};
  std::vector<SourceMeaning> meanings{}; ///< For each source.
  std::vector<Surface> surfaces{}; ///< For each of the map's patches. Empty if it is left out.
  std::vector<Vec3> pivots{};      ///< For each model, in map space.
  /// For each chunk of each model, a number for its cube of the grid.
  std::vector<std::vector<std::uint64_t>> chunk_cells{};
  std::shared_ptr<const LevelTables> tables{}; ///< What the next rebuild needs, or null.
  TagTable tags{};
  Atlas atlas{};
  std::shared_ptr<const CellStore> cells{};

  [[nodiscard]] TriangleSource source_of(std::uint32_t source) const {
    if (source >= first_sources.back()) {
      const Patch patch = map.patches()[source - first_sources.back()];
      return {map.entities()[patch.entity_index()], {}, {}, patch, patch.line()};
    }
    const auto first = std::upper_bound(first_sources.begin(), first_sources.end(), source) - 1;
    const Brush brush = map.brushes()[static_cast<std::size_t>(first - first_sources.begin())];
    const Face face = brush.faces()[source - *first];
    return {map.entities()[brush.entity_index()], brush, face, {}, face.line()};
  }
};

} // namespace quakemap::detail
