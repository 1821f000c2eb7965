#pragma once

// Builds potentially visible sets (PVS). Header-only: there is nothing to link.

#include <quakemap/cells/detail/sight_flow.hpp>
#include <quakemap/cells/visible_sets.hpp>
#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/result.hpp>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>
#include <utility>

namespace quakemap {

/// Computes a level's potentially visible sets (PVS), as Quake's vis does.
///
/// Build the level with LevelOptions::visibility. This fails, with `invalid-argument`, only if that
/// option was off and the level is sealed or sealing was not tried. If sealing was tried and did
/// not succeed, the sets report everything as visible from everywhere.
inline Result<VisibleSets> build_visible_sets(const Cells& cells,
                                              const VisibleSetOptions& options = {}) {
  using namespace detail;
  const ClusterGraph& graph = storage_of(cells).graph;
  const std::uint32_t count = count_of(graph.clusters);
  if (cells.seal() == SealStatus::not_tried || (cells.seal() == SealStatus::sealed && count == 0)) {
    return {
        std::nullopt,
        {make_error(Code::invalid_argument, "visible sets need a level built with visibility on")}};
  }
  Diagnostic looser =
      limit_error("finding visible sets", "max_work", static_cast<std::size_t>(options.max_work));
  looser.severity = Severity::warning;
  looser.message += ", so they are looser than they could be";
  // Even the loosest sets need one quick check of each opening against each cluster.
  constexpr std::uint64_t glances_per_test = 16;
  if (std::uint64_t{count} * (count + graph.openings.size()) / glances_per_test >
      options.max_work) {
    return {VisibleSets(cells, std::make_shared<BitRows>()), {std::move(looser)}};
  }

  const auto rows = std::make_shared<BitRows>(count);
  const std::uint64_t budget = options.max_work / std::max<std::uint64_t>(graph.openings.size(), 1);
  const std::uint32_t tasks = std::min(count, 64U);
  std::atomic<bool> complete = true;
  run_tasks(options.parallel_for, tasks, [&](std::size_t task) {
    SightFlow flow(graph);
    for (auto cluster = static_cast<std::uint32_t>(task); cluster < count; cluster += tasks) {
      if (!flow.fill(cluster, budget, (*rows)[cluster])) complete = false;
    }
  });
  // Visibility is symmetric, so a pair of clusters is hidden if either of their rows says so.
  for (std::uint32_t from = 0; from < count; ++from) {
    for_each_bit((*rows)[from], [&](std::uint32_t to) {
      if (!has_bit((*rows)[to], from)) clear_bit((*rows)[from], to);
    });
  }
  if (complete) return VisibleSets(cells, rows);
  return {VisibleSets(cells, rows), {std::move(looser)}};
}

} // namespace quakemap
