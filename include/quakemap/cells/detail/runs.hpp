#pragma once

// Sorts each batch's triangles by the clusters that they touch, so that what a view sees lies in
// few ranges. No triangle is cut, and so no crack can open.

#include <quakemap/cells/detail/cell_store.hpp>
#include <quakemap/core/detail/sort.hpp>
#include <quakemap/core/parallel.hpp>
#include <quakemap/mesh/mesh.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// One batch's triangles in their new order.
class SortedBatch {
public:
  void sort(const CellStore& store, MeshBatch& batch) {
    find_clusters(store, batch);
    for (std::uint32_t i = 0; i < lists_.size(); ++i) order_.push_back(i);
    detail::sort(order_.begin(), order_.end(), [this](std::uint32_t a, std::uint32_t b) {
      const std::span<const std::uint32_t> of_a = lists_[a].of(clusters_);
      const std::span<const std::uint32_t> of_b = lists_[b].of(clusters_);
      const auto [in_a, in_b] = std::mismatch(of_a.begin(), of_a.end(), of_b.begin(), of_b.end());
      if (in_b == of_b.end()) return in_a == of_a.end() && a < b;
      return in_a == of_a.end() || *in_a < *in_b;
    });
    new_indices_.resize(order_.size());
    const std::vector<std::uint32_t> indices = batch.indices;
    const std::vector<std::uint32_t> sources = batch.sources;
    for (std::size_t i = 0; i < order_.size(); ++i) {
      new_indices_[order_[i]] = static_cast<std::uint32_t>(i);
      batch.sources[i] = sources[order_[i]];
      std::copy_n(&indices[3 * std::size_t{order_[i]}], 3, &batch.indices[3 * i]);
    }
  }

  [[nodiscard]] std::size_t size() const { return order_.size(); }
  [[nodiscard]] std::uint32_t new_index(std::uint32_t before) const { return new_indices_[before]; }

  /// Returns the clusters that a sorted triangle touches, in ascending order.
  [[nodiscard]] std::span<const std::uint32_t> clusters_of(std::uint32_t triangle) const {
    return lists_[order_[triangle]].of(clusters_);
  }

private:
  void find_clusters(const CellStore& store, const MeshBatch& batch) {
    const ClusterGraph& graph = store.graph;
    const auto point = [&](std::size_t corner) {
      const auto [x, y, z] = batch.vertices[batch.indices[corner]].position;
      return store.space.point_in_map({x, y, z});
    };
    Array<Vec3> scratch;
    const auto note = [this](std::uint32_t cluster) {
      if (cluster != CellTree::solid) clusters_.push_back(cluster);
      return false;
    };
    for (std::size_t i = 0; i < batch.indices.size(); i += 3) {
      const std::array corners{point(i), point(i + 1), point(i + 2)};
      const std::uint32_t first = count_of(clusters_);
      static_cast<void>(graph.tree.any_at_polygon(corners, graph.reach, scratch, note));
      if (clusters_.size() == first) {
        static_cast<void>(graph.tree.any_at_polygon(corners, 4 * graph.margin, scratch, note));
      }
      detail::sort(clusters_.begin() + first, clusters_.end());
      clusters_.end_at(std::unique(clusters_.begin() + first, clusters_.end()));
      lists_.push_back({first, count_of(clusters_)});
    }
  }

  Array<std::uint32_t> clusters_;
  Array<Slice> lists_;         ///< Each triangle's range in clusters_, by its index before sorting.
  Array<std::uint32_t> order_; ///< For each triangle, its index before sorting.
  Array<std::uint32_t> new_indices_;
};

/// Reorders the world's triangles, and fills in `store.runs` and `store.runs_of`.
inline std::vector<SortedBatch> sort_into_runs(CellStore& store, Mesh& world,
                                               const ParallelFor& parallel_for) {
  std::vector<SortedBatch> sorted(world.batches.size());
  run_tasks(parallel_for, sorted.size(),
            [&](std::size_t batch) { sorted[batch].sort(store, world.batches[batch]); });
  for (std::uint32_t batch = 0; batch < sorted.size(); ++batch) {
    for (std::uint32_t i = 0; i < sorted[batch].size(); ++i) {
      if (i == 0 ||
          !std::ranges::equal(sorted[batch].clusters_of(i - 1), sorted[batch].clusters_of(i))) {
        store.runs.push_back({batch, 3 * i, 0});
      }
      store.runs.back().index_count += 3;
    }
  }
  store.runs_of = ListsByKey(store.graph.clusters.size(), [&](const auto& add) {
    for (std::uint32_t i = 0; i < store.runs.size(); ++i) {
      const DrawRange& run = store.runs[i];
      for (const std::uint32_t cluster : sorted[run.batch].clusters_of(run.first_index / 3)) {
        add(cluster, i);
      }
    }
  });
  return sorted;
}

} // namespace quakemap::detail
