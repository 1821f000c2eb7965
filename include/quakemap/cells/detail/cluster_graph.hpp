#pragma once

// Cells joined into clusters, which need not be convex, and the openings between those.

#include <quakemap/cells/detail/cell_tree.hpp>
#include <quakemap/cells/detail/graph.hpp>

#include <cstdint>
#include <span>

namespace quakemap::detail {

/// A convex polygon that holds all portals in one plane from one cluster to another.
struct Opening {
  Plane plane; ///< Its unit normal points into `to`.
  Bounds bounds;
  Slice corners; ///< In ClusterGraph::points.
  std::uint32_t to;
  bool axial;
};

struct Cluster {
  Bounds bounds;
  Slice openings; ///< The openings that lead out of this cluster.
  /// The index in Cells::doors() of the door that fills this cluster, if any.
  std::uint32_t door = no_index;
};

struct ClusterGraph {
  CellTree tree; ///< Its leaves hold the cluster of each visible cell, and solid for the rest.
  Array<Cluster> clusters;
  Array<Opening> openings;
  Array<Vec3> points;
  /// How far outside an opening a line of sight may pass, in map units.
  double margin = 0;
  /// The `reach` with which a triangle finds the clusters that it can be seen from.
  double reach = 0;

  /// How far walls were moved into the cells, to close hairline gaps.
  [[nodiscard]] double thickness() const { return greater(reach, 0); }

  [[nodiscard]] std::span<const Vec3> corners_of(const Opening& opening) const {
    return opening.corners.of(points);
  }
};

} // namespace quakemap::detail
