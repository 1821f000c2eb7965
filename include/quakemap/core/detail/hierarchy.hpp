#pragma once

// The one builder of bounding volume hierarchies. It decides only the tree's shape; brushes, hulls
// and triangles each keep the nodes in the form that suits their own search.

#include <quakemap/core/bounds.hpp>
#include <quakemap/core/detail/inline.hpp>
#include <quakemap/core/detail/slice.hpp>
#include <quakemap/core/detail/sort.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace quakemap::detail {

struct HierarchyOptions {
  std::uint32_t leaf_size = 1; ///< The most boxes in a leaf.
  /// Tries cuts along all three axes and not just the longest, for a tree that many rays will use.
  bool thorough = false;
};

/// A binary tree over numbered boxes.
struct Hierarchy {
  /// No leaf has this many ancestors.
  static constexpr std::size_t max_depth = 64;

  struct Node {
    Slice boxes;              ///< The range in `order` of all boxes below this node.
    std::uint32_t second = 0; ///< The second child, or 0 for a leaf. The first is the next node.
    std::uint32_t axis = 0;   ///< The split axis, along which the first child comes first.

    [[nodiscard]] bool is_leaf() const { return second == 0; }
  };

  std::vector<Node> nodes;          ///< Depth first. Empty if there are no boxes.
  std::vector<std::uint32_t> order; ///< The boxes' indices, leaf by leaf.

  /// For each node, the union of `boxes` below it.
  [[nodiscard]] std::vector<Bounds> node_bounds(std::span<const Bounds> boxes) const {
    std::vector<Bounds> bounds(nodes.size());
    for (std::size_t i = nodes.size(); i-- > 0;) {
      if (nodes[i].is_leaf()) {
        for (const std::uint32_t box : nodes[i].boxes.of(order)) bounds[i].add(boxes[box]);
      } else {
        bounds[i] = bounds[i + 1];
        bounds[i].add(bounds[nodes[i].second]);
      }
    }
    return bounds;
  }
};

/// Splits by the surface area heuristic over bins (Wald 2007).
class HierarchyBuilder {
public:
  HierarchyBuilder(std::span<const Bounds> boxes, const HierarchyOptions& options)
      : options_(options), items_(boxes.size()), spare_(boxes.size()) {
    Bounds all;
    for (const Bounds& box : boxes) all.add(box);
    // Floats are enough for a heuristic, once everything is scaled into the unit cube.
    const double scale = boxes.empty() ? 1 : 1 / greater(largest_component(all.size()), 1e-100);
    const auto lanes = [&](Vec3 point) {
      const Vec3 at = (point - all.min) * scale;
      return Lanes{static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z), 0};
    };
    for (std::uint32_t i = 0; i < boxes.size(); ++i) {
      items_[i] = {{lanes(boxes[i].min), lanes(boxes[i].max)}, i};
    }
  }

  Hierarchy build() {
    if (items_.empty()) return {};
    tree_.nodes.reserve(3 * items_.size() / options_.leaf_size);
    add_node({0, count_of(items_)}, 0);
    tree_.order.reserve(items_.size());
    for (const Item& item : items_) tree_.order.push_back(item.index);
    return std::move(tree_);
  }

private:
  /// Nodes deeper than this are split at the median, so that 2^32 boxes stay within
  /// Hierarchy::max_depth.
  static constexpr std::size_t free_depth = Hierarchy::max_depth - 33;
  static constexpr std::size_t most_bins = 16;

  /// X, Y, Z and a spare, so that compilers use one vector instruction for all.
  using Lanes = std::array<float, 4>;

  struct Box {
    Lanes min{2, 2, 2, 2};
    Lanes max{0, 0, 0, 0};

    QUAKEMAP_ALWAYS_INLINE void add(const Box& other) {
      Box both;
      for (std::size_t i = 0; i < 4; ++i) {
        both.min[i] = other.min[i] < min[i] ? other.min[i] : min[i];
        both.max[i] = other.max[i] > max[i] ? other.max[i] : max[i];
      }
      *this = both;
    }

    [[nodiscard]] float size(std::size_t axis) const { return max[axis] - min[axis]; }
    [[nodiscard]] float area() const { return size(0) * (size(1) + size(2)) + size(1) * size(2); }
    /// Twice the centre, which saves a multiplication.
    [[nodiscard]] float center(std::size_t axis) const { return min[axis] + max[axis]; }
  };

  struct Item {
    Box box;
    std::uint32_t index = 0;
  };

  /// The items whose centre along `axis` is below `at` go first.
  struct Cut {
    std::uint32_t axis = 0;
    float at = 0;
    float cost = 1e30F;
  };

  void add_node(Slice slice, std::size_t depth) {
    const std::uint32_t index = count_of(tree_.nodes);
    tree_.nodes.push_back({slice});
    if (slice.size() <= options_.leaf_size) return;

    const std::span<Item> items = slice.of(items_);
    const Box centers = centers_of(items);
    Cut cut{centers.size(1) > centers.size(0) ? 1U : 0U};
    if (centers.size(2) > centers.size(cut.axis)) cut.axis = 2;
    std::uint32_t first_count = 0;
    if (depth < free_depth && items.size() > 4) {
      const std::uint32_t longest = cut.axis;
      for (std::uint32_t axis = 0; axis < 3; ++axis) {
        if (options_.thorough || axis == longest) improve(cut, items, centers, axis);
      }
      first_count = partition(items, cut);
    }
    if (first_count == 0 || first_count == items.size()) first_count = halve(items, cut.axis);

    add_node({slice.first, slice.first + first_count}, depth + 1);
    tree_.nodes[index].second = count_of(tree_.nodes);
    tree_.nodes[index].axis = cut.axis;
    add_node({slice.first + first_count, slice.last}, depth + 1);
  }

  static Box centers_of(std::span<const Item> items) {
    Box centers;
    for (const Item& item : items) {
      Lanes center;
      for (std::size_t i = 0; i < 4; ++i) center[i] = item.box.center(i);
      centers.add({center, center});
    }
    return centers;
  }

  /// Replaces `cut` if there is a cheaper one along this axis.
  static void improve(Cut& cut, std::span<const Item> items, const Box& centers,
                      std::uint32_t axis) {
    if (centers.size(axis) < 1e-12F) return;
    const std::size_t bin_count = std::min(most_bins, 2 + items.size() / 3);
    const float width = centers.size(axis) / static_cast<float>(bin_count) * 1.0001F;
    const float density = 1 / width;
    std::array<Box, most_bins> bins{};
    std::array<std::uint32_t, most_bins> counts{};
    for (const Item& item : items) {
      const auto bin = static_cast<std::uint32_t>(
          static_cast<int>((item.box.center(axis) - centers.min[axis]) * density));
      bins[bin].add(item.box);
      ++counts[bin];
    }
    std::array<float, most_bins> costs_after{};
    Box box;
    std::uint32_t count = 0;
    for (std::size_t bin = bin_count - 1; bin > 0; --bin) {
      box.add(bins[bin]);
      count += counts[bin];
      costs_after[bin] = box.area() * static_cast<float>(count);
    }
    box = {};
    count = 0;
    for (std::size_t bin = 1; bin < bin_count; ++bin) {
      box.add(bins[bin - 1]);
      count += counts[bin - 1];
      const float cost = box.area() * static_cast<float>(count) + costs_after[bin];
      if (cost < cut.cost) cut = {axis, centers.min[axis] + width * static_cast<float>(bin), cost};
    }
  }

  /// Returns the number of items before the cut. Writing each item to both sides avoids an
  /// unpredictable branch.
  std::uint32_t partition(std::span<Item> items, const Cut& cut) {
    std::uint32_t first = 0;
    std::uint32_t second = 0;
    for (const Item item : items) {
      const bool goes_first = item.box.center(cut.axis) < cut.at;
      items[first] = spare_[second] = item;
      first += std::uint32_t{goes_first};
      second += std::uint32_t{!goes_first};
    }
    std::copy_n(spare_.begin(), second, items.subspan(first).begin());
    return first;
  }

  static std::uint32_t halve(std::span<Item> items, std::uint32_t axis) {
    // With ties broken by index, the tree does not depend on the standard library.
    detail::sort(items.begin(), items.end(), [axis](const Item& a, const Item& b) {
      return std::pair(a.box.center(axis), a.index) < std::pair(b.box.center(axis), b.index);
    });
    return count_of(items) / 2;
  }

  HierarchyOptions options_;
  std::vector<Item> items_;
  std::vector<Item> spare_;
  Hierarchy tree_;
};

/// The boxes must be finite and not empty.
inline Hierarchy build_hierarchy(std::span<const Bounds> boxes,
                                 const HierarchyOptions& options = {}) {
  return HierarchyBuilder(boxes, options).build();
}

} // namespace quakemap::detail
