#pragma once

// A bounding-volume hierarchy with one hull in each leaf.

#include <quakemap/collision/contents.hpp>
#include <quakemap/core/bounds.hpp>
#include <quakemap/core/detail/hierarchy.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace quakemap::detail {

/// A box that moves from `start` to `start + delta`.
struct TreeQuery {
  Vec3 start;
  Vec3 delta;
  Vec3 half_size;
  Contents mask;
  double from = 0; ///< The fraction of the way before which nothing is wanted.
};

class HullTree {
public:
  HullTree() = default;

  /// `contents` runs parallel to `boxes`.
  HullTree(std::span<const Bounds> boxes, std::span<const Contents> contents) {
    const Hierarchy tree = build_hierarchy(boxes);
    nodes_.resize(tree.nodes.size());
    for (std::size_t i = nodes_.size(); i-- > 0;) {
      const Hierarchy::Node& shape = tree.nodes[i];
      if (shape.is_leaf()) {
        const std::uint32_t hull = tree.order[shape.boxes.first];
        nodes_[i] = {boxes[hull], contents[hull], leaf, hull};
      } else {
        const Node& first = nodes_[i + 1];
        const Node& second = nodes_[shape.second];
        nodes_[i] = {first.bounds, first.contents | second.contents, shape.axis, shape.second};
        nodes_[i].bounds.add(second.bounds);
      }
    }
    if (nodes_.empty()) return;
    const auto& [low, high] = nodes_[0].bounds;
    radius_ = length({greater(-low.x, high.x), greater(-low.y, high.y), greater(-low.z, high.z)});
  }

  [[nodiscard]] Bounds bounds() const { return nodes_.empty() ? Bounds{} : nodes_[0].bounds; }
  /// No hull reaches further from the origin, so this holds however the model is turned.
  [[nodiscard]] double radius() const { return radius_; }

  /// Calls `visit(hull)`, roughly from near to far, for each hull whose bounds the box meets
  /// within the fraction `reach` of its way. `visit` returns the reach from then on.
  template <class Visit> void search(const TreeQuery& query, double reach, Visit visit) const {
    if (nodes_.empty()) return;
    const Vec3 inverse{reciprocal(query.delta.x), reciprocal(query.delta.y),
                       reciprocal(query.delta.z)};
    const std::array<bool, 3> backwards{inverse.x < 0, inverse.y < 0, inverse.z < 0};
    const Vec3 high = query.start + query.half_size;
    const Vec3 low = query.start - query.half_size;
    const auto meets = [&](const Bounds& bounds) {
      const Vec3 a = times(bounds.min - high, inverse);
      const Vec3 b = times(bounds.max - low, inverse);
      return greater(greater(lesser(a.x, b.x), lesser(a.y, b.y)),
                     greater(lesser(a.z, b.z), query.from)) <=
             lesser(lesser(greater(a.x, b.x), greater(a.y, b.y)), lesser(greater(a.z, b.z), reach));
    };

    std::array<std::uint32_t, Hierarchy::max_depth> waiting; // Each is written before it is read.
    std::size_t count = 0;
    for (std::uint32_t index = 0;;) {
      const Node& node = nodes_[index];
      if (has_any(node.contents, query.mask) && meets(node.bounds)) {
        if (node.axis != leaf) {
          waiting[count++] = backwards[node.axis] ? index + 1 : node.link;
          index = backwards[node.axis] ? node.link : index + 1;
          continue;
        }
        reach = visit(node.link);
      }
      if (count == 0) return;
      index = waiting[--count];
    }
  }

private:
  static constexpr std::uint32_t leaf = 3;

  struct Node {
    Bounds bounds{};
    Contents contents = Contents::none; ///< Of all hulls below.
    std::uint32_t axis = leaf;          ///< Along which the first child lies before the second.
    std::uint32_t link = 0;             ///< The hull, or the second child. The first comes next.
  };

  static Vec3 times(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

  /// Never infinite, which -ffast-math would not allow.
  static double reciprocal(double value) { return std::fabs(value) < 1e-100 ? 1e100 : 1 / value; }

  std::vector<Node> nodes_;
  double radius_ = 0;
};

} // namespace quakemap::detail
