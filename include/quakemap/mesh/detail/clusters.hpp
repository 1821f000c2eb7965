#pragma once

#include <quakemap/mesh/detail/skin.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace quakemap::detail {

/// Groups points that are within the tolerance of one another, directly or through others.
class Clusters {
public:
  /// `same(a, b)` is asked of close points, and says whether they are one and the same.
  template <class Same>
  Clusters(std::span<const Vec3> points, Vec3 pivot, Same same)
      : parent_(points.size()), original_(points.size()) {
    struct Entry {
      double key;
      std::uint32_t index;
    };
    std::vector<Entry> order(points.size());
    for (std::uint32_t i = 0; i < order.size(); ++i) order[i] = {dot(points[i], skew_axis), i};
    std::sort(order.begin(), order.end(), [](const Entry& a, const Entry& b) {
      return a.key < b.key || (a.key == b.key && a.index < b.index);
    });

    // The front of `order` is reused for the distinct points so far.
    std::size_t distinct = 0;
    for (const Entry entry : order) {
      const std::uint32_t index = entry.index;
      const double reach = tolerance_at(points[index], pivot);
      parent_[index] = original_[index] = index;
      for (std::size_t i = distinct; i-- > 0;) {
        if (entry.key - order[i].key > reach) break;
        const std::uint32_t other = order[i].index;
        const Vec3 gap = points[other] - points[index];
        if (dot(gap, gap) > reach * reach) continue;
        parent_[root(index)] = root(other);
        if (same(index, other)) {
          original_[index] = other;
          break;
        }
      }
      if (original_[index] == index) order[distinct++] = entry;
    }
  }

  /// One point that stands for all those that are the same as this one.
  [[nodiscard]] std::uint32_t original(std::uint32_t point) const { return original_[point]; }

  /// One point that stands for the whole cluster.
  std::uint32_t root(std::uint32_t point) {
    while (parent_[point] != point) point = parent_[point] = parent_[parent_[point]];
    return point;
  }

private:
  std::vector<std::uint32_t> parent_;
  std::vector<std::uint32_t> original_;
};

} // namespace quakemap::detail
