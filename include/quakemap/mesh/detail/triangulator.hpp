#pragma once

#include <quakemap/mesh/detail/rings.hpp>
#include <quakemap/mesh/detail/skin.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>

namespace quakemap::detail {

/// Fills outlines by clipping ears, fat ones first. However tangled an outline is, its triangles
/// have exactly its edges as their border, so a closed skin stays closed.
class Triangulator {
public:
  /// The triangles index `points`, and are valid until the next call. They keep `tolerance` clear
  /// of other points where they can.
  std::span<const Triangle> fill(std::span<const OutlineEdge> edges, std::span<const Vec3> points,
                                 Vec3 normal, double tolerance) {
    triangles_.clear();
    convex_ = false;
    for (const std::uint32_t start : linker_.link(edges, points, normal, tolerance)) {
      clip_ring(start, tolerance);
    }
    return triangles_.view();
  }

  /// fill() for a convex polygon whose edges are in order, and may be in line with one another.
  std::span<const Triangle> fill_convex(std::span<const OutlineEdge> edges,
                                        std::span<const Vec3> points, Vec3 normal,
                                        double tolerance) {
    triangles_.clear();
    convex_ = true;
    linker_.link_in_order(edges, points, normal);
    clip_ring(0, tolerance);
    return triangles_.view();
  }

private:
  struct Ear {
    Vec2 at;
    double score; ///< Higher is fatter. `unfit` if it is flat, reflex or known to be blocked.
    std::uint32_t node;
    std::uint32_t point;
  };

  static constexpr double unfit = -2;
  /// A margin that accepts any corner as an ear.
  static constexpr double anything = -1;

  RingNode& node(std::uint32_t index) { return linker_.nodes()[index]; }

  void clip_ring(std::uint32_t start, double tolerance) {
    ears_.clear();
    ear_of_.resize(linker_.nodes().size());
    for (std::uint32_t i = start; ears_.empty() || i != start; i = node(i).next) {
      ear_of_[i] = count_of(ears_);
      ears_.push_back({node(i).at, 0, i, node(i).point});
    }
    // Triangles keep the tolerance clear of other points while they can, then less and less.
    const std::array margins{tolerance, tolerance / 8, 0.0, anything};
    std::size_t level = 0;
    bool stuck = true;
    // A valid ring takes about three tries for each corner.
    std::size_t tries = 64 * ears_.size();
    if (ears_.size() > 3) score_all(margins[level]);
    while (ears_.size() > 3) {
      Ear* const best = fattest();
      if (best == nullptr) {
        level = stuck ? level + 1 : 0;
        if (tries == 0) level = margins.size() - 1;
        stuck = true;
        score_all(margins[level]);
      } else if (margins[level] != anything && is_blocked(node(best->node), margins[level])) {
        best->score = unfit;
        tries -= std::size_t{tries > 0};
      } else {
        clip(best->node, margins[level]);
        stuck = false;
        if (level > 0 && tries > 0) {
          level = 0;
          stuck = true;
          score_all(margins[level]);
        }
      }
    }
    if (ears_.size() == 3) emit(node(ears_[0].node));
  }

  /// The first ear with the highest score, or null. Two passes cost less than a branch for each
  /// ear.
  Ear* fattest() {
    Ear* found = ears_.begin() + hollow_count_;
    double highest = unfit;
    for (const Ear* ear = found; ear != ears_.end(); ++ear) highest = greater(ear->score, highest);
    if (highest == unfit) return nullptr;
    while (found->score < highest) ++found;
    return found;
  }

  void swap_ears(std::uint32_t a, std::uint32_t b) {
    std::swap(ears_[a], ears_[b]);
    ear_of_[ears_[a].node] = a;
    ear_of_[ears_[b].node] = b;
  }

  QUAKEMAP_ALWAYS_INLINE void set_score(std::uint32_t index, double value) {
    ears_[index].score = value;
    if (value == unfit && index >= hollow_count_)
      swap_ears(index, hollow_count_++);
    else if (value != unfit && index < hollow_count_)
      swap_ears(index, --hollow_count_);
  }

  void score_all(double margin) {
    hollow_count_ = 0;
    for (std::uint32_t i = 0; i < ears_.size(); ++i)
      set_score(i, score(node(ears_[i].node), margin));
  }

  QUAKEMAP_ALWAYS_INLINE double score(const RingNode& tip, double margin) {
    const RingNode& before = node(tip.previous);
    const RingNode& after = node(tip.next);
    // The tip of a slit is clipped first, and produces no triangle.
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
    const auto reaches_base = [&](Vec2 at) { return cross_2d(base, at - after.at) + width >= 0; };
    // In a convex ring, the points nearest to an ear's base are the next one on each side.
    if (convex_) return reaches_base(node(after.next).at) || reaches_base(node(before.previous).at);
    const Vec2 in = tip.at - before.at;
    const Vec2 out = after.at - tip.at;
    // If any point is inside the ear, then so is a reflex or flat corner.
    for (const Ear& ear : ears_.view(0, hollow_count_)) {
      const Vec2 offset = ear.at - tip.at;
      const double depth = lesser(cross_2d(base, ear.at - after.at) + width,
                                  lesser(cross_2d(in, offset), cross_2d(out, offset)));
      if (depth >= 0 && ear.point != before.point && ear.point != tip.point &&
          ear.point != after.point) {
        return true;
      }
    }
    return false;
  }

  void emit(const RingNode& tip) {
    const Triangle triangle{node(tip.previous).point, tip.point, node(tip.next).point};
    if (triangle[0] != triangle[2]) triangles_.push_back(triangle);
  }

  void clip(std::uint32_t tip, double margin) {
    emit(node(tip));
    const std::uint32_t before = node(tip).previous;
    std::uint32_t after = node(tip).next;
    std::uint32_t twin = no_index;
    if (node(before).point == node(after).point) twin = std::exchange(after, node(after).next);
    node(before).next = after;
    node(after).previous = before;
    for (const std::uint32_t index : {before, after})
      set_score(ear_of_[index], score(node(index), margin));
    drop(tip);
    if (twin != no_index) drop(twin);
  }

  void drop(std::uint32_t index) {
    set_score(ear_of_[index], 0);
    ears_[ear_of_[index]] = ears_.back();
    ear_of_[ears_.back().node] = ear_of_[index];
    ears_.pop_back();
  }

  Array<Triangle> triangles_;
  bool convex_ = false;
  RingLinker linker_;
  Array<Ear> ears_;                ///< One for each node that is left in the ring.
  std::uint32_t hollow_count_ = 0; ///< The reflex and flat corners come first in ears_.
  Array<std::uint32_t> ear_of_;
};

} // namespace quakemap::detail
