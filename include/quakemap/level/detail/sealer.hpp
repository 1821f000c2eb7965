#pragma once

// The stages of a level's build that give it its cells.

#include <quakemap/cells/detail/clusters.hpp>
#include <quakemap/cells/detail/doors.hpp>
#include <quakemap/cells/detail/outside.hpp>
#include <quakemap/cells/detail/runs.hpp>
#include <quakemap/cells/detail/seal.hpp>
#include <quakemap/level/detail/leak_report.hpp>
#include <quakemap/level/options.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// Runs the stages in the order in which they are declared. Each does nothing unless it is asked
/// for.
class LevelSealer {
public:
  LevelSealer(LevelStore& store, const LevelOptions& options, LevelReporter& reporter)
      : store_(store), options_(options), reporter_(reporter) {
    cells_->space = options.space;
    store.cells = cells_;
  }

  /// Finds the verdict. `plan` still has its shapes. Returns what a rebuild can use as `earlier`.
  Partitions seal(const LevelPlan& plan, const Partitions& earlier) {
    for (const LevelEntity& entity : store_.entities) {
      if (entity.source.classname() == "worldspawn" && !world_) world_ = entity.model;
    }
    if (!options_.seal && !options_.visibility) return {};
    const Limits& limits = storage_of(store_.map).limits;
    EnclosurePlanner planner(store_, plan);
    if (world_) planner.add_walls(*world_);
    if (world_ && options_.visibility) planner.add_doors(*world_, limits);
    planner.enclosure.with_bounds = options_.visibility;
    planner.enclosure.max_cells = options_.max_cells;
    planner.enclosure.max_clipping_steps = limits.max_clipping_steps;

    const Occupants occupants(store_);
    Partitions partitions{std::move(planner.enclosure), {}, {}};
    sealing_ = detail::seal(partitions, earlier, occupants.points, limits, options_.parallel_for);
    if (sealing_.complex) label_regions();
    if (!sealing_.complex) {
      refuse();
    } else if (sealing_.leak) {
      cells_->seal = SealStatus::leaking;
      cells_->leak = LeakReport(store_, planner, *sealing_.complex, *sealing_.leak)
                         .report_leak(occupants.entities[sealing_.leak->occupant], reporter_);
    } else if (!sealing_.flood.sealed()) {
      cells_->seal = SealStatus::unoccupied;
      warn(make_warning(Code::no_occupant,
                        "no entity stands in empty space, so the level has no "
                        "inside and keeps its outside; put a player start in it"));
    } else {
      cells_->seal = SealStatus::sealed;
      if (sealing_.hairline) {
        LeakReport(store_, planner, *partitions.exact, *sealing_.hairline)
            .report_hairline(reporter_);
      }
      if (options_.visibility) cluster(planner.doors);
    }
    return partitions;
  }

  /// Trims the world's skins and patches. `looks` then points into this.
  void remove_outside(const ShapePlan& plan, Table<Skin>& skins, Looks& looks) {
    if (cells_->seal != SealStatus::sealed) return;
    const Inside inside(*sealing_.complex, sealing_.flood);
    const std::vector<std::uint32_t> drawn = indices_where(skins.size(), [&](std::uint32_t i) {
      return skins[i] && plan.brushes[i].model == *world_;
    });
    fill_table(skins, drawn, options_.parallel_for, [&] {
      return [&, trim = SkinTrimmer(inside)](std::uint32_t i, TableMemory& memory) mutable {
        return trim(skins[i], memory);
      };
    });
    const std::span<MeshPatch> patches = looks.patches_of_models[*world_].of(looks.patches);
    patch_indices_.resize(patches.size());
    run_tasks(options_.parallel_for, patches.size(), [&](std::size_t i) {
      patch_indices_[i] = shown_triangles(inside, patches[i]);
      patches[i].indices = patch_indices_[i];
    });
  }

  /// Orders the world's triangles for drawing by ranges. The meshes and the atlas are finished.
  void sort_triangles() {
    if (!world_) return;
    Mesh& mesh = store_.models[*world_].mesh;
    for (std::uint32_t i = 0; i < mesh.batches.size(); ++i) {
      cells_->batches.push_back({i, 0, count_of(mesh.batches[i].indices)});
    }
    if (cells_->graph.clusters.empty()) return;
    const std::vector<SortedBatch> sorted = sort_into_runs(*cells_, mesh, options_.parallel_for);
    for (const Chart& chart : store_.atlas.charts) {
      if (chart.mesh != *world_) continue;
      for (ChartTriangle& triangle :
           std::span(store_.atlas.triangles).subspan(chart.first_triangle, chart.triangle_count)) {
        triangle.triangle = sorted[triangle.batch].new_index(triangle.triangle);
      }
    }
  }

private:
  /// Reports a warning at worldspawn's location.
  void warn(Diagnostic diagnostic) {
    if (!world_) {
      reporter_.add(make_warning(diagnostic.code, std::move(diagnostic.message)));
      return;
    }
    const Entity world = store_.entities[store_.models[*world_].entity].source;
    reporter_.warn(diagnostic.code, std::move(diagnostic.message), world.index(),
                   world.source().location);
  }

  void refuse() {
    cells_->seal = SealStatus::refused;
    Diagnostic refusal =
        limit_error("the work of sealing this level", "max_cells", options_.max_cells);
    refusal.message += ", so it keeps its outside; make small brushes func_detail";
    warn(std::move(refusal));
  }

  void label_regions() {
    cells_->regions = sealing_.complex->tree.relabelled([this](std::uint32_t cell) {
      const Part part = sealing_.flood.parts[cell];
      if (part == Part::window) return CellTree::solid;
      return static_cast<std::uint32_t>(part == Part::room ? Region::inside : Region::outside);
    });
  }

  void cluster(const std::vector<Door>& candidates) {
    const std::vector<bool> fills =
        doors_that_fill(*sealing_.complex, sealing_.flood, candidates.size());
    std::vector<std::uint32_t> numbers(candidates.size(), no_index);
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      if (candidates[i].model && !fills[i]) continue;
      numbers[i] = count_of(cells_->doors);
      cells_->doors.push_back(candidates[i]);
    }
    cells_->graph = Clusterer(*sealing_.complex, sealing_.flood, numbers).build();
  }

  LevelStore& store_;
  const LevelOptions& options_;
  LevelReporter& reporter_;
  std::shared_ptr<CellStore> cells_ = std::make_shared<CellStore>();
  std::optional<std::size_t> world_; ///< The index of the world's model.
  Sealing sealing_;
  std::vector<std::vector<std::uint32_t>> patch_indices_;
};

} // namespace quakemap::detail
