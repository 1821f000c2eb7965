#pragma once

#include <quakemap/cells/cells.hpp>
#include <quakemap/collision/hit.hpp>
#include <quakemap/level/detail/level_store.hpp>
#include <quakemap/level/detail/surface_lookup.hpp>
#include <quakemap/level/entity.hpp>
#include <quakemap/level/group.hpp>
#include <quakemap/level/hit_surface.hpp>
#include <quakemap/level/light.hpp>
#include <quakemap/level/model.hpp>
#include <quakemap/map/map.hpp>
#include <quakemap/mesh/space.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap {

/// What the game sees of a map. It never changes, so any number of threads may read it. Copies are
/// cheap and share their data, and all that it hands out is valid until the last copy is gone.
class Level {
public:
  /// For the library's use. Levels come from build_level().
  explicit Level(std::shared_ptr<const detail::LevelStore> store) : store_(std::move(store)) {}

  [[nodiscard]] const Map& map() const { return store_->map; }
  [[nodiscard]] const Space& space() const { return store_->space; }

  /// In file order, without those that are omitted or merged into the world.
  [[nodiscard]] std::span<const LevelEntity> entities() const { return store_->entities; }
  /// In the order of their entities. Worldspawn always has one, which may be empty.
  [[nodiscard]] std::span<const Model> models() const { return store_->models; }
  /// Those of drawn faces and patches. There are none if meshes are switched off.
  [[nodiscard]] std::span<const LevelTexture> textures() const { return store_->textures; }
  [[nodiscard]] std::span<const Light> lights() const { return store_->lights; }
  /// TrenchBroom's layers and groups, in file order, without those that are omitted.
  [[nodiscard]] std::span<const Group> groups() const { return store_->groups; }
  /// The lightmap pages that all models share. Empty without LevelOptions::lightmap_uvs.
  [[nodiscard]] const Atlas& atlas() const { return store_->atlas; }
  /// What LevelOptions::seal and LevelOptions::visibility have found. A View is made from it.
  [[nodiscard]] Cells cells() const { return Cells(store_->cells); }

  /// The first entity with this classname, such as "worldspawn", or null.
  [[nodiscard]] const LevelEntity* find(std::string_view classname) const {
    for (const LevelEntity& entity : entities()) {
      if (entity.source.classname() == classname) return &entity;
    }
    return nullptr;
  }

  /// The indices in entities(), in file order, of all that a link to `name` can lead to. Case
  /// counts only in Quake, Hexen II and Half-Life.
  [[nodiscard]] std::span<const std::size_t> find_named(std::string_view name) const {
    return store_->names.find(name);
  }

  /// The first `info_player_start`, else `info_player_deathmatch`, else any other `info_player_`
  /// but the intermission camera, or null.
  [[nodiscard]] const LevelEntity* player_start() const {
    if (const LevelEntity* start = find("info_player_start")) return start;
    if (const LevelEntity* start = find("info_player_deathmatch")) return start;
    for (const LevelEntity& entity : entities()) {
      const std::string_view name = entity.source.classname();
      if (name.starts_with("info_player_") && name != "info_player_intermission") return &entity;
    }
    return nullptr;
  }

  /// Every model where the map puts it, in the order of models(): the `world` for trace_ray(),
  /// trace_box() and slide_box(). Keep the vector, and change a pose to move a door, or set a
  /// collider to null to remove it. Hit::model is then a place in models().
  [[nodiscard]] std::vector<PosedCollider> colliders() const& {
    std::vector<PosedCollider> posed;
    posed.reserve(models().size());
    for (const Model& model : models()) {
      posed.push_back({&model.collider, entities()[model.entity].pose});
    }
    return posed;
  }

  /// They would point into a level that is gone.
  void colliders() const&& = delete;

  /// `source` must be from one of this level's MeshBatch::sources or textures().
  [[nodiscard]] TriangleSource source_of(std::uint32_t source) const {
    return store_->source_of(source);
  }

  /// The face or patch that a trace of this level's models met: its own contents, tag, texture and
  /// UV. Nothing for a hit on what make_collider() made. It does not allocate.
  [[nodiscard]] std::optional<HitSurface> surface_of(const Hit& hit) const {
    return detail::surface_of(*store_, hit);
  }

  /// The SurfaceRule::tag of a face or patch of this level's map, or empty.
  [[nodiscard]] std::string_view tag_of(const TriangleSource& source) const {
    const Entity owner = source.entity;
    if (source.face)
      return store_->tags.find(owner.index(), source.brush->index(), source.face->index());
    return store_->tags.find(owner.index(), owner.brushes().size() + source.patch->index(), 0);
  }

private:
  friend const detail::LevelStore& store_of(const Level& level) { return *level.store_; }

  std::shared_ptr<const detail::LevelStore> store_;
};

} // namespace quakemap
