#pragma once

// One sheet's edges as flat rings, with each hole joined to the ring around it.

#include <quakemap/core/detail/sort.hpp>
#include <quakemap/mesh/detail/edge_list.hpp>
#include <quakemap/mesh/detail/shading.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// One visit of a ring to a point. A ring may pass through a point more than once.
struct RingNode {
  Vec2 at;
  std::uint32_t point;
  std::uint32_t previous = no_index;
  std::uint32_t next = no_index;
  bool seen = false;
  bool outer = false; ///< It is in an outer ring, or in a hole that has been joined to one.
};

class RingLinker {
public:
  /// Fills nodes(), and returns one node of each ring. Bridges keep `margin` clear if they can.
  std::span<const std::uint32_t> link(std::span<const OutlineEdge> edges,
                                      std::span<const Vec3> points, Vec3 normal, double margin) {
    begin(points, points[edges[0].from], normal);
    if (first_leaving_.size() < points.size()) first_leaving_.resize(points.size(), no_index);
    next_leaving_.clear();
    for (const OutlineEdge edge : edges) {
      next_leaving_.push_back(std::exchange(first_leaving_[edge.from], count_of(nodes_)));
      nodes_.push_back({flat(edge.from), edge.from});
    }
    for (std::uint32_t i = 0; i < edges.size(); ++i) {
      join(i, take_successor(edges, i));
    }
    starts_.clear();
    holes_.clear();
    for (std::uint32_t i = 0; i < edges.size(); ++i) {
      if (!nodes_[i].seen) sort_ring(i, margin);
    }
    // From right to left, each hole's rightmost point can see something that is already joined.
    detail::sort(holes_.begin(), holes_.end(), [this](std::uint32_t a, std::uint32_t b) {
      return std::tie(nodes_[b].at.x, a) < std::tie(nodes_[a].at.x, b);
    });
    for (const std::uint32_t hole : holes_) bridge(hole, margin);
    return starts_.view();
  }

  /// Fills nodes() from edges that are one ring, in order.
  void link_in_order(std::span<const OutlineEdge> edges, std::span<const Vec3> points,
                     Vec3 normal) {
    begin(points, points[edges[0].from], normal);
    for (std::uint32_t i = 0; i < edges.size(); ++i) {
      nodes_.push_back({flat(edges[i].from), edges[i].from, i - 1, i + 1});
    }
    join(count_of(edges) - 1, 0);
  }

  Array<RingNode>& nodes() { return nodes_; }

private:
  void begin(std::span<const Vec3> points, Vec3 origin, Vec3 normal) {
    points_ = points;
    origin_ = origin;
    right_ = is_axial(normal) ? Vec3{normal.y, normal.z, normal.x} : tangent_of(normal, {});
    up_ = cross(normal, right_);
    nodes_.clear();
  }

  [[nodiscard]] QUAKEMAP_ALWAYS_INLINE Vec2 flat(std::uint32_t point) const {
    return {dot(points_[point] - origin_, right_), dot(points_[point] - origin_, up_)};
  }

  void join(std::uint32_t from, std::uint32_t to) {
    nodes_[from].next = to;
    nodes_[to].previous = from;
  }

  /// Grows with the angle anticlockwise from `a` to `b`, from above 0 to 4 for a whole turn. Unlike
  /// atan2, it is the same on every platform.
  static double turn_between(Vec2 a, Vec2 b) {
    const double ahead = dot_2d(a, b);
    const double left = cross_2d(a, b);
    const double sum = std::fabs(ahead) + std::fabs(left);
    if (sum == 0) return 4;
    return left > 0 ? 1 - ahead / sum : 3 + ahead / sum;
  }

  /// Of the edges that leave where this one ends, the sharpest turn left bounds the same region.
  std::uint32_t take_successor(std::span<const OutlineEdge> edges, std::uint32_t edge) {
    const std::uint32_t point = edges[edge].to;
    std::uint32_t* best = &first_leaving_[point];
    if (next_leaving_[*best] != no_index) {
      const Vec2 back = nodes_[edge].at - nodes_[*best].at;
      double least = 5;
      for (std::uint32_t* link = best; *link != no_index; link = &next_leaving_[*link]) {
        const Vec2 out = flat(edges[*link].to) - nodes_[*link].at;
        const double angle = turn_between(out, back);
        if (angle < least) {
          least = angle;
          best = link;
        }
      }
    }
    return std::exchange(*best, next_leaving_[*best]);
  }

  /// Classifies a ring as an outer ring (anticlockwise) or a hole.
  void sort_ring(std::uint32_t start, double margin) {
    double two_areas = 0;
    double girth = 0;
    std::uint32_t rightmost = start;
    for (std::uint32_t i = start; !nodes_[i].seen; i = nodes_[i].next) {
      nodes_[i].seen = true;
      const Vec2 edge = nodes_[nodes_[i].next].at - nodes_[i].at;
      two_areas += cross_2d(nodes_[i].at - nodes_[start].at, edge);
      girth += std::fabs(edge.x) + std::fabs(edge.y);
      if (nodes_[i].at.x > nodes_[rightmost].at.x) rightmost = i;
    }
    if (two_areas < -margin * girth / 4) {
      holes_.push_back(rightmost);
      return;
    }
    // Slivers that welding has flipped also count as outer rings.
    starts_.push_back(start);
    mark_outer(start);
  }

  void mark_outer(std::uint32_t start) {
    for (std::uint32_t i = start; !nodes_[i].outer; i = nodes_[i].next) nodes_[i].outer = true;
  }

  /// Whether a line from the node to `target` starts into the sheet.
  [[nodiscard]] bool faces(const RingNode& node, Vec2 target) const {
    const Vec2 ahead = nodes_[node.next].at - node.at;
    const Vec2 behind = nodes_[node.previous].at - node.at;
    const bool left_of_ahead = cross_2d(ahead, target - node.at) > 0;
    const bool right_of_behind = cross_2d(target - node.at, behind) > 0;
    return cross_2d(ahead, behind) > 0 ? left_of_ahead && right_of_behind
                                       : left_of_ahead || right_of_behind;
  }

  /// Whether no edge crosses the line between two nodes, and no point is within `margin` of it.
  [[nodiscard]] bool is_clear(const RingNode& a, const RingNode& b, double margin) const {
    const Vec2 along = b.at - a.at;
    const double squared = dot_2d(along, along);
    const double width = margin * std::sqrt(squared);
    const auto is_end = [&](const RingNode& node) {
      return node.point == a.point || node.point == b.point;
    };
    return std::none_of(nodes_.begin(), nodes_.end(), [&](const RingNode& node) {
      if (is_end(node)) return false;
      const double side = cross_2d(along, node.at - a.at);
      const double progress = dot_2d(along, node.at - a.at);
      if (std::fabs(side) <= width && progress > 0 && progress < squared) return true;
      const RingNode& next = nodes_[node.next];
      if (side * cross_2d(along, next.at - a.at) >= 0 || is_end(next)) return false;
      const Vec2 edge = next.at - node.at;
      return cross_2d(edge, a.at - node.at) * cross_2d(edge, b.at - node.at) < 0;
    });
  }

  /// The nearest outer node that a hole's node can see, or `no_index`.
  std::uint32_t find_landing(const RingNode& from, double margin) {
    landings_.clear();
    // Most holes have something near, so the search widens in steps.
    for (int step = 0; step < 15; ++step) {
      const double reach = std::ldexp(128.0 * 128.0, 4 * step);
      const double searched = step == 0 ? 0 : reach / 16;
      for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
        const RingNode& to = nodes_[i];
        const double squared = dot_2d(to.at - from.at, to.at - from.at);
        if (squared <= reach && squared > searched && to.outer && faces(from, to.at) &&
            faces(to, from.at)) {
          landings_.emplace_back(squared, i);
        }
      }
      detail::sort(landings_.begin(), landings_.end());
      for (const auto& [squared, index] : landings_) {
        if (is_clear(from, nodes_[index], margin)) return index;
      }
      landings_.clear();
    }
    return no_index;
  }

  /// Joins a hole to an outer ring by an edge there and an edge back.
  void bridge(std::uint32_t hole, double margin) {
    std::uint32_t from = hole;
    std::uint32_t to = find_landing(nodes_[from], margin);
    // Holes that touch visit their rightmost point twice, and only one visit faces right.
    while (to == no_index && (from = nodes_[from].next) != hole) {
      to = find_landing(nodes_[from], margin);
    }
    if (to == no_index) to = find_landing(nodes_[from], 0);
    if (to == no_index) {
      starts_.push_back(hole);
      return;
    }
    mark_outer(hole);
    const std::uint32_t second_from = count_of(nodes_);
    const std::uint32_t second_to = second_from + 1;
    nodes_.push_back(nodes_[from]);
    nodes_.push_back(nodes_[to]);
    join(nodes_[from].previous, second_from);
    join(second_from, second_to);
    join(second_to, nodes_[to].next);
    join(to, from);
  }

  std::span<const Vec3> points_;
  Vec3 origin_;
  Vec3 right_;
  Vec3 up_;
  Array<RingNode> nodes_;
  /// For each point, the head of a list of the edges that leave it and have no predecessor yet.
  Array<std::uint32_t> first_leaving_;
  Array<std::uint32_t> next_leaving_;
  Array<std::uint32_t> starts_;
  Array<std::uint32_t> holes_;
  std::vector<std::pair<double, std::uint32_t>> landings_;
};

} // namespace quakemap::detail
