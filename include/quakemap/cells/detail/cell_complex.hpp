#pragma once

// Empty space as convex cells, and the portals between them.

#include <quakemap/cells/detail/cell_tree.hpp>
#include <quakemap/cells/detail/graph.hpp>
#include <quakemap/mesh/detail/boxes.hpp>

#include <array>
#include <cstdint>
#include <span>

namespace quakemap::detail {

/// A convex polygon that two cells share.
struct Portal {
  std::array<std::uint32_t, 2> cells; ///< The cells in front of and behind the node's plane.
  std::uint32_t node;
  Slice corners; ///< In CellComplex::points.
  double area;

  [[nodiscard]] std::uint32_t across(std::uint32_t cell) const {
    return cells[cells[0] == cell ? 1 : 0];
  }
};

struct Cell {
  Bounds bounds{}; ///< Set only with Enclosure::with_bounds.
  /// If the cell touches the world's box, and so is part of the void: the index in
  /// CellComplex::points of a point where it does.
  std::uint32_t exit = no_index;
  bool window = false;           ///< The cell is in a brush that seals but is see-through.
  std::uint32_t door = no_index; ///< The door or area portal brush that contains the cell.
};

struct CellComplex {
  CellTree tree;
  Array<Cell> cells;
  Array<Portal> portals;
  Array<Vec3> points;
  ListsByKey portals_of; ///< The indices of each cell's portals.
  Bounds box;            ///< The bounds of all sealing brushes, with a margin.
  /// How far each brush was grown along each axis, to close hairline gaps.
  double growth = 0;

  [[nodiscard]] std::span<const Vec3> corners_of(const Portal& portal) const {
    return portal.corners.of(points);
  }

  /// The normal that points from the portal into `cell`.
  [[nodiscard]] Vec3 normal_into(const Portal& portal, std::uint32_t cell) const {
    return tree.nodes[portal.node].plane.normal * (portal.cells[0] == cell ? 1.0 : -1.0);
  }

  /// `cell` may be CellTree::solid.
  [[nodiscard]] bool seals(std::uint32_t cell) const {
    return cell == CellTree::solid || cells[cell].window;
  }

  /// Whether a segment stays further than `clearance` from every sealing brush.
  [[nodiscard]] bool is_clear(Vec3 from, Vec3 to, double clearance) const {
    Array<Vec3> scratch;
    return !tree.any_at_polygon(std::array{from, to}, clearance, scratch,
                                [this](std::uint32_t cell) { return seals(cell); });
  }
};

inline Bounds box_round(std::span<const Vec3> points) {
  Bounds bounds;
  for (const Vec3 point : points) bounds.add(point);
  return bounds;
}

} // namespace quakemap::detail
