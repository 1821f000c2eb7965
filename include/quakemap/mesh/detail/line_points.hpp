#pragma once

#include <quakemap/mesh/detail/edge_list.hpp>
#include <quakemap/mesh/detail/tolerance.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// The points that lie in the middle of a straight edge, in every outline that has them.
class LinePoints {
public:
  /// `edges` has those of all the outlines.
  LinePoints(std::span<const Vec3> points, std::span<const OutlineEdge> edges)
      : points_(points), neighbors_(points.size()), dropped_(points.size()) {
    for (const OutlineEdge edge : edges) {
      neighbors_[edge.from].add(edge.to);
      neighbors_[edge.to].add(edge.from);
    }
  }

  /// Keeps a point, wherever it lies.
  void pin(std::uint32_t point) { neighbors_[point].is_needed = true; }

  void find() {
    std::vector<Neighbors> now = neighbors_;
    for (std::uint32_t i = 0; i < points_.size(); ++i) {
      const auto [a, b] = now[i].points;
      // Far tighter than welding, so that straightening never moves an edge onto a nearby point.
      if (now[i].is_needed || b == no_index || a == b ||
          !Segment(points_[a], points_[b]).passes(points_[i], mesh_tolerance / 64)) {
        continue;
      }
      dropped_[i] = true;
      now[a].points[now[a].slot_of(i)] = b;
      now[b].points[now[b].slot_of(i)] = a;
    }
  }

  /// One outline without the points that find() has found.
  void straighten(std::span<const OutlineEdge> outline, Array<OutlineEdge>& straight) const {
    straight.clear();
    for (OutlineEdge edge : outline) {
      if (dropped_[edge.from]) continue;
      for (std::uint32_t behind = edge.from; dropped_[edge.to];) {
        const Neighbors& around = neighbors_[edge.to];
        behind = std::exchange(edge.to, around.points[1 - around.slot_of(behind)]);
      }
      straight.push_back(edge);
    }
  }

private:
  /// The two points that a point shares edges with, if there are exactly two.
  struct Neighbors {
    std::array<std::uint32_t, 2> points{no_index, no_index};
    bool is_needed = false;

    void add(std::uint32_t point) {
      if (points[0] == point || points[1] == point) return;
      is_needed |= points[1] != no_index;
      if (!is_needed) points[std::size_t{points[0] != no_index}] = point;
    }

    [[nodiscard]] std::size_t slot_of(std::uint32_t point) const {
      return std::size_t{points[1] == point};
    }
  };

  std::span<const Vec3> points_;
  std::vector<Neighbors> neighbors_;
  std::vector<bool> dropped_;
};

} // namespace quakemap::detail
