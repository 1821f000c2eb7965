#pragma once

#include <quakemap/core/result.hpp>
#include <quakemap/level/detail/classifier.hpp>
#include <quakemap/level/detail/group_tree.hpp>
#include <quakemap/level/detail/light_reader.hpp>
#include <quakemap/level/detail/lightmap_uvs.hpp>
#include <quakemap/level/detail/links.hpp>
#include <quakemap/level/detail/model_builder.hpp>
#include <quakemap/level/detail/placement.hpp>
#include <quakemap/level/detail/tags.hpp>

#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// Decides which of a map's entities are in the game, and whose model each brush belongs to.
class LevelBuilder {
public:
  LevelBuilder(const Map& map, const LevelOptions& options)
      : map_(map), options_(options),
        store_(std::make_shared<LevelStore>(LevelStore{map, options.space})), reporter_(map),
        placer_(map, reporter_), tree_(map, options.keep_omitted_layers, reporter_),
        classifier_(map.game(), options, tree_, store_->textures),
        models_(*store_, options, classifier_, reporter_), world_(map.find("worldspawn")),
        smoothing_{options.smoothing_angle} {
    if (world_) smoothing_ = read_smoothing(*world_, smoothing_, reporter_);
  }

  Result<Level> build() {
    std::vector<Entity> world_parts;
    std::vector<Entity> spawned;
    for (const Entity entity : map_.entities()) {
      const bool in_world = joins_world(entity);
      if (in_world && !tree_.omitted(entity)) world_parts.push_back(entity);
      // Omitting the default layer takes worldspawn's brushes, and leaves its keys.
      if (is_world(entity) || (!in_world && !tree_.omitted(entity))) spawned.push_back(entity);
    }
    for (const Entity entity : spawned) {
      if (is_world(entity)) {
        spawn_world(world_parts);
      } else {
        spawn(entity);
      }
    }
    if (options_.lightmap_uvs && !reporter_.failed()) {
      add_lightmap_uvs(*store_, options_.atlas, reporter_);
    }
    store_->groups = tree_.groups();
    store_->tags = tag_faces(map_, classifier_);
    resolve_links(*store_, classifier_, reporter_);
    read_lights(*store_, classifier_, reporter_);
    if (reporter_.failed()) return {std::nullopt, reporter_.take()};
    return {Level(std::move(store_)), reporter_.take()};
  }

private:
  [[nodiscard]] bool is_world(Entity entity) const {
    return world_ && entity.index() == world_->index();
  }

  bool joins_world(Entity entity) {
    if (!world_) return false;
    if (entity.classname() == "worldspawn") return true;
    // One that is turned needs a pose, and so a model of its own.
    return classifier_.class_of(entity).merged && !is_turned(map_, entity);
  }

  void spawn_world(const std::vector<Entity>& parts) {
    for (const Entity part : parts) {
      const Smoothing own =
          is_world(part) ? smoothing_ : read_smoothing(part, smoothing_, reporter_);
      models_.add(part, own, true);
    }
    placer_.check_precision(*world_, models_.bounds(), {});
    const std::size_t index = store_->entities.size();
    store_->entities.push_back(
        {*world_, {}, store_->space.direction({1, 0, 0}), store_->models.size()});
    store_->models.push_back(models_.finish(index, {}));
  }

  void spawn(Entity source) {
    const Placement keys = placer_.read(source);
    LevelEntity entity{.source = source,
                       .direction = store_->space.direction(keys.direction),
                       .group = tree_.group_of(source)};
    const bool has_parts = !source.brushes().empty() || !source.patches().empty();
    if (has_parts) models_.add(source, read_smoothing(source, smoothing_, reporter_), false);
    const auto [pivot, pose] =
        placer_.place(source, keys, models_.bounds(), models_.origin_brushes());
    if (has_parts) {
      const bool has_model = !models_.bounds().empty();
      Model model = models_.finish(store_->entities.size(), pivot);
      if (has_model) {
        entity.model = store_->models.size();
        store_->models.push_back(std::move(model));
      }
    }
    entity.pose = pose_in(store_->space, pose);
    store_->entities.push_back(entity);
  }

  const Map& map_;
  const LevelOptions& options_;
  std::shared_ptr<LevelStore> store_;
  LevelReporter reporter_;
  Placer placer_;
  GroupTree tree_;
  Classifier classifier_;
  ModelBuilder models_;
  std::optional<Entity> world_;
  Smoothing smoothing_;
};

} // namespace quakemap::detail
