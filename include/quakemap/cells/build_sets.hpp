#pragma once

// Makes VisibleSets. There is nothing to link.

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

/// Does what Quake's vis does, for a level that was built with LevelOptions::visibility. In one
/// that is not sealed, everything may see everything. It fails only if sealing found an inside and
/// that option was off.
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
  // Even the loosest sets cost a glance from each opening at each cluster.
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
  // Visibility goes both ways, so one row's proof that two are hidden serves the other too.
  for (std::uint32_t from = 0; from < count; ++from) {
    for_each_bit((*rows)[from], [&](std::uint32_t to) {
      if (!has_bit((*rows)[to], from)) clear_bit((*rows)[from], to);
    });
  }
  if (complete) return VisibleSets(cells, rows);
  return {VisibleSets(cells, rows), {std::move(looser)}};
}

} // namespace quakemap
