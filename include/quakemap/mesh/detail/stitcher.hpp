#pragma once

#include <quakemap/mesh/detail/box_tree.hpp>
#include <quakemap/mesh/detail/carver.hpp>
#include <quakemap/mesh/detail/clusters.hpp>
#include <quakemap/mesh/detail/outlines.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// Joins fragments up. An edge without an exact partner is split at the vertices that lie exactly
/// on it, which closes the skin. Close vertices are welded only after that: mapping points to
/// points cannot open a skin, while searching among moved points can.
class Stitcher {
public:
  Stitcher(const Arrangement& arrangement, Vec3 pivot) : arrangement_(arrangement), pivot_(pivot) {}

  /// The outlines have the fragments' sheets, in their order.
  Outlines stitch(Fragments& fragments) {
    number_vertices(fragments);
    Outlines outlines;
    weld(fragments, outlines.points);
    const std::vector<std::uint8_t> unmatched = find_unmatched(fragments.edges);
    const BoxTree tree(ends_of(fragments.edges, unmatched),
                       [](const BoxTree::Item& item) { return Bounds{item.center, item.center}; });

    outlines.edges.reserve(fragments.edges.size() + fragments.edges.size() / 2);
    outlines.sheets.reserve(fragments.sheets.size());
    for (const Fragments::Sheet& sheet : fragments.sheets) {
      const std::uint32_t first = count_of(outlines.edges);
      for (std::uint32_t i = sheet.edges.first; i < sheet.edges.last; ++i) {
        const Fragments::Edge& edge = fragments.edges[i];
        std::uint32_t from = welded_[edge.from];
        const auto lead_to = [&](std::uint32_t vertex) {
          const std::uint32_t to = welded_[vertex];
          if (to != from) outlines.edges.push_back({std::exchange(from, to), to});
        };
        if (unmatched[i] != 0) {
          find_junctions(tree, edge, sheet.plane);
          for (const auto& junction : junctions_) lead_to(junction.second);
        }
        lead_to(edge.to);
      }
      outlines.sheets.push_back({first, count_of(outlines.edges)});
    }
    return outlines;
  }

private:
  /// Renumbers the edges' vertices, as indices into used_.
  void number_vertices(Fragments& fragments) {
    number_of_.resize(arrangement_.vertices.size(), no_index);
    used_.clear();
    positions_.clear();
    const auto renumber = [this](std::uint32_t& vertex) {
      if (number_of_[vertex] == no_index) {
        number_of_[vertex] = count_of(used_);
        used_.push_back(vertex);
        positions_.push_back(arrangement_.position(vertex));
      }
      vertex = number_of_[vertex];
    };
    for (Fragments::Edge& edge : fragments.edges) {
      renumber(edge.from);
      renumber(edge.to);
    }
    for (const std::uint32_t vertex : used_) number_of_[vertex] = no_index;
  }

  /// Gives exactly equal vertices one number, and notes the point that each will be welded to:
  /// the one of its cluster with most axial planes, so that what is on the grid stays there.
  void weld(Fragments& fragments, std::vector<Vec3>& points) {
    Clusters clusters(positions_, pivot_, [this](std::uint32_t a, std::uint32_t b) {
      return arrangement_.coincide(used_[a], used_[b]);
    });
    for (Fragments::Edge& edge : fragments.edges) {
      edge.from = clusters.original(edge.from);
      edge.to = clusters.original(edge.to);
    }
    welded_.assign(used_.size(), no_index);
    std::vector<int> best;
    for (std::uint32_t i = 0; i < used_.size(); ++i) {
      std::uint32_t& point = welded_[clusters.root(i)];
      if (point == no_index) {
        point = count_of(points);
        points.emplace_back();
        best.push_back(-1);
      }
      welded_[i] = point;
      int axial = 0;
      for (const std::uint32_t plane : arrangement_.vertices[used_[i]].planes) {
        axial += int{is_axial(arrangement_.planes[plane].normal)};
      }
      if (axial > best[point]) {
        best[point] = axial;
        points[point] = positions_[i];
      }
    }
  }

  /// Flags the edges that are not used equally often in both directions.
  [[nodiscard]] std::vector<std::uint8_t>
  find_unmatched(const std::vector<Fragments::Edge>& edges) const {
    // Each edge is listed at its lower end, and counted at its higher one.
    std::vector<std::uint32_t> first(used_.size(), no_index);
    std::vector<std::uint32_t> next(edges.size());
    for (std::uint32_t i = 0; i < edges.size(); ++i) {
      next[i] = std::exchange(first[std::min(edges[i].from, edges[i].to)], i);
    }
    std::vector<int> balance(used_.size());
    const auto balance_of = [&](std::uint32_t i) -> int& {
      return balance[std::max(edges[i].from, edges[i].to)];
    };
    std::vector<std::uint8_t> unmatched(edges.size());
    for (const std::uint32_t start : first) {
      for (std::uint32_t i = start; i != no_index; i = next[i]) {
        balance_of(i) += edges[i].from < edges[i].to ? 1 : -1;
      }
      for (std::uint32_t i = start; i != no_index; i = next[i]) {
        unmatched[i] = std::uint8_t{balance_of(i) != 0};
      }
      for (std::uint32_t i = start; i != no_index; i = next[i]) balance_of(i) = 0;
    }
    return unmatched;
  }

  [[nodiscard]] std::vector<BoxTree::Item>
  ends_of(const std::vector<Fragments::Edge>& edges,
          const std::vector<std::uint8_t>& unmatched) const {
    std::vector<std::uint8_t> is_end(used_.size());
    for (std::size_t i = 0; i < edges.size(); ++i) {
      is_end[edges[i].from] |= unmatched[i];
      is_end[edges[i].to] |= unmatched[i];
    }
    std::vector<BoxTree::Item> ends;
    for (std::uint32_t i = 0; i < used_.size(); ++i) {
      if (is_end[i] != 0) ends.push_back({positions_[i], i});
    }
    return ends;
  }

  /// Lists the vertices exactly on an edge, in order. Doubles are enough for that order, and for
  /// what is between the ends: vertices too close for them to tell apart are welded anyway.
  void find_junctions(const BoxTree& tree, const Fragments::Edge& edge, std::uint32_t plane) {
    const Vec3 from = positions_[edge.from];
    const Vec3 to = positions_[edge.to];
    const double margin = lesser(tolerance_at(from, pivot_), tolerance_at(to, pivot_)) / 2 +
                          1e-10 * greater(largest_component(from), largest_component(to));
    const Vec3 pad{margin, margin, margin};
    Bounds box{from - pad, from + pad};
    box.add({to - pad, to + pad});
    const Vec3 along = to - from;
    const Vec3 span{std::fabs(along.x), std::fabs(along.y), std::fabs(along.z)};
    const bool slanted = component_sum(along) - largest_component(along) > 1;
    const auto is_near = [&](const Bounds& bounds) {
      if (!boxes_meet(bounds, box)) return false;
      if (!slanted) return true;
      // The axes that could part a line from a box are across both the line and an edge.
      const Vec3 half = bounds.size() * 0.5 + pad;
      const Vec3 off = cross(bounds.center() - from, along);
      return std::fabs(off.x) <= half.y * span.z + half.z * span.y &&
             std::fabs(off.y) <= half.z * span.x + half.x * span.z &&
             std::fabs(off.z) <= half.x * span.y + half.y * span.x;
    };
    const Segment segment(from, to);
    junctions_.clear();
    tree.search(is_near, [&](const BoxTree::Item& item) {
      if (segment.passes(item.center, margin) && item.number != edge.to &&
          arrangement_.side_of(used_[item.number], plane) == 0 &&
          arrangement_.side_of(used_[item.number], edge.plane) == 0) {
        junctions_.emplace_back(segment.progress(item.center), item.number);
      }
    });
    std::sort(junctions_.begin(), junctions_.end());
  }

  const Arrangement& arrangement_;
  Vec3 pivot_;
  std::vector<std::uint32_t> number_of_; ///< For each of the arrangement's vertices.
  std::vector<std::uint32_t> used_;      ///< The arrangement's vertices that the fragments have.
  std::vector<Vec3> positions_;
  std::vector<std::uint32_t> welded_;
  std::vector<std::pair<double, std::uint32_t>> junctions_;
};

} // namespace quakemap::detail
