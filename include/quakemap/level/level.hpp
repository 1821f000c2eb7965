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

/// A built map: the entities, models, textures and lights that a game uses. A level is immutable,
/// so reading it is thread-safe. Copies are cheap and share their data, and every span, view and
/// pointer that a level returns is valid until its last copy is destroyed.
class Level {
public:
  /// For the library's use. Levels come from build_level().
  explicit Level(std::shared_ptr<const detail::LevelStore> store) : store_(std::move(store)) {}

  /// Returns the map that the level was built from.
  [[nodiscard]] const Map& map() const { return store_->map; }
  /// Returns the output space, as set in LevelOptions::space.
  [[nodiscard]] const Space& space() const { return store_->space; }

  /// Returns the entities in file order, except those that are omitted or merged into the world.
  [[nodiscard]] std::span<const LevelEntity> entities() const { return store_->entities; }
  /// Returns the models, in the order of their entities. Worldspawn always has a model, which may
  /// be empty.
  [[nodiscard]] std::span<const Model> models() const { return store_->models; }
  /// Returns the textures of drawn faces and patches. Empty if LevelOptions::meshes is off.
  [[nodiscard]] std::span<const LevelTexture> textures() const { return store_->textures; }
  /// Returns the lights of light entities, and the sun, sky and ambient light that worldspawn or a
  /// SurfaceRule defines.
  [[nodiscard]] std::span<const Light> lights() const { return store_->lights; }
  /// Returns TrenchBroom's layers and groups in file order, except those that are omitted.
  [[nodiscard]] std::span<const Group> groups() const { return store_->groups; }
  /// Returns the lightmap atlas that all models share. Empty without LevelOptions::lightmap_uvs.
  [[nodiscard]] const Atlas& atlas() const { return store_->atlas; }
  /// Returns the results of LevelOptions::seal and LevelOptions::visibility. A View is made from
  /// them.
  [[nodiscard]] Cells cells() const { return Cells(store_->cells); }

  /// Returns the first entity with this classname, such as "worldspawn", or null.
  [[nodiscard]] const LevelEntity* find(std::string_view classname) const {
    for (const LevelEntity& entity : entities()) {
      if (entity.source.classname() == classname) return &entity;
    }
    return nullptr;
  }

  /// Returns the indices in entities() of all entities that a link to `name` can target, in file
  /// order. Names are case-sensitive only in Quake, Hexen II and Half-Life.
  [[nodiscard]] std::span<const std::size_t> find_named(std::string_view name) const {
    return store_->names.find(name);
  }

  /// Returns the player's spawn point, or null. This is the first `info_player_start`, else the
  /// first `info_player_deathmatch`, else any other `info_player_` entity except the intermission
  /// camera.
  [[nodiscard]] const LevelEntity* player_start() const {
    if (const LevelEntity* start = find("info_player_start")) return start;
    if (const LevelEntity* start = find("info_player_deathmatch")) return start;
    for (const LevelEntity& entity : entities()) {
      const std::string_view name = entity.source.classname();
      if (name.starts_with("info_player_") && name != "info_player_intermission") return &entity;
    }
    return nullptr;
  }

  /// Returns each model's collider at its pose in the map, to pass as `world` to trace_ray(),
  /// trace_box() and slide_box(). They are in the order of models(), so Hit::model is an index into
  /// models(). Keep the vector, and change a pose to move a door, or set a collider to null to
  /// remove it. The colliders point into the level.
  [[nodiscard]] std::vector<PosedCollider> colliders() const& {
    std::vector<PosedCollider> posed;
    posed.reserve(models().size());
    for (const Model& model : models()) {
      posed.push_back({&model.collider, entities()[model.entity].pose});
    }
    return posed;
  }

  /// Deleted, because the colliders would point into a temporary level.
  void colliders() const&& = delete;

  /// Returns the face or patch that a source number stands for. `source` must come from one of this
  /// level's MeshBatch::sources or from LevelTexture::source.
  [[nodiscard]] TriangleSource source_of(std::uint32_t source) const {
    return store_->source_of(source);
  }

  /// Returns the face or patch that a trace against this level's models hit, with its own contents,
  /// tag, texture and UV. Returns nothing for a hit on a collider from make_collider(). The call
  /// does not allocate.
  [[nodiscard]] std::optional<HitSurface> surface_of(const Hit& hit) const {
    return detail::surface_of(*store_, hit);
  }

  /// Returns the SurfaceRule::tag of a face or patch of this level's map, or an empty string.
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
