#pragma once

// The emit stage: skins and patches to each model's Mesh.

#include <quakemap/mesh/detail/batch_writer.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// Sorts triangles into batches, and has each written.
class Batcher {
public:
  Batcher(BatchSources sources, const MeshOptions& options, const ParallelFor& parallel_for)
      : sources_(std::move(sources)), options_(options), parallel_for_(parallel_for) {}

  /// One for each of the plan's models.
  std::vector<Mesh> build() {
    const std::vector<ShapePlan::Model>& models = sources_.plan.models;
    prepare_patches();
    std::vector<Mesh> meshes(models.size());
    for (std::uint32_t model = 0; model < models.size(); ++model) {
      list_runs(model);
      add_batches(model, meshes[model]);
    }
    run_tasks(parallel_for_, jobs_.size(), [this](std::size_t index) {
      const Job& job = jobs_[index];
      BatchWriter(sources_, options_.space, sources_.plan.models[job.model].pivot, *job.batch)
          .write(job.runs.of(sorted_));
    });
    for (Mesh& mesh : meshes) {
      for (const MeshBatch& batch : mesh.batches) {
        mesh.chunks[batch.chunk].bounds.add(batch.bounds);
        mesh.bounds.add(batch.bounds);
      }
    }
    return meshes;
  }

private:
  struct KeyedRun {
    Run run;
    std::uint32_t texture;
    std::uint64_t cell;
  };

  struct Group {
    std::uint64_t cell;
    std::uint32_t texture;
    std::uint32_t runs; ///< How many, and later where the next goes.
  };

  struct Job {
    MeshBatch* batch;
    std::uint32_t model;
    Slice runs;
  };

  /// The chunk's three coordinates in 21 bits each. Those further out share the last chunk.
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
  /// `rounding` is null if all are known to have one.
  template <class CornersOf>
  void add_runs(const Run& all, std::uint32_t texture, const Rounding* rounding,
                const CornersOf& corners_of, Array<KeyedRun>& runs) const {
    const std::size_t first = runs.size();
    for (std::uint32_t i = all.triangles.first; i < all.triangles.last; ++i) {
      const auto [a, b, c] = corners_of(i);
      if (rounding != nullptr &&
          !has_area(rounding->point(a), rounding->point(b), rounding->point(c))) {
        continue;
      }
      const std::uint64_t cell = cell_of(a, b, c);
      if (runs.size() == first || runs.back().cell != cell || runs.back().run.triangles.last != i) {
        runs.push_back({{all.owner, all.sheet, {i, i}}, texture, cell});
      }
      ++runs.back().run.triangles.last;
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
    sources_.patch_directions.resize(looks.patches.size());
    patch_runs_.resize(looks.patches.size());
    run_tasks(parallel_for_, looks.patches.size(), [&](std::size_t index) {
      const MeshPatch& patch = looks.patches[index];
      sources_.patch_directions[index] = uv_directions(patch);
      const Rounding rounding(options_.space, pivots[index]);
      const auto corners_of = [&patch](std::uint32_t triangle) {
        const auto [a, b, c] = triangle_of(patch, triangle);
        return std::array{patch.vertices[a].position, patch.vertices[b].position,
                          patch.vertices[c].position};
      };
      add_runs({static_cast<std::uint32_t>(index), no_index, {0, count_of(patch.indices) / 3}},
               patch.texture, &rounding, corners_of, patch_runs_[index]);
    });
  }

  void list_runs(std::uint32_t index) {
    const ShapePlan::Model& model = sources_.plan.models[index];
    const Rounding rounding(options_.space, model.pivot);
    runs_.clear();
    for (std::uint32_t brush = model.brushes.first; brush < model.brushes.last; ++brush) {
      if (sources_.skins[brush]) list_runs(brush, *sources_.skins[brush], rounding);
    }
    for (const Array<KeyedRun>& runs : sources_.looks.patches_of_models[index].of(patch_runs_)) {
      for (const KeyedRun& run : runs) runs_.push_back(run);
    }
  }

  void list_runs(std::uint32_t brush, const Skin& skin, const Rounding& rounding) {
    const std::span<const Looks::Face> faces =
        sources_.plan.brushes[brush].faces.of(sources_.looks.faces);
    for (std::uint32_t i = 0; i < skin.sheets.size(); ++i) {
      const Skin::Sheet& sheet = skin.sheets[i];
      const Run all{brush, i, sheet.triangles};
      if (sheet.fat && options_.chunk_size == 0) {
        runs_.push_back({all, faces[sheet.face].texture, 0});
        continue;
      }
      const auto corners_of = [&, points = sheet.points.of(skin.points)](std::uint32_t triangle) {
        const auto [a, b, c] = skin.triangles[triangle];
        return std::array{points[a], points[b], points[c]};
      };
      add_runs(all, faces[sheet.face].texture, sheet.fat ? nullptr : &rounding, corners_of, runs_);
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

  /// Gives the mesh its chunks and empty batches, and lists a job for each batch.
  void add_batches(std::uint32_t model, Mesh& mesh) {
    group_runs();
    order_.resize(groups_.size());
    std::iota(order_.begin(), order_.end(), 0U);
    std::sort(order_.begin(), order_.end(), [this](std::uint32_t a, std::uint32_t b) {
      return std::tie(groups_[a].cell, groups_[a].texture) <
             std::tie(groups_[b].cell, groups_[b].texture);
    });
    mesh.batches.resize(groups_.size());
    std::uint32_t next_run = count_of(sorted_);
    for (std::uint32_t i = 0; i < order_.size(); ++i) {
      Group& group = groups_[order_[i]];
      if (i == 0 || groups_[order_[i - 1]].cell != group.cell) mesh.chunks.push_back({i});
      ++mesh.chunks.back().batch_count;
      mesh.batches[i].texture = group.texture;
      mesh.batches[i].chunk = count_of(mesh.chunks) - 1;
      jobs_.push_back({&mesh.batches[i], model, {next_run, next_run + group.runs}});
      group.runs = std::exchange(next_run, next_run + group.runs);
    }
    sorted_.resize(next_run);
    for (std::size_t i = 0; i < runs_.size(); ++i)
      sorted_[groups_[group_of_[i]].runs++] = runs_[i].run;
  }

  BatchSources sources_;
  const MeshOptions& options_;
  const ParallelFor& parallel_for_;
  std::vector<Array<KeyedRun>> patch_runs_;
  Array<KeyedRun> runs_; ///< Of the model at hand.
  IndexTable table_;
  Array<Group> groups_;
  Array<std::uint32_t> group_of_;
  Array<std::uint32_t> order_;
  Array<Run> sorted_; ///< Of all models, batch by batch.
  Array<Job> jobs_;
};

} // namespace quakemap::detail
