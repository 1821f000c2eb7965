#pragma once

#include <quakemap/core/result.hpp>
#include <quakemap/level/detail/classifier.hpp>
#include <quakemap/level/detail/group_tree.hpp>
#include <quakemap/level/detail/light_reader.hpp>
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
      : map_(map), store_(std::make_shared<LevelStore>(LevelStore{map, options.space})),
        reporter_(map), tree_(map, options.keep_omitted_layers, reporter_),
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
    store_->groups = tree_.groups();
    store_->tags = tag_faces(map_, classifier_);
    resolve_links(*store_, classifier_, reporter_);
    for (std::size_t i = 0; i < spawned.size(); ++i) {
      LightReader(*store_, i, reporter_).read(classifier_.class_of(spawned[i]).light);
    }
    if (reporter_.failed()) return {std::nullopt, reporter_.take()};
    return {Level(std::move(store_)), reporter_.take()};
  }

private:
  [[nodiscard]] bool is_world(Entity entity) const {
    return world_ && entity.index() == world_->index();
  }

  /// Only id Tech 4 stores an entity's brushes unturned.
  [[nodiscard]] bool stores_unturned() const {
    return map_.header().version != 0 || map_.dialect() == Dialect::doom3;
  }

  bool joins_world(Entity entity) {
    if (!world_) return false;
    if (entity.classname() == "worldspawn") return true;
    // One that is turned needs a pose, and so a model of its own.
    return classifier_.class_of(entity).merged &&
           !(stores_unturned() && (entity.value("rotation") || entity.value("angle")));
  }

  void spawn_world(const std::vector<Entity>& parts) {
    for (const Entity part : parts) {
      const Smoothing own =
          is_world(part) ? smoothing_ : read_smoothing(part, smoothing_, reporter_);
      models_.add(part, own, true);
    }
    const std::size_t index = store_->entities.size();
    store_->entities.push_back(
        {*world_, {}, store_->space.direction({1, 0, 0}), store_->models.size()});
    store_->models.push_back(models_.finish(index, {}));
  }

  void spawn(Entity source) {
    const Placement placement = read_placement(source, map_.dialect(), reporter_);
    const Vec3 origin = placement.origin.value_or(Vec3{});
    LevelEntity entity{.source = source,
                       .direction = store_->space.direction(placement.facing.x_axis),
                       .group = tree_.group_of(source)};
    Pose pose = placement.facing;
    pose.origin = origin;
    if (!source.brushes().empty() || !source.patches().empty()) {
      models_.add(source, read_smoothing(source, smoothing_, reporter_), false);
      const bool has_model = !models_.bounds().empty();
      Vec3 pivot = has_model && !placement.origin ? models_.bounds().center() : origin;
      if (!models_.origin_brushes().empty()) pivot = models_.origin_brushes().center();
      const bool turned = stores_unturned() && placement.turns_brushes;
      if (has_model && !turned) pose = {};
      pose.origin = turned ? pose.to_world(pivot - origin) : pivot;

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
  std::shared_ptr<LevelStore> store_;
  LevelReporter reporter_;
  GroupTree tree_;
  Classifier classifier_;
  ModelBuilder models_;
  std::optional<Entity> world_;
  Smoothing smoothing_;
};

} // namespace quakemap::detail
