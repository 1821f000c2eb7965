#pragma once

#include <quakemap/core/detail/array.hpp>
#include <quakemap/core/detail/hierarchy.hpp>
#include <quakemap/mesh/detail/box_lanes.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace quakemap::detail {

/// A BVH that finds the boxes that overlap or touch a box, after all are rounded to floats.
class BoxTree {
public:
  BoxTree() = default;

  /// Empty boxes are never found. The boxes are numbered from `first_index`.
  explicit BoxTree(std::span<const Bounds> boxes, std::uint32_t first_index = 0) {
    Source source;
    source.boxes.reserve(boxes.size());
    source.indices.reserve(boxes.size());
    for (std::uint32_t i = 0; i < boxes.size(); ++i) {
      if (boxes[i].empty()) continue;
      source.boxes.push_back(boxes[i]);
      source.indices.push_back(first_index + i);
    }
    if (source.boxes.empty()) return;
    source.tree = build_hierarchy(source.boxes, {.leaf_size = width});
    source.node_boxes = source.tree.node_bounds(source.boxes);
    nodes_.reserve(source.tree.nodes.size() * 3 / 4 + 1);
    add_node(source, 0);
  }

  /// Appends the indices of the boxes that meet `box` to `found`, in no particular order.
  void find(const Bounds& box, Array<std::uint32_t>& found) const {
    if (nodes_.empty()) return;
    const BoxLanes lanes = BoxLanes::all(box);
    std::array<std::uint32_t, width * Hierarchy::max_depth> waiting; // Written before it is read.
    waiting[0] = 0;
    for (std::size_t count = 1; count > 0;) {
      const Node& node = nodes_[waiting[--count]];
      const auto& [low, high] = node.boxes;
      std::uint32_t met = meeting(low.min, low.max, lanes) | meeting(high.min, high.max, lanes)
                                                                 << lane_count;
      if (node.is_leaf) {
        while (met != 0) found.push_back(node.children[take_lowest(met)]);
      } else {
        while (met != 0) waiting[count++] = node.children[take_lowest(met)];
      }
    }
  }

private:
  static constexpr std::uint32_t width = 2 * lane_count;

  struct Source {
    std::vector<Bounds> boxes;
    std::vector<std::uint32_t> indices;
    Hierarchy tree;
    std::vector<Bounds> node_boxes;
  };

  struct Node {
    std::array<BoxLanes, 2> boxes{};
    std::array<std::uint32_t, width> children{}; ///< Nodes, or in a leaf the boxes' indices.
    bool is_leaf = false;

    void set(std::uint32_t slot, const Bounds& box, std::uint32_t child) {
      boxes[slot / lane_count].min.set(slot % lane_count, box.min);
      boxes[slot / lane_count].max.set(slot % lane_count, box.max);
      children[slot] = child;
    }
  };

  /// Collapses the top of a binary subtree into one node, expanding the children with most boxes.
  std::uint32_t add_node(const Source& source, std::uint32_t top) {
    const std::vector<Hierarchy::Node>& binary = source.tree.nodes;
    const std::uint32_t index = count_of(nodes_);
    nodes_.push_back({.is_leaf = binary[top].is_leaf()});
    std::uint32_t count = 0;
    if (binary[top].is_leaf()) {
      for (const std::uint32_t box : binary[top].boxes.of(source.tree.order)) {
        nodes_[index].set(count++, source.boxes[box], source.indices[box]);
      }
      return index;
    }
    std::array<std::uint32_t, width> children{top};
    for (count = 1; count < width; ++count) {
      std::uint32_t& largest = *std::max_element(
          children.begin(), children.begin() + count, [&](std::uint32_t a, std::uint32_t b) {
            return binary[a].boxes.size() < binary[b].boxes.size();
          });
      if (binary[largest].is_leaf()) break;
      children[count] = binary[largest++].second;
    }
    for (std::uint32_t slot = 0; slot < count; ++slot) {
      const std::uint32_t child = add_node(source, children[slot]);
      nodes_[index].set(slot, source.node_boxes[children[slot]], child);
    }
    return index;
  }

  std::vector<Node> nodes_;
};

} // namespace quakemap::detail
