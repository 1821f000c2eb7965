#pragma once

// What a level keeps of sealing and visibility.

#include <quakemap/cells/detail/cluster_graph.hpp>
#include <quakemap/cells/types.hpp>
#include <quakemap/mesh/space.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace quakemap::detail {

struct CellStore {
  Space space;
  SealStatus seal = SealStatus::not_tried;
  std::optional<Leak> leak;
  /// A tree whose leaves hold Region values.
  CellTree regions{{}, CellTree::leaf + static_cast<std::uint32_t>(Region::unknown)};
  Array<DrawRange> batches; ///< One range for each whole batch of the world's mesh.

  // The rest is empty without visibility, and in a level that is not sealed.
  ClusterGraph graph;
  std::vector<Door> doors;
  Array<DrawRange> runs; ///< In mesh order. All triangles of a run touch the same clusters.
  ListsByKey runs_of;    ///< The indices of the runs that touch each cluster.

  [[nodiscard]] Bounds box_in_map(const Bounds& box) const {
    Bounds result;
    result.add(space.point_in_map(box.min));
    result.add(space.point_in_map(box.max));
    return result;
  }
};

} // namespace quakemap::detail
