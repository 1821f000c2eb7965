#pragma once

// The stages from a plan to each brush's finished triangles. The skin is closed exactly first, and
// after that changed only in ways that cannot open it. docs/architecture.md has the picture.

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/mesh/detail/dresser.hpp>
#include <quakemap/mesh/detail/flat_triangles.hpp>
#include <quakemap/mesh/detail/lineage.hpp>
#include <quakemap/mesh/detail/merge.hpp>
#include <quakemap/mesh/detail/outliner.hpp>
#include <quakemap/mesh/detail/smoother.hpp>
#include <quakemap/mesh/detail/stitcher.hpp>
#include <quakemap/mesh/detail/whole_brushes.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>

namespace quakemap::detail {

/// Each stage's table. All run parallel to the plan's brushes.
struct ShapeTables {
  ShapePlan plan;
  MergedSolids merged;
  MeteredTable<Outlines> outlines;
  MeteredTable<Skin> stitched;
  Table<Skin> skins; ///< Without flat triangles. Sealing and merging faces change it further.
  Table<Wedges> wedges;
  MeteredTable<Normals> normals;
  Table<Dress> dresses;
  Space space; ///< Of the dresses.
};

/// Runs the stages, in the order in which they are declared. A stage returns false if it exceeds
/// Limits::max_clipping_steps, and refusal() then says where.
class Shaper {
public:
  /// `now` has only its plan. `earlier` is empty, or from a build with the same `keep_hidden`.
  Shaper(ShapeTables& now, const ShapeTables& earlier, const MeshOptions& options,
         const ParallelFor& parallel_for)
      : now_(now), earlier_(earlier), plan_(now.plan), options_(options),
        parallel_for_(parallel_for) {}

  /// Much of this stage is single-threaded, so it can run two other jobs in parallel, as
  /// `meanwhile(0)` and `meanwhile(1)`.
  void merge(const std::function<void(std::size_t)>& meanwhile = {}) {
    const auto beside = [&](std::size_t job, const std::function<void()>& own) {
      run_tasks(parallel_for_, meanwhile ? 2 : 1,
                [&](std::size_t task) { task == 0 ? own() : meanwhile(job); });
    };
    MergedPlanes planes;
    beside(0, [&] {
      if (!options_.keep_hidden) planes = merge_planes(plan_);
    });
    if (options_.keep_hidden) {
      for (const ShapePlan::Brush& brush : plan_.brushes) now_.merged.solids.push_back(brush.solid);
    } else {
      now_.merged =
          merge_solids(plan_, std::move(planes), earlier_.merged, options_.limits, parallel_for_);
    }
    beside(1, [&] {
      if (!options_.keep_hidden || is_smooth()) neighborhood_ = Neighborhood(plan_, solids());
      lineage_.emplace(BrushList{plan_, solids()},
                       BrushList{earlier_.plan, earlier_.merged.solids});
    });
  }

  bool carve() {
    if (options_.keep_hidden) return true;
    return fill(now_.outlines, earlier_.outlines,
                lineage_->disturbed(solids(), earlier_.merged.solids, neighborhood_),
                [this] { return Outliner(plan_, solids(), neighborhood_); });
  }

  bool stitch() {
    const bool done =
        options_.keep_hidden
            ? fill(now_.stitched, earlier_.stitched,
                   lineage_->changed(solids(), earlier_.merged.solids),
                   [this] { return WholeBrushMesher(plan_); })
            : fill(now_.stitched, earlier_.stitched,
                   lineage_->disturbed(now_.outlines.values, earlier_.outlines.values,
                                       neighborhood_),
                   [this] { return Stitcher(plan_, now_.outlines.values, neighborhood_); });
    if (!done) return false;
    now_.skins = now_.stitched.values;
    remove_flat_triangles(plan_, options_.keep_hidden ? nullptr : &neighborhood_, options_.space,
                          now_.skins);
    return true;
  }

  bool smooth() {
    if (!is_smooth()) {
      now_.wedges.resize(plan_.brushes.size());
      now_.normals = {Table<Normals>(plan_.brushes.size()),
                      std::vector<std::uint64_t>(plan_.brushes.size())};
      return true;
    }
    now_.wedges = lineage_->carry(earlier_.wedges);
    fill_table(now_.wedges, lineage_->changed(now_.skins, earlier_.skins), parallel_for_,
               [this] { return WedgeMaker(plan_, now_.skins); });
    return fill(now_.normals, earlier_.normals,
                lineage_->disturbed(now_.wedges, earlier_.wedges, neighborhood_),
                [this] { return Smoother(plan_, now_.wedges, neighborhood_); });
  }

  /// Frees what only a rebuild would read again, so that the vertices can have its memory.
  void drop_solids() {
    for (ShapePlan::Brush& brush : now_.plan.brushes) brush.solid = nullptr;
    now_.merged = {Table<Solid>(solids().size()), {}, {}};
    neighborhood_ = {};
  }

  void dress(const Looks& looks) {
    now_.space = options_.space;
    now_.dresses = lineage_->carry(earlier_.dresses);
    for (const std::uint32_t i : lineage_->changed(now_.skins, earlier_.skins))
      now_.dresses[i] = {};
    for (const std::uint32_t i : lineage_->changed(now_.normals.values, earlier_.normals.values)) {
      now_.dresses[i] = {};
    }
    if (now_.space != earlier_.space) now_.dresses.assign(now_.dresses.size(), nullptr);
    const auto shows = [this](std::uint32_t i) { return now_.skins[i] != nullptr; };
    fill_table(now_.dresses, indices_where(now_.skins.size(), shows), parallel_for_, [&] {
      return [this, dresser = Dresser(plan_, looks, options_.space)](std::uint32_t i,
                                                                     TableMemory& memory) mutable {
        return dresser(i, *now_.skins[i], now_.normals.values[i].get(), std::move(now_.dresses[i]),
                       memory);
      };
    });
  }

  /// The error for the exceeded limit. Its `brush` is an index into the plan's brushes.
  [[nodiscard]] Diagnostic refusal() const {
    Array<std::uint32_t> scratch;
    const std::size_t others = neighborhood_.around(culprit_, scratch).size() - 1;
    Diagnostic error = limit_error("the work of clipping brushes that overlap, as this one does " +
                                       std::to_string(others) + " others,",
                                   "max_clipping_steps", options_.limits.max_clipping_steps);
    error.message += "; use fewer brushes here, or keep hidden faces";
    error.brush = culprit_;
    return error;
  }

private:
  [[nodiscard]] const Table<Solid>& solids() const { return now_.merged.solids; }

  [[nodiscard]] bool is_smooth() const {
    return std::any_of(plan_.brushes.begin(), plan_.brushes.end(),
                       [](const ShapePlan::Brush& brush) { return brush.smoothing_angle > 0; });
  }

  /// Reuses the earlier table's values, except for the brushes that are `stale`.
  template <class T, class MakeWorker>
  bool fill(MeteredTable<T>& table, const MeteredTable<T>& earlier,
            const std::vector<std::uint32_t>& stale, const MakeWorker& make_worker) {
    table = {lineage_->carry(earlier.values), lineage_->carry(earlier.excess)};
    const std::optional<std::uint32_t> culprit = fill_within(
        options_.limits.max_clipping_steps, table, solids(), stale, parallel_for_, make_worker);
    culprit_ = culprit.value_or(0);
    return !culprit;
  }

  ShapeTables& now_;
  const ShapeTables& earlier_;
  const ShapePlan& plan_;
  const MeshOptions& options_;
  const ParallelFor& parallel_for_;
  Neighborhood neighborhood_;
  std::optional<Lineage> lineage_;
  std::uint32_t culprit_ = 0;
};

} // namespace quakemap::detail
