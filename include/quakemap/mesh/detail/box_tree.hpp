#pragma once

#include <quakemap/core/bounds.hpp>
#include <quakemap/mesh/detail/skin.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// Whether the boxes overlap or touch.
inline bool boxes_meet(const Bounds& a, const Bounds& b) {
  // Maxima cost less than six branches that cannot be predicted.
  const Vec3 below = a.min - b.max;
  const Vec3 above = b.min - a.max;
  return greater(greater(greater(below.x, below.y), greater(below.z, above.x)),
                 greater(above.y, above.z)) <= 0;
}

/// A bounding volume hierarchy over numbered boxes or points.
class BoxTree {
public:
  struct Item {
    Vec3 center;
    std::uint32_t number;
  };

  /// `bounds_of(item)` gives an item's box.
  template <class BoundsOf>
  BoxTree(std::vector<Item> items, const BoundsOf& bounds_of) : items_(std::move(items)) {
    Bounds centers;
    for (const Item& item : items_) centers.add(item.center);
    nodes_.reserve(items_.size() / 2);
    if (!items_.empty()) build({0, count_of(items_)}, centers, bounds_of);
  }

  /// Calls `visit(item)` for the items of each leaf for whose box `enter(bounds)` holds.
  template <class Enter, class Visit> void search(const Enter& enter, const Visit& visit) const {
    for (std::uint32_t index = 0; index < nodes_.size();) {
      const Node& node = nodes_[index];
      if (!enter(node.bounds)) {
        index = node.after;
        continue;
      }
      for (const Item& item : node.items.of(items_)) visit(item);
      ++index;
    }
  }

private:
  struct Node {
    Bounds bounds;
    Slice items;             ///< Empty but for a leaf.
    std::uint32_t after = 0; ///< The first node that is not below this one.
  };

  /// `region` holds the items' centres.
  template <class BoundsOf> Bounds build(Slice slice, Bounds region, const BoundsOf& bounds_of) {
    const std::size_t index = nodes_.size();
    nodes_.emplace_back();
    const std::span<Item> items = slice.of(items_);
    Bounds bounds;
    if (items.size() <= 8) {
      for (const Item& item : items) bounds.add(bounds_of(item));
      nodes_[index].items = slice;
    } else {
      const Vec3 size = region.size();
      const std::size_t wider = size.y > size.x ? 1 : 0;
      const std::size_t axis = size.z > size[wider] ? 2 : wider;
      const std::uint32_t half = slice.size() / 2;
      std::nth_element(
          items.begin(), items.begin() + half, items.end(),
          [axis](const Item& a, const Item& b) { return a.center[axis] < b.center[axis]; });
      Bounds upper = region;
      region.max[axis] = upper.min[axis] = items[half].center[axis];
      bounds = build({slice.first, slice.first + half}, region, bounds_of);
      bounds.add(build({slice.first + half, slice.last}, upper, bounds_of));
    }
    nodes_[index].bounds = bounds;
    nodes_[index].after = count_of(nodes_);
    return bounds;
  }

  std::vector<Item> items_;
  std::vector<Node> nodes_; ///< Each parent comes just before its children.
};

} // namespace quakemap::detail
