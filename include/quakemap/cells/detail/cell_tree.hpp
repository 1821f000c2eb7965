#pragma once

// The BSP tree that partitions space into convex cells and solid, and the searches in it. It is
// built exactly, and searched in doubles.

#include <quakemap/core/bounds.hpp>
#include <quakemap/core/detail/array.hpp>
#include <quakemap/core/detail/slice.hpp>
#include <quakemap/core/plane.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>

namespace quakemap::detail {

inline double height(Vec3 point, const Plane& plane) {
  return dot(plane.normal, point) - plane.distance;
}

/// Appends the part of a convex polygon, itself in `points`, that is in front of `plane`.
inline Slice clip_to_front(Array<Vec3>& points, Slice polygon, const Plane& plane) {
  const std::uint32_t first = count_of(points);
  Vec3 from = points[polygon.last - 1];
  double from_height = height(from, plane);
  for (std::uint32_t i = polygon.first; i < polygon.last; ++i) {
    const Vec3 to = points[i];
    const double to_height = height(to, plane);
    if ((from_height < 0 && to_height > 0) || (from_height > 0 && to_height < 0)) {
      points.push_back(from + (to - from) * (from_height / (from_height - to_height)));
    }
    if (to_height >= 0) points.push_back(to);
    from = to;
    from_height = to_height;
  }
  return {first, count_of(points)};
}

inline Vec3 mean_of(std::span<const Vec3> points) {
  Vec3 sum;
  for (const Vec3 point : points) sum += point;
  return sum / static_cast<double>(points.size());
}

struct CellTree {
  /// Stands for a cell's index where there is solid.
  static constexpr std::uint32_t solid = 0x7FFFFFFF;
  /// A link is a node's index, or this plus a cell's index or `solid`.
  static constexpr std::uint32_t leaf = 0x80000000;

  struct Node {
    Plane plane;                        ///< With a unit normal.
    std::array<std::uint32_t, 2> links; ///< The front child and the back child.
  };

  Array<Node> nodes; ///< Parents come before their children.
  std::uint32_t root = leaf;

  [[nodiscard]] std::uint32_t cell_at(Vec3 point) const {
    std::uint32_t link = root;
    while (link < leaf) link = nodes[link].links[height(point, nodes[link].plane) >= 0 ? 0 : 1];
    return link - leaf;
  }

  /// Whether `test(cell)` holds for a cell, or `solid`, that the box may touch.
  template <class Test> [[nodiscard]] bool any_in_box(const Bounds& box, const Test& test) const {
    return search_box(root, box.center(), box.size() / 2, test);
  }

  /// Whether `test(cell)` holds for a cell, or `solid`, that is within `reach` of a convex polygon
  /// or a segment. With a negative reach the polygon must enter the cell by that much, or lie flat
  /// against it.
  template <class Test>
  [[nodiscard]] bool any_at_polygon(std::span<const Vec3> polygon, double reach,
                                    Array<Vec3>& scratch, const Test& test) const {
    scratch.clear();
    scratch.reserve(64);
    for (const Vec3 point : polygon) scratch.push_back(point);
    return search_polygon(root, {0, count_of(scratch)}, reach, scratch, test);
  }

  /// The first point from `start` to `end` in a cell, or `solid`, for which `blocks(cell)` holds.
  template <class Blocks>
  [[nodiscard]] std::optional<Vec3> first_hit(Vec3 start, Vec3 end, const Blocks& blocks) const {
    return search_segment(root, start, end, blocks);
  }

  /// Returns a copy with `label(cell)` in each leaf, without the nodes whose sides have equal
  /// labels.
  template <class Label> [[nodiscard]] CellTree relabelled(const Label& label) const {
    CellTree result;
    result.root = result.copy_of(*this, root, label);
    return result;
  }

private:
  template <class Test>
  [[nodiscard]] bool search_box(std::uint32_t link, Vec3 center, Vec3 half,
                                const Test& test) const {
    while (link < leaf) {
      const Node& node = nodes[link];
      const Vec3 n = node.plane.normal;
      const double above = height(center, node.plane);
      const double radius = component_sum({n.x * half.x, n.y * half.y, n.z * half.z});
      if (std::fabs(above) <= radius &&
          search_box(node.links[above >= 0 ? 1 : 0], center, half, test)) {
        return true;
      }
      link = node.links[above >= 0 ? 0 : 1];
    }
    return test(link - leaf);
  }

  template <class Test>
  [[nodiscard]] bool search_polygon(std::uint32_t link, Slice polygon, double reach,
                                    Array<Vec3>& points, const Test& test) const {
    while (link < leaf) {
      const Node& node = nodes[link];
      double lowest = height(points[polygon.first], node.plane);
      double highest = lowest;
      for (std::uint32_t i = polygon.first + 1; i < polygon.last; ++i) {
        const double above = height(points[i], node.plane);
        lowest = lesser(lowest, above);
        highest = greater(highest, above);
      }
      const bool front = highest > -reach;
      if (front != (lowest < reach)) {
        link = node.links[front ? 0 : 1];
        continue;
      }
      const double overlap = greater(reach, 0);
      const auto part = [&](double sign) {
        const Plane bound{node.plane.normal * sign, node.plane.distance * sign - overlap};
        return front ? clip_to_front(points, polygon, bound) : polygon;
      };
      const std::size_t used = points.size();
      const Slice before = part(1);
      if (before.size() != 0 && search_polygon(node.links[0], before, reach, points, test)) {
        return true;
      }
      points.resize(used);
      polygon = part(-1);
      if (polygon.size() == 0) return false;
      link = node.links[1];
    }
    return test(link - leaf);
  }

  template <class Blocks>
  [[nodiscard]] std::optional<Vec3> search_segment(std::uint32_t link, Vec3 start, Vec3 end,
                                                   const Blocks& blocks) const {
    while (link < leaf) {
      const Node& node = nodes[link];
      const double from = height(start, node.plane);
      const double to = height(end, node.plane);
      if ((from >= 0) != (to >= 0)) {
        const Vec3 middle = start + (end - start) * (from / (from - to));
        if (auto hit = search_segment(node.links[from >= 0 ? 0 : 1], start, middle, blocks)) {
          return hit;
        }
        start = middle;
      }
      link = node.links[to >= 0 ? 0 : 1];
    }
    return blocks(link - leaf) ? std::optional(start) : std::nullopt;
  }

  template <class Label>
  std::uint32_t copy_of(const CellTree& source, std::uint32_t link, const Label& label) {
    if (link >= leaf) return link == leaf + solid ? link : leaf + label(link - leaf);
    const std::uint32_t index = count_of(nodes);
    nodes.push_back(source.nodes[link]);
    const std::uint32_t front = copy_of(source, source.nodes[link].links[0], label);
    const std::uint32_t back = copy_of(source, source.nodes[link].links[1], label);
    nodes[index].links = {front, back};
    if (front != back) return index;
    nodes.pop_back();
    return front;
  }
};

} // namespace quakemap::detail
