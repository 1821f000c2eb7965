#pragma once

// The level pipeline. docs/architecture.md has its picture and its words.

#include <quakemap/core/result.hpp>
#include <quakemap/level/detail/hulls.hpp>
#include <quakemap/level/detail/level_planner.hpp>
#include <quakemap/level/detail/lightmap_uvs.hpp>
#include <quakemap/level/detail/same_meaning.hpp>
#include <quakemap/level/detail/sealer.hpp>
#include <quakemap/level/level.hpp>
#include <quakemap/mesh/detail/batcher.hpp>
#include <quakemap/mesh/detail/shaper.hpp>

#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// What a rebuild can use again. It refers to its level's map.
struct LevelTables {
  bool keep_hidden = false;
  SolvedBrushes solved{}; ///< For each of the map's brushes.
  ShapeTables shapes{};
  Partitions partitions{};
};

inline UvMap in_repeats(const UvMap& map, const LevelTexture& texture) {
  if (map.unit == UvUnit::repeats) return map;
  const Vec2 texel{1.0 / texture.width, 1.0 / texture.height};
  return {map.u_axis * texel.x,
          map.v_axis * texel.y,
          {map.offset.x * texel.x, map.offset.y * texel.y},
          UvUnit::repeats};
}

/// Runs the stages, which are public so that each can be timed.
class LevelBuilder {
public:
  /// With a `previous` level, its tables are used where they hold, and the new ones are kept.
  LevelBuilder(const Map& map, const LevelOptions& options, const Level* previous)
      : options_(options), mesh_options_{options.space, options.keep_hidden, options.chunk_size,
                                         storage_of(map).limits},
        keeps_tables_(previous != nullptr), earlier_(usable_tables(previous)),
        store_(std::make_shared<LevelStore>(LevelStore{map, options.space})), reporter_(map) {}

  Result<Level> build() {
    solve();
    plan();
    if (!reporter_.failed()) seal();
    if (!reporter_.failed()) merge_and_make_hulls();
    if (options_.meshes && !reporter_.failed() && carve() && stitch()) {
      remove_outside();
      if (smooth()) {
        join();
        dress();
        emit();
      }
    }
    if (options_.lightmap_uvs && !reporter_.failed()) {
      add_lightmap_uvs(*store_, options_.atlas, reporter_);
    }
    if (reporter_.failed()) return {std::nullopt, reporter_.take()};
    sealer_.sort_triangles();
    if (keeps_tables_) store_->tables = std::make_shared<const LevelTables>(std::move(tables_));
    return {Level(std::move(store_)), reporter_.take()};
  }

  void solve() {
    std::vector<std::span<const Plane>> planes;
    planes.reserve(store_->map.brushes().size());
    for (const Brush brush : store_->map.brushes()) planes.push_back(brush.planes());
    tables_.keep_hidden = options_.keep_hidden;
    tables_.solved =
        solve_brushes(planes, earlier_.solved, mesh_options_.limits, options_.parallel_for);
  }

  void plan() {
    plan_ = LevelPlanner(*store_, tables_.solved, options_, reporter_).plan();
    plan_.looks.uv_of = [this](std::uint32_t brush, std::uint32_t face) {
      const Slice faces = tables_.shapes.plan.brushes[brush].faces;
      return in_repeats(plan_.brushes[brush].source.faces()[face].uv_map(),
                        store_->textures[plan_.looks.faces[faces.first + face].texture]);
    };
  }

  void seal() { tables_.partitions = sealer_.seal(plan_, earlier_.partitions); }

  /// Neither stage can use many threads, so the two run in parallel.
  void merge_and_make_hulls() {
    const std::vector<ShapePlan::Model> models = plan_.shapes.models;
    std::vector<HullStoreBuilder> hulls;
    const auto make_hulls = [&](std::size_t step) {
      for (std::size_t i = 0; options_.collision && i < models.size(); ++i) {
        if (step == 0) {
          hulls.push_back(
              gather_hulls(plan_, models[i], plan_.patches_of_models[i], options_.space));
        } else if (!store_->models[i].bounds.empty()) {
          store_->models[i].collider = hulls[i].build();
        }
      }
    };
    if (options_.meshes) {
      tables_.shapes.plan = std::move(plan_.shapes);
      shaper_.merge(make_hulls);
    } else {
      make_hulls(0);
      make_hulls(1);
    }
  }

  bool carve() { return shaper_.carve() || refuse(); }

  bool stitch() {
    if (!shaper_.stitch()) return refuse();
    // Nothing later reads these, and the meshes can have their memory.
    if (!keeps_tables_) tables_.shapes.outlines = {};
    return true;
  }

  void remove_outside() {
    sealer_.remove_outside(tables_.shapes.plan, tables_.shapes.skins, plan_.looks);
  }

  bool smooth() { return shaper_.smooth() || refuse(); }

  void join() {
    if (!options_.merge_faces) return;
    merge_faces(tables_.shapes.plan, plan_.looks, same_meaning_in(*store_, plan_), options_.space,
                options_.parallel_for, tables_.shapes.skins);
  }

  void dress() {
    if (!keeps_tables_) {
      tables_.solved = SolvedBrushes();
      shaper_.drop_solids();
    }
    shaper_.dress(plan_.looks);
  }

  void emit() {
    const ShapeTables& shapes = tables_.shapes;
    Batcher batcher({shapes.plan, shapes.skins, shapes.dresses, plan_.looks}, mesh_options_,
                    options_.parallel_for);
    std::vector<Mesh> meshes = batcher.build();
    store_->chunk_cells = batcher.take_chunk_cells();
    for (std::size_t i = 0; i < meshes.size(); ++i) store_->models[i].mesh = std::move(meshes[i]);
  }

private:
  [[nodiscard]] const LevelTables& usable_tables(const Level* previous) const {
    if (previous == nullptr || !store_of(*previous).tables) return no_tables_;
    const LevelTables& tables = *store_of(*previous).tables;
    const Limits& then = storage_of(previous->map()).limits;
    const Limits& now = mesh_options_.limits;
    const bool holds = tables.keep_hidden == options_.keep_hidden &&
                       then.max_brush_faces == now.max_brush_faces &&
                       then.max_coordinate == now.max_coordinate;
    return holds ? tables : no_tables_;
  }

  /// Reports the mesh stages' error. Always returns false.
  bool refuse() {
    Diagnostic error = shaper_.refusal();
    const Brush brush = plan_.brushes[*error.brush].source;
    error.entity = static_cast<std::uint32_t>(brush.entity_index());
    error.brush = static_cast<std::uint32_t>(brush.index());
    reporter_.add(located(std::move(error), store_->map.text(), brush.source().location));
    return false;
  }

  const LevelOptions& options_;
  MeshOptions mesh_options_;
  bool keeps_tables_;
  LevelTables no_tables_;
  const LevelTables& earlier_;
  std::shared_ptr<LevelStore> store_;
  LevelReporter reporter_;
  LevelTables tables_;
  LevelPlan plan_; ///< Its `shapes` move to tables_ when the mesh stages begin.
  LevelSealer sealer_{*store_, options_, reporter_};
  Shaper shaper_{tables_.shapes, earlier_.shapes, mesh_options_, options_.parallel_for};
};

} // namespace quakemap::detail
