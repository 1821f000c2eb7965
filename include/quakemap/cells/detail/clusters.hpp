#pragma once

// Joins cells into clusters. The tree cuts rooms into slivers that hide nothing from one another,
// and each would cost every view a visit.

#include <quakemap/cells/detail/cluster_graph.hpp>
#include <quakemap/cells/detail/flood.hpp>
#include <quakemap/cells/detail/outside.hpp>
#include <quakemap/cells/detail/polygon_stack.hpp>
#include <quakemap/core/detail/disjoint_sets.hpp>
#include <quakemap/core/detail/sort.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// Appends the convex hull of points that lie in a plane with this normal. It reorders them.
inline Slice add_convex_hull(Array<Vec3>& out, Array<Vec3>& points, Vec3 normal) {
  const std::size_t u = (dominant_axis(normal) + 1) % 3;
  const std::size_t v = (u + 1) % 3;
  detail::sort(points.begin(), points.end(),
               [=](Vec3 a, Vec3 b) { return std::pair(a[u], a[v]) < std::pair(b[u], b[v]); });
  const std::uint32_t first = count_of(out);
  // Andrew's monotone chain: the lower half, and then the upper.
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = out.size();
    for (const Vec3 point : points) {
      while (out.size() >= start + 2) {
        const Vec3 a = out.back() - out[out.size() - 2];
        const Vec3 b = point - out[out.size() - 2];
        if (a[u] * b[v] - a[v] * b[u] > 0) break;
        out.pop_back();
      }
      out.push_back(point);
    }
    out.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return {first, count_of(out)};
}

class Clusterer {
public:
  /// The cells' bounds must be set. `doors` maps each value of Cell::door to an index in
  /// Cells::doors(), or to `no_index`.
  Clusterer(const CellComplex& complex, const Flood& flood, std::span<const std::uint32_t> doors)
      : complex_(complex), flood_(flood), doors_(doors) {
    sets_.reset(complex.cells.size());
    for (const Cell& cell : complex.cells) shapes_.push_back({cell.bounds, cell.bounds});
    for (std::uint32_t i = 0; i < complex.portals.size(); ++i) {
      const auto [front, back] = complex.portals[i].cells;
      if (flood.seen[front] && flood.seen[back]) portals_.push_back(i);
    }
  }

  ClusterGraph build() {
    join_doors();
    join_cells();
    number_clusters();
    add_openings();
    graph_.tree =
        complex_.tree.relabelled([this](std::uint32_t cell) { return cluster_of_[cell]; });
    graph_.margin = drift_in(complex_) + shell_of(complex_);
    graph_.reach = complex_.growth == 0 ? -drift_in(complex_) : graph_.margin;
    return std::move(graph_);
  }

private:
  /// Cells are joined as long as the cluster fits in a cube of this size, in map units.
  static constexpr double small_size = 256;
  /// Cells are also joined if the cluster exceeds its largest cell's size by at most this.
  static constexpr double fringe = 64;

  struct Shape {
    Bounds all;
    Bounds core; ///< The bounds of the cluster's largest cell.
  };

  /// One side of a portal between two clusters.
  struct Crossing {
    std::uint32_t from;
    std::uint32_t to;
    Plane plane;
    std::uint32_t portal;

    [[nodiscard]] auto key() const {
      return std::tie(from, to, plane.distance, plane.normal.x, plane.normal.y, plane.normal.z);
    }
  };

  [[nodiscard]] std::uint32_t door_of(std::uint32_t cell) const {
    const std::uint32_t door = complex_.cells[cell].door;
    return door == no_index ? no_index : doors_[door];
  }

  void join_doors() {
    std::vector<std::uint32_t> first_cells(doors_.size(), no_index);
    for (std::uint32_t cell = 0; cell < complex_.cells.size(); ++cell) {
      if (!flood_.seen[cell] || door_of(cell) == no_index) continue;
      std::uint32_t& first = first_cells[door_of(cell)];
      if (first == no_index) first = cell;
      sets_.join(first, cell);
    }
  }

  void join_cells() {
    detail::sort(portals_.begin(), portals_.end(), [this](std::uint32_t a, std::uint32_t b) {
      return std::pair(complex_.portals[b].area, a) < std::pair(complex_.portals[a].area, b);
    });
    for (const std::uint32_t portal : portals_) {
      const std::uint32_t a = sets_.root(complex_.portals[portal].cells[0]);
      const std::uint32_t b = sets_.root(complex_.portals[portal].cells[1]);
      if (a == b || door_of(a) != no_index || door_of(b) != no_index) continue;
      Bounds all = shapes_[a].all;
      all.add(shapes_[b].all);
      const double over_a = largest_component(all.size() - shapes_[a].core.size());
      const double over_b = largest_component(all.size() - shapes_[b].core.size());
      if (largest_component(all.size()) > small_size && lesser(over_a, over_b) > fringe) continue;
      sets_.join(a, b);
      shapes_[sets_.root(a)] = {all, shapes_[over_a <= over_b ? a : b].core};
    }
  }

  void number_clusters() {
    cluster_of_.resize(complex_.cells.size(), CellTree::solid);
    for (std::uint32_t cell = 0; cell < complex_.cells.size(); ++cell) {
      if (!flood_.seen[cell]) continue;
      if (sets_.root(cell) == cell) {
        cluster_of_[cell] = count_of(graph_.clusters);
        graph_.clusters.push_back({{}, {}, door_of(cell)});
      }
      cluster_of_[cell] = cluster_of_[sets_.root(cell)];
      graph_.clusters[cluster_of_[cell]].bounds.add(complex_.cells[cell].bounds);
    }
  }

  void add_openings() {
    Array<Crossing> crossings;
    for (const std::uint32_t index : portals_) {
      const Portal& portal = complex_.portals[index];
      const std::uint32_t front = cluster_of_[portal.cells[0]];
      const std::uint32_t back = cluster_of_[portal.cells[1]];
      if (front == back) continue;
      const Plane& plane = complex_.tree.nodes[portal.node].plane;
      crossings.push_back({back, front, plane, index});
      crossings.push_back({front, back, {-plane.normal, -plane.distance}, index});
    }
    detail::sort(crossings.begin(), crossings.end(), [](const Crossing& a, const Crossing& b) {
      return std::pair(a.key(), a.portal) < std::pair(b.key(), b.portal);
    });
    Array<Vec3> corners;
    for (std::size_t i = 0; i < crossings.size();) {
      const Crossing first = crossings[i];
      corners.clear();
      for (; i < crossings.size() && crossings[i].key() == first.key(); ++i) {
        for (const Vec3 corner : complex_.corners_of(complex_.portals[crossings[i].portal])) {
          corners.push_back(corner);
        }
      }
      Slice& openings = graph_.clusters[first.from].openings;
      if (openings.size() == 0) openings.first = count_of(graph_.openings);
      const Slice hull = add_convex_hull(graph_.points, corners, first.plane.normal);
      graph_.openings.push_back(
          {first.plane, box_round(corners.view()), hull, first.to, is_axial(first.plane.normal)});
      openings.last = count_of(graph_.openings);
    }
  }

  const CellComplex& complex_;
  const Flood& flood_;
  std::span<const std::uint32_t> doors_;
  DisjointSets sets_;
  Array<Shape> shapes_;             ///< Each cluster's shape, at the index of its first cell.
  Array<std::uint32_t> portals_;    ///< The portals between visible cells.
  Array<std::uint32_t> cluster_of_; ///< For each cell.
  ClusterGraph graph_;
};

} // namespace quakemap::detail
