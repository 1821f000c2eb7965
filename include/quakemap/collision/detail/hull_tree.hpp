#pragma once

// A bounding-volume hierarchy with one hull in each leaf.

#include <quakemap/collision/contents.hpp>
#include <quakemap/core/bounds.hpp>

#include <algorithm>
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
};

class HullTree {
public:
  struct Item {
    Bounds bounds;
    Contents contents;
    std::uint32_t hull;
  };

  HullTree() = default;

  explicit HullTree(std::vector<Item> items) {
    if (items.empty()) return;
    nodes_.reserve(2 * items.size() - 1);
    add_node(items, 0);
  }

  [[nodiscard]] Bounds bounds() const { return nodes_.empty() ? Bounds{} : nodes_[0].bounds; }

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
      return greater(greater(lesser(a.x, b.x), lesser(a.y, b.y)), greater(lesser(a.z, b.z), 0)) <=
             lesser(lesser(greater(a.x, b.x), greater(a.y, b.y)), lesser(greater(a.z, b.z), reach));
    };

    std::array<std::uint32_t, max_depth> waiting; // NOLINT(*-member-init): written before read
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
  // Below this depth nodes are halved, so no tree of 2^32 hulls is deeper than max_depth.
  static constexpr std::size_t free_depth = 32;
  static constexpr std::size_t max_depth = free_depth + 32;
  static constexpr std::size_t bin_count = 16;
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

  static double cost(const Bounds& bounds, std::size_t count) {
    const Vec3 size = bounds.size();
    return (size.x * size.y + size.y * size.z + size.z * size.x) * static_cast<double>(count);
  }

  void add_node(std::span<Item> items, std::size_t depth) {
    const std::size_t index = nodes_.size();
    Node node{.link = items[0].hull};
    Bounds centers;
    for (const Item& item : items) {
      node.bounds.add(item.bounds);
      node.contents |= item.contents;
      centers.add(item.bounds.center());
    }
    nodes_.push_back(node);
    if (items.size() == 1) return;

    const Vec3 spread = centers.size();
    std::uint32_t axis = spread.y > spread.x ? 1 : 0;
    if (spread.z > spread[axis]) axis = 2;
    const bool by_area = depth < free_depth && items.size() > 4 && spread[axis] > 1e-100;
    const std::size_t first_count =
        by_area ? split_by_area(items, axis, centers) : split_in_half(items, axis);
    add_node(items.first(first_count), depth + 1);
    nodes_[index].axis = axis;
    nodes_[index].link = static_cast<std::uint32_t>(nodes_.size());
    add_node(items.subspan(first_count), depth + 1);
  }

  static std::size_t split_in_half(std::span<Item> items, std::size_t axis) {
    const auto middle = items.begin() + std::ssize(items) / 2;
    std::nth_element(items.begin(), middle, items.end(), [axis](const Item& a, const Item& b) {
      return a.bounds.min[axis] + a.bounds.max[axis] < b.bounds.min[axis] + b.bounds.max[axis];
    });
    return items.size() / 2;
  }

  /// The surface area heuristic over bins (Wald 2007).
  static std::size_t split_by_area(std::span<Item> items, std::size_t axis, const Bounds& centers) {
    const double first = centers.min[axis];
    const double density = bin_count / centers.size()[axis];
    const auto bin_of = [&](const Item& item) {
      const double place = ((item.bounds.min[axis] + item.bounds.max[axis]) / 2 - first) * density;
      return static_cast<std::size_t>(static_cast<int>(lesser(greater(place, 0), bin_count - 1)));
    };
    std::array<Bounds, bin_count> bins{};
    std::array<std::size_t, bin_count> counts{};
    for (const Item& item : items) {
      const std::size_t bin = bin_of(item);
      bins[bin].add(item.bounds);
      ++counts[bin];
    }

    std::array<Bounds, bin_count> from = bins;
    for (std::size_t bin = bin_count - 1; bin > 0; --bin) from[bin - 1].add(from[bin]);
    Bounds before;
    std::size_t count = 0;
    std::size_t best = 0;
    double least = 0;
    for (std::size_t bin = 1; bin < bin_count; ++bin) {
      before.add(bins[bin - 1]);
      count += counts[bin - 1];
      if (count == 0 || count == items.size()) continue;
      const double total = cost(before, count) + cost(from[bin], items.size() - count);
      if (best == 0 || total < least) {
        best = bin;
        least = total;
      }
    }
    const auto middle = std::partition(items.begin(), items.end(),
                                       [&](const Item& item) { return bin_of(item) < best; });
    if (middle == items.begin() || middle == items.end()) return split_in_half(items, axis);
    return static_cast<std::size_t>(middle - items.begin());
  }

  std::vector<Node> nodes_;
};

} // namespace quakemap::detail
