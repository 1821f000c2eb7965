#pragma once

// The emit stage: skins and patches to each model's Mesh.

#include <quakemap/core/detail/sort.hpp>
#include <quakemap/mesh/detail/batch_writer.hpp>
#include <quakemap/mesh/detail/dresser.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// All that batches are made from. The tables run parallel to the plan's brushes.
struct BatchSources {
  const ShapePlan& plan;
  const Table<Skin>& skins;
  const Table<Dress>& dresses;
  const Looks& looks;
};

/// Sorts triangles into batches, and has each written.
class Batcher {
public:
  Batcher(BatchSources sources, const MeshOptions& options, const ParallelFor& parallel_for)
      : sources_(sources), options_(options), parallel_for_(parallel_for) {}

  /// One for each of the plan's models.
  std::vector<Mesh> build() {
    const std::vector<ShapePlan::Model>& models = sources_.plan.models;
    prepare_patches();
    std::vector<Mesh> meshes(models.size());
    for (std::uint32_t model = 0; model < models.size(); ++model) {
      list_runs(model);
      add_batches(meshes[model], chunk_cells_.emplace_back());
    }
    run_tasks(parallel_for_, jobs_.size(), [this](std::size_t index) {
      BatchWriter(options_.space.winding, *jobs_[index].batch).write(jobs_[index].runs.of(sorted_));
    });
    for (Mesh& mesh : meshes) {
      for (const MeshBatch& batch : mesh.batches) {
        mesh.chunks[batch.chunk].bounds.add(batch.bounds);
        mesh.bounds.add(batch.bounds);
      }
    }
    return meshes;
  }

  /// For each chunk of each mesh that build() returned, a number for its cube of the grid.
  std::vector<std::vector<std::uint64_t>> take_chunk_cells() { return std::move(chunk_cells_); }

private:
  struct KeyedRun {
    Run run;
    std::uint32_t texture;
    std::uint64_t cell;
  };

  struct Group {
    std::uint64_t cell;
    std::uint32_t texture;
    std::uint32_t runs; ///< The number of runs at first, and later the index for the next run.
  };

  struct Job {
    MeshBatch* batch;
    Slice runs;
  };

  struct DressedPatch {
    std::vector<MeshVertex> vertices;
    std::vector<Triangle> triangles;
    Array<KeyedRun> runs;
  };

  /// Packs a chunk's three coordinates into 21 bits each. Triangles further out share the last
  /// chunk.
  [[nodiscard]] std::uint64_t cell_of(Vec3 a, Vec3 b, Vec3 c) const {
    if (options_.chunk_size == 0) return 0;
    const Vec3 center = (a + b + c) / (3 * greater(options_.chunk_size, 1e-9));
    std::uint64_t cell = 0;
    for (const double part : {center.z, center.y, center.x}) {
      const double number = lesser(greater(std::floor(part) + 0x1p20, 0), 0x1p21 - 1);
      cell = cell << 21U | static_cast<std::uint64_t>(number);
    }
    return cell;
  }

  /// Adds the triangles of `all` that have an area as floats, in runs that each stay in one chunk.
  /// `point_at(index)` gives a vertex in map space.
  template <class PointAt>
  void add_runs(const Run& all, std::uint32_t texture, const PointAt& point_at,
                Array<KeyedRun>& runs) const {
    bool is_open = false;
    for (const Triangle& triangle : all.triangles) {
      const auto [a, b, c] = triangle;
      if (all.whole_count == 0 &&
          !has_area(all.vertices[a].position, all.vertices[b].position, all.vertices[c].position)) {
        is_open = false;
        continue;
      }
      const std::uint64_t cell = cell_of(point_at(a), point_at(b), point_at(c));
      if (!std::exchange(is_open, true) || runs.back().cell != cell) {
        runs.push_back({{all.vertices, {&triangle, std::size_t{0}}, all.source, 0}, texture, cell});
      }
      Run& run = runs.back().run;
      run.triangles = {run.triangles.data(), run.triangles.size() + 1};
      if (run.triangles.size() == all.triangles.size()) run = all;
    }
  }

  void prepare_patches() {
    const Looks& looks = sources_.looks;
    std::vector<Vec3> pivots(looks.patches.size());
    for (std::size_t model = 0; model < looks.patches_of_models.size(); ++model) {
      for (Vec3& pivot : looks.patches_of_models[model].of(pivots)) {
        pivot = sources_.plan.models[model].pivot;
      }
    }
    patches_.resize(looks.patches.size());
    run_tasks(parallel_for_, looks.patches.size(), [&](std::size_t index) {
      const MeshPatch& patch = looks.patches[index];
      DressedPatch& made = patches_[index];
      made.vertices = dress_patch(patch, {options_.space, pivots[index]});
      made.triangles.resize(patch.indices.size() / 3);
      for (std::size_t i = 0; i < made.triangles.size(); ++i)
        made.triangles[i] = triangle_of(patch, i);
      add_runs(
          {made.vertices.data(), made.triangles, patch.source, 0}, patch.texture,
          [&patch](std::uint32_t i) { return patch.vertices[i].position; }, made.runs);
    });
  }

  void list_runs(std::uint32_t model) {
    const Slice brushes = sources_.plan.models[model].brushes;
    runs_.clear();
    for (std::uint32_t brush = brushes.first; brush < brushes.last; ++brush) {
      if (!sources_.skins[brush]) continue;
      list_runs(*sources_.skins[brush], *sources_.dresses[brush],
                sources_.plan.brushes[brush].faces.of(sources_.looks.faces));
    }
    for (const DressedPatch& patch : sources_.looks.patches_of_models[model].of(patches_)) {
      for (const KeyedRun& run : patch.runs) runs_.push_back(run);
    }
  }

  void list_runs(const Skin& skin, const Dress& dress, std::span<const Looks::Face> faces) {
    for (const Skin::Sheet& sheet : skin.sheets) {
      const Looks::Face look = faces[sheet.face];
      const Run all{&dress.vertices[sheet.points.first], sheet.triangles.of(skin.triangles),
                    look.source, sheet.fat ? sheet.points.size() : 0};
      if (sheet.fat && options_.chunk_size == 0) {
        runs_.push_back({all, look.texture, 0});
      } else {
        add_runs(
            all, look.texture, [&](std::uint32_t i) { return skin.points[sheet.points.first + i]; },
            runs_);
      }
    }
  }

  /// Fills groups_ and group_of_ from runs_.
  void group_runs() {
    table_.reset(runs_.size());
    groups_.clear();
    group_of_.clear();
    for (const KeyedRun& run : runs_) {
      std::uint32_t& slot = table_.find(run.cell * 8191 + run.texture, [&](std::uint32_t group) {
        return groups_[group].cell == run.cell && groups_[group].texture == run.texture;
      });
      if (slot == no_index) {
        slot = count_of(groups_);
        groups_.push_back({run.cell, run.texture, 0});
      }
      ++groups_[slot].runs;
      group_of_.push_back(slot);
    }
  }

  /// Adds the mesh's chunks and empty batches, and lists a job for each batch.
  void add_batches(Mesh& mesh, std::vector<std::uint64_t>& cells) {
    group_runs();
    order_.resize(groups_.size());
    std::iota(order_.begin(), order_.end(), 0U);
    detail::sort(order_.begin(), order_.end(), [this](std::uint32_t a, std::uint32_t b) {
      return std::tie(groups_[a].cell, groups_[a].texture) <
             std::tie(groups_[b].cell, groups_[b].texture);
    });
    mesh.batches.resize(groups_.size());
    std::uint32_t next_run = count_of(sorted_);
    for (std::uint32_t i = 0; i < order_.size(); ++i) {
      Group& group = groups_[order_[i]];
      if (i == 0 || groups_[order_[i - 1]].cell != group.cell) {
        mesh.chunks.push_back({i});
        cells.push_back(group.cell);
      }
      ++mesh.chunks.back().batch_count;
      mesh.batches[i].texture = group.texture;
      mesh.batches[i].chunk = count_of(mesh.chunks) - 1;
      jobs_.push_back({&mesh.batches[i], {next_run, next_run + group.runs}});
      group.runs = std::exchange(next_run, next_run + group.runs);
    }
    sorted_.resize(next_run);
    for (std::size_t i = 0; i < runs_.size(); ++i)
      sorted_[groups_[group_of_[i]].runs++] = runs_[i].run;
  }

  BatchSources sources_;
  const MeshOptions& options_;
  const ParallelFor& parallel_for_;
  std::vector<DressedPatch> patches_;
  Array<KeyedRun> runs_; ///< Of the current model.
  IndexTable table_;
  Array<Group> groups_;
  Array<std::uint32_t> group_of_;
  Array<std::uint32_t> order_;
  Array<Run> sorted_; ///< Of all models, batch by batch.
  Array<Job> jobs_;
  std::vector<std::vector<std::uint64_t>> chunk_cells_;
};

} // namespace quakemap::detail
