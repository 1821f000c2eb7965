#pragma once

#include <quakemap/core/detail/array.hpp>
#include <quakemap/core/detail/hierarchy.hpp>
#include <quakemap/mesh/detail/boxes.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace quakemap::detail {

/// Finds the boxes that meet a box.
class BoxTree {
public:
  BoxTree() = default;

  /// Empty boxes are never found. The first has the index `first_index`.
  explicit BoxTree(std::span<const Bounds> boxes, std::uint32_t first_index = 0) {
    std::vector<Bounds> kept;
    std::vector<std::uint32_t> indices;
    kept.reserve(boxes.size());
    indices.reserve(boxes.size());
    for (std::uint32_t i = 0; i < boxes.size(); ++i) {
      if (boxes[i].empty()) continue;
      kept.push_back(boxes[i]);
      indices.push_back(first_index + i);
    }
    const Hierarchy tree = build_hierarchy(kept, {.leaf_size = 8});
    items_.reserve(kept.size());
    for (const std::uint32_t i : tree.order) items_.push_back({kept[i], indices[i]});
    const std::vector<Bounds> bounds = tree.node_bounds(kept);
    nodes_.resize(tree.nodes.size());
    for (std::uint32_t i = count_of(nodes_); i-- > 0;) {
      const Hierarchy::Node& node = tree.nodes[i];
      nodes_[i] = node.is_leaf() ? Node{bounds[i], node.boxes, i + 1}
                                 : Node{bounds[i], {}, nodes_[node.second].after};
    }
  }

  /// Appends their indices to `found`, in no useful order.
  void find(const Bounds& box, Array<std::uint32_t>& found) const {
    for (std::uint32_t index = 0; index < nodes_.size();) {
      const Node& node = nodes_[index];
      if (!boxes_meet(node.bounds, box)) {
        index = node.after;
        continue;
      }
      ++index;
      if (node.items.size() == 0) continue;
      std::uint32_t* end = found.room_for(node.items.size());
      for (const Item& item : node.items.of(items_)) {
        *end = item.index;
        end += int{boxes_meet(item.bounds, box)};
      }
      found.end_at(end);
    }
  }

private:
  struct Item {
    Bounds bounds;
    std::uint32_t index;
  };

  struct Node {
    Bounds bounds;
    Slice items;             ///< Empty but for a leaf.
    std::uint32_t after = 0; ///< The first node that is not below this one.
  };

  std::vector<Item> items_;
  std::vector<Node> nodes_; ///< Each parent comes just before its children.
};

} // namespace quakemap::detail
