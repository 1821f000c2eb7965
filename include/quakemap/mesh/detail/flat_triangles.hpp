#pragma once

#include <quakemap/mesh/detail/rounding.hpp>
#include <quakemap/mesh/detail/skin.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// Removes the rare slivers that rounding to floats leaves flat, without opening the skin: the
/// triangle across a sliver's longest edge is split at the sliver's middle corner.
class FlatTriangleRemover {
public:
  FlatTriangleRemover(Skin& skin, std::span<const Float3> positions)
      : skin_(skin), positions_(positions) {}

  void remove() {
    for (std::uint32_t i = 0; i < skin_.triangles.size(); ++i) queue_if_flat(i);
    if (queue_.empty()) return;
    concerned_.resize(positions_.size());
    for (const auto& entry : queue_) {
      for (const std::uint32_t point : skin_.triangles[entry.second]) concerned_[point] = true;
    }
    for (std::uint32_t i = 0; i < skin_.triangles.size(); ++i) list_edges(i);
    // Longest first, a step leaves only shorter slivers. The count is for a brush that is kept
    // whole and rounds to a line, where corners coincide.
    for (std::size_t steps = 64 * queue_.size(); steps > 0 && !queue_.empty(); --steps) {
      std::pop_heap(queue_.begin(), queue_.end());
      const std::uint32_t sliver = queue_.back().second;
      queue_.pop_back();
      remove(sliver);
    }
  }

private:
  using Edge = std::pair<std::uint32_t, std::uint32_t>;

  /// The corners from the one that is between the others on. In a line, the order of coordinates
  /// is the order along it.
  [[nodiscard]] Triangle from_middle(Triangle triangle) const {
    const auto at = [&](std::size_t i) { return positions_[triangle[i]]; };
    for (int turn = 0; turn < 2 && (at(1) < at(0)) != (at(0) < at(2)); ++turn) {
      triangle = {triangle[1], triangle[2], triangle[0]};
    }
    return triangle;
  }

  /// One with two equal corners is left alone: its other edges cancel, so it can just be dropped.
  void queue_if_flat(std::uint32_t index) {
    const auto [a, b, c] = skin_.triangles[index];
    if (has_area(positions_[a], positions_[b], positions_[c]) || positions_[a] == positions_[b] ||
        positions_[b] == positions_[c] || positions_[c] == positions_[a]) {
      return;
    }
    const Triangle turned = skin_.triangles[index] = from_middle({a, b, c});
    queue_.emplace_back(
        component_sum(widened(positions_[turned[1]]) - widened(positions_[turned[2]])), index);
    std::push_heap(queue_.begin(), queue_.end());
  }

  void list_edges(std::uint32_t index) {
    const Triangle triangle = skin_.triangles[index];
    for (std::size_t i = 0; i < 3; ++i) {
      const Edge edge{triangle[i], triangle[(i + 1) % 3]};
      if (concerned_[edge.first] && concerned_[edge.second]) edges_.emplace(edge, index);
    }
  }

  /// A removed triangle has three equal corners.
  Triangle take(std::uint32_t index) {
    const Triangle triangle = skin_.triangles[index];
    skin_.triangles[index].fill(triangle[0]);
    return triangle;
  }

  void remove(std::uint32_t sliver) {
    const auto [middle, from, to] = take(sliver);
    if (from == to) return;
    for (auto [at, end] = edges_.equal_range({to, from}); at != end; ++at) {
      const std::uint32_t across = at->second;
      if (skin_.triangles[across][0] == skin_.triangles[across][1]) continue;
      const auto [a, b, c] = take(across);
      const std::uint32_t apex = a ^ b ^ c ^ from ^ to;
      if (apex != middle) replace(across, {to, middle, apex}, {middle, from, apex});
      return;
    }
  }

  /// The two go in a sheet of their own, like that of the triangle that they replace.
  void replace(std::uint32_t old, const Triangle& first, const Triangle& second) {
    Skin::Sheet sheet = *std::partition_point(
        skin_.sheets.begin(), skin_.sheets.end(),
        [old](const Skin::Sheet& each) { return each.triangles.last <= old; });
    sheet.triangles = {count_of(skin_.triangles), count_of(skin_.triangles) + 2};
    skin_.sheets.push_back(sheet);
    for (const Triangle& triangle : {first, second}) {
      skin_.triangles.push_back(triangle);
      queue_if_flat(count_of(skin_.triangles) - 1);
      list_edges(count_of(skin_.triangles) - 1);
    }
  }

  Skin& skin_;
  std::span<const Float3> positions_;
  std::vector<std::pair<double, std::uint32_t>> queue_; ///< A heap of slivers by length.
  std::vector<bool> concerned_;                         ///< The points of slivers.
  std::multimap<Edge, std::uint32_t> edges_;            ///< Between such points.
};

} // namespace quakemap::detail
