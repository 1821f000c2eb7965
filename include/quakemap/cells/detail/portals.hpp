#pragma once

// Finds the portals of a tree. Each node's plane is cut down to the node's own region, and then by
// the planes in front of it and those behind. All cuts are exact, so no gap is too thin to count.

#include <quakemap/cells/detail/cell_complex.hpp>
#include <quakemap/cells/detail/polygon_stack.hpp>

#include <array>
#include <cstdint>
#include <span>

namespace quakemap::detail {

class PortalFinder {
public:
  /// `complex` must already have its tree, cells and box, and `splitters` has each node's exact
  /// plane.
  PortalFinder(CellComplex& complex, std::span<const Splitter> splitters, bool with_bounds,
               std::size_t max_pieces)
      : complex_(complex), splitters_(splitters), with_bounds_(with_bounds),
        pieces_left_(max_pieces) {}

  /// Returns false if the planes fall into more than `max_pieces` pieces.
  bool find() {
    std::array<GridPlane, 6> sides;
    Box box{};
    for (std::size_t i = 0; i < 6; ++i) {
      Vec3 normal;
      normal[i / 2] = 1;
      sides[i] = to_grid({normal, (i % 2 == 0 ? complex_.box.min : complex_.box.max)[i / 2]});
      box[i] = &sides[i];
    }
    for (const GridPlane& side : sides) {
      push_down(complex_.tree.root, section(side, box),
                [this](std::uint32_t cell, const Fragment& piece) { add_exit(cell, piece); });
    }
    visit(complex_.tree.root, box);
    complex_.portals_of = ListsByKey(complex_.cells.size(), [this](const auto& add) {
      for (std::uint32_t i = 0; i < complex_.portals.size(); ++i) {
        for (const std::uint32_t cell : complex_.portals[i].cells) add(cell, i);
      }
    });
    return pieces_left_ != 0;
  }

private:
  /// The nearest axial planes round a node: the low and then the high one of each axis.
  using Box = std::array<const GridPlane*, 6>;

  struct Bound {
    const GridPlane* plane;
    bool keeps_front;
  };

  void visit(std::uint32_t node, const Box& box) {
    if (node >= CellTree::leaf || pieces_left_ == 0) return;
    const GridPlane& plane = *splitters_[node].plane;
    add_portals(node, box);
    const std::size_t axis = dominant_axis(plane.normal);
    for (std::size_t side = 0; side < 2; ++side) {
      const std::uint32_t below = complex_.tree.nodes[node].links[side];
      if (splitters_[node].is_axial()) {
        Box smaller = box;
        smaller[2 * axis + std::size_t{(plane.normal[axis] > 0) == (side == 1)}] = &plane;
        visit(below, smaller);
      } else {
        slanted_.push_back({&plane, side == 0});
        visit(below, box);
        slanted_.pop_back();
      }
    }
  }

  void add_portals(std::uint32_t node, const Box& box) {
    const auto [front, back] = complex_.tree.nodes[node].links;
    constexpr std::uint32_t solid_leaf = CellTree::leaf + CellTree::solid;
    if (!with_bounds_ && (front == solid_leaf || back == solid_leaf)) return;
    const GridPlane& plane = *splitters_[node].plane;
    stack_.pop_to({});
    Fragment whole = section(plane, box);
    if (!splitters_[node].is_axial()) {
      const std::size_t axis = dominant_axis(plane.normal);
      clip(whole, {box[2 * axis], box[2 * axis]->normal[axis] > 0});
      clip(whole, {box[2 * axis + 1], box[2 * axis + 1]->normal[axis] < 0});
    }
    // The nearest ancestors cut most away.
    for (std::size_t i = slanted_.size(); i-- > 0;) clip(whole, slanted_[i]);

    push_down(front, whole, [&, behind = back](std::uint32_t before, const Fragment& part) {
      if (before == CellTree::solid && !with_bounds_) return;
      grow_bounds(before, part);
      push_down(behind, part, [&](std::uint32_t after, const Fragment& piece) {
        grow_bounds(after, piece);
        if (before == CellTree::solid || after == CellTree::solid) return;
        complex_.portals.push_back(
            {{before, after}, node, add_points(piece), stack_.area_of(piece)});
      });
    });
  }

  /// The plane between the four sides of the box that are most nearly at right angles to it.
  Fragment section(const GridPlane& plane, const Box& box) {
    const std::size_t axis = dominant_axis(plane.normal);
    const std::size_t u = 2 * ((axis + 1) % 3);
    const std::size_t v = 2 * ((axis + 2) % 3);
    const std::uint32_t first = count_of(stack_.steps);
    const bool axial = is_axial(plane.normal);
    const GridPlane* before = box[v + 1];
    Bounds bounds;
    for (const GridPlane* edge : {box[u], box[v], box[u + 1], box[v + 1]}) {
      const Corner corner = axial ? meet_axial(plane, *before, *edge) : meet(plane, *before, *edge);
      stack_.push({corner, {&plane, before, edge}}, edge);
      bounds.add(padded({corner.position, corner.position}, axial ? 0 : corner.slack));
      before = edge;
    }
    return {&plane, {first, count_of(stack_.steps)}, bounds};
  }

  /// A node's plane crosses its region, so some of the polygon always stays.
  void clip(Fragment& polygon, const Bound& bound) {
    const Sides sides = stack_.classify(polygon, *bound.plane);
    if (sides.outside && sides.inside) {
      polygon = stack_.split(polygon, *bound.plane)[bound.keeps_front ? 0 : 1];
    }
  }

  /// Calls `arrive(cell, piece)` for each piece of the polygon.
  template <class Arrive>
  void push_down(std::uint32_t link, Fragment polygon, const Arrive& arrive) {
    if (pieces_left_ == 0) return;
    --pieces_left_;
    const PolygonStack::Mark used = stack_.mark();
    while (link < CellTree::leaf) {
      const std::array<std::uint32_t, 2> links = complex_.tree.nodes[link].links;
      const Sides sides = stack_.sides_of(polygon, splitters_[link]);
      if (sides.outside && sides.inside) {
        const auto [front, back] = stack_.split(polygon, *splitters_[link].plane);
        push_down(links[0], front, arrive);
        polygon = back;
      }
      link = links[sides.inside ? 1 : 0];
    }
    arrive(link - CellTree::leaf, polygon);
    stack_.pop_to(used);
  }

  Slice add_points(const Fragment& polygon) {
    const std::uint32_t first = count_of(complex_.points);
    stack_.for_each_corner(polygon, [this](Vec3 corner) { complex_.points.push_back(corner); });
    return {first, count_of(complex_.points)};
  }

  void grow_bounds(std::uint32_t cell, const Fragment& polygon) {
    if (!with_bounds_ || cell == CellTree::solid) return;
    stack_.for_each_corner(polygon, [&](Vec3 corner) { complex_.cells[cell].bounds.add(corner); });
  }

  void add_exit(std::uint32_t cell, const Fragment& piece) {
    if (cell == CellTree::solid || complex_.cells[cell].exit != no_index) return;
    const Slice corners = add_points(piece);
    const Vec3 center = mean_of(corners.of(complex_.points));
    complex_.points.resize(corners.first);
    complex_.points.push_back(center);
    complex_.cells[cell].exit = corners.first;
  }

  CellComplex& complex_;
  std::span<const Splitter> splitters_;
  bool with_bounds_;
  std::size_t pieces_left_;
  PolygonStack stack_;
  Array<Bound> slanted_; ///< The current node's ancestors that are not axial.
};

} // namespace quakemap::detail
