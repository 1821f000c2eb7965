#pragma once

// The plan stage: which of a map's entities are in the game, and what each brush is.

#include <quakemap/level/detail/classifier.hpp>
#include <quakemap/level/detail/group_tree.hpp>
#include <quakemap/level/detail/light_reader.hpp>
#include <quakemap/level/detail/links.hpp>
#include <quakemap/level/detail/model_planner.hpp>
#include <quakemap/level/detail/placement.hpp>
#include <quakemap/level/detail/tags.hpp>

#include <optional>
#include <vector>

namespace quakemap::detail {

/// Fills in all of a level except its meshes and colliders, and returns the plan for those. It runs
/// on the calling thread, because the options' callbacks are promised to run there.
class LevelPlanner {
public:
  LevelPlanner(LevelStore& store, const SolvedBrushes& solved, const LevelOptions& options,
               LevelReporter& reporter)
      : map_(store.map), store_(store), reporter_(reporter), placer_(map_, reporter),
        tree_(map_, options.keep_omitted_layers, reporter),
        classifier_(map_.game(), options, tree_, store.textures),
        models_(store, solved, options, classifier_, reporter), world_(map_.find("worldspawn")),
        smoothing_{options.smoothing_angle}, local_links_(options.local_links) {
    if (world_) smoothing_ = read_smoothing(*world_, smoothing_, reporter_);
  }

  LevelPlan plan() {
    std::vector<Entity> world_parts;
    std::vector<Entity> spawned;
    for (const Entity entity : map_.entities()) {
      const bool in_world = joins_world(entity);
      if (in_world && !tree_.omitted(entity)) world_parts.push_back(entity);
      // Omitting the default layer removes worldspawn's brushes, but keeps its keys.
      if (is_world(entity) || (!in_world && !tree_.omitted(entity))) spawned.push_back(entity);
    }
    for (const Entity entity : spawned) {
      if (is_world(entity)) {
        spawn_world(world_parts);
      } else {
        spawn(entity);
      }
    }
    store_.groups = tree_.groups();
    store_.tags = tag_faces(map_, classifier_);
    resolve_links(store_, local_links_, classifier_, reporter_);
    read_lights(store_, classifier_, reporter_);
    return models_.take_plan();
  }

private:
  [[nodiscard]] bool is_world(Entity entity) const {
    return world_ && entity.index() == world_->index();
  }

  bool joins_world(Entity entity) {
    if (!world_) return false;
    if (entity.classname() == "worldspawn") return true;
    // A rotated entity needs a pose, and so a model of its own.
    return classifier_.class_of(entity).merged && !is_turned(map_, entity);
  }

  void spawn_world(const std::vector<Entity>& parts) {
    for (const Entity part : parts) {
      const Smoothing own =
          is_world(part) ? smoothing_ : read_smoothing(part, smoothing_, reporter_);
      models_.add(part, own, true);
    }
    placer_.check_precision(*world_, models_.bounds(), {});
    const std::size_t index = store_.entities.size();
    store_.entities.push_back(
        {*world_, {}, store_.space.direction({1, 0, 0}), store_.models.size()});
    models_.finish(index, {});
  }

  void spawn(Entity source) {
    const Placement keys = placer_.read(source);
    LevelEntity entity{.source = source,
                       .direction = store_.space.direction(keys.direction),
                       .group = tree_.group_of(source)};
    if (!source.brushes().empty() || !source.patches().empty()) {
      models_.add(source, read_smoothing(source, smoothing_, reporter_), false);
    }
    const auto [pivot, pose] =
        placer_.place(source, keys, models_.bounds(), models_.origin_brushes());
    if (models_.bounds().empty()) {
      models_.skip();
    } else {
      entity.model = store_.models.size();
      models_.finish(store_.entities.size(), pivot);
    }
    entity.pose = pose_in(store_.space, pose);
    store_.entities.push_back(entity);
  }

  const Map& map_;
  LevelStore& store_;
  LevelReporter& reporter_;
  Placer placer_;
  GroupTree tree_;
  Classifier classifier_;
  ModelPlanner models_;
  std::optional<Entity> world_;
  Smoothing smoothing_;
  bool local_links_;
};

} // namespace quakemap::detail
