#pragma once

#include <quakemap/mesh/detail/outlines.hpp>
#include <quakemap/mesh/detail/rings.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// Fills outlines by clipping ears, fat ones first. However tangled an outline is, its triangles
/// have exactly its edges as their border, so a closed skin stays closed.
class Triangulator {
public:
  Triangulator(std::span<const Vec3> points, Vec3 pivot)
      : points_(points), pivot_(pivot), linker_(points) {}

  void fill(std::span<const OutlineEdge> edges, Vec3 normal, std::vector<Triangle>& out) {
    double tolerance = 0;
    for (const OutlineEdge edge : edges) {
      tolerance = greater(tolerance, tolerance_at(points_[edge.from], pivot_));
    }
    for (const std::uint32_t start : linker_.link(edges, normal, tolerance)) {
      ears_.clear();
      for (std::uint32_t i = start; ears_.empty() || i != start; i = node(i).next) {
        ears_.push_back({i, 0});
      }
      clip_ring(tolerance, out);
    }
  }

private:
  struct Ear {
    std::uint32_t node;
    double score; ///< Higher is fatter. `unfit` if it is flat, hollow or known to be blocked.
  };

  static constexpr double unfit = -2;
  /// As a margin, lets any corner pass for an ear.
  static constexpr double anything = -1;

  RingNode& node(std::uint32_t index) { return linker_.nodes()[index]; }

  void clip_ring(double tolerance, std::vector<Triangle>& out) {
    // Triangles keep the tolerance clear of other points while they can, then less and less.
    const std::array margins{tolerance, tolerance / 8, 0.0, anything};
    std::size_t level = 0;
    bool stuck = true;
    // A sound ring takes about three tries a corner.
    std::size_t tries = 64 * ears_.size();
    score_all(margins[level]);
    while (ears_.size() > 3) {
      const auto best = std::max_element(
          ears_.begin(), ears_.end(), [](const Ear& a, const Ear& b) { return a.score < b.score; });
      if (best->score == unfit) {
        level = stuck ? level + 1 : 0;
        if (tries == 0) level = margins.size() - 1;
        stuck = true;
        score_all(margins[level]);
      } else if (margins[level] != anything && is_blocked(node(best->node), margins[level])) {
        best->score = unfit;
        tries -= std::size_t{tries > 0};
      } else {
        clip(best->node, margins[level], out);
        stuck = false;
        if (level > 0 && tries > 0) {
          level = 0;
          stuck = true;
          score_all(margins[level]);
        }
      }
    }
    if (ears_.size() == 3) emit(node(ears_[0].node), out);
  }

  void score_all(double margin) {
    for (Ear& ear : ears_) ear.score = score(node(ear.node), margin);
  }

  double score(const RingNode& tip, double margin) {
    const RingNode& before = node(tip.previous);
    const RingNode& after = node(tip.next);
    // The end of a slit goes at once, and gives no triangle.
    if (before.point == after.point) return 2;
    const Vec2 in = tip.at - before.at;
    const Vec2 out = after.at - tip.at;
    const Vec2 base = after.at - before.at;
    const double two_areas = cross_2d(in, out);
    const double longest = greater(dot_2d(base, base), greater(dot_2d(in, in), dot_2d(out, out)));
    if (margin != anything &&
        (two_areas <= 0 || two_areas * two_areas <= margin * margin * longest)) {
      return unfit;
    }
    return longest > 0 ? two_areas / longest : 0;
  }

  /// Whether another point is in the ear, or within `margin` of its base.
  bool is_blocked(const RingNode& tip, double margin) {
    const RingNode& before = node(tip.previous);
    const RingNode& after = node(tip.next);
    if (before.point == after.point) return false;
    const Vec2 base = before.at - after.at;
    const double width = margin * std::sqrt(dot_2d(base, base));
    return std::any_of(ears_.begin(), ears_.end(), [&](const Ear& ear) {
      const RingNode& other = node(ear.node);
      return lesser(cross_2d(base, other.at - after.at) + width,
                    lesser(cross_2d(tip.at - before.at, other.at - tip.at),
                           cross_2d(after.at - tip.at, other.at - tip.at))) >= 0 &&
             other.point != before.point && other.point != tip.point && other.point != after.point;
    });
  }

  void emit(const RingNode& tip, std::vector<Triangle>& out) {
    const Triangle triangle{node(tip.previous).point, tip.point, node(tip.next).point};
    if (triangle[0] != triangle[2]) out.push_back(triangle);
  }

  void clip(std::uint32_t tip, double margin, std::vector<Triangle>& out) {
    emit(node(tip), out);
    const std::uint32_t before = node(tip).previous;
    std::uint32_t after = node(tip).next;
    std::uint32_t twin = no_index;
    if (node(before).point == node(after).point) twin = std::exchange(after, node(after).next);
    node(before).next = after;
    node(after).previous = before;
    std::size_t kept = 0;
    for (Ear ear : ears_) {
      if (ear.node == before || ear.node == after) ear.score = score(node(ear.node), margin);
      if (ear.node != tip && ear.node != twin) ears_[kept++] = ear;
    }
    ears_.resize(kept);
  }

  std::span<const Vec3> points_;
  Vec3 pivot_;
  RingLinker linker_;
  std::vector<Ear> ears_; ///< One for each node that is left in the ring.
};

} // namespace quakemap::detail
