#pragma once

// The rare slivers that rounding to floats leaves flat.

#include <quakemap/core/detail/sort.hpp>
#include <quakemap/mesh/detail/neighborhood.hpp>
#include <quakemap/mesh/detail/rounding.hpp>
#include <quakemap/mesh/detail/skin.hpp>

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// Whether three distinct corners are collinear. A triangle with two equal corners does not count:
/// its other edges cancel, so it can just be dropped.
inline bool is_flat(const Float3& a, const Float3& b, const Float3& c) {
  return !has_area(a, b, c) && a != b && b != c && c != a;
}

inline bool has_flat_triangle(const Skin& skin, const Rounding& rounding) {
  for (const Skin::Sheet& sheet : skin.sheets) {
    if (sheet.fat) continue;
    const std::span<const Vec3> points = sheet.points.of(skin.points);
    for (const auto& [a, b, c] : sheet.triangles.of(skin.triangles)) {
      if (is_flat(rounding.point(points[a]), rounding.point(points[b]),
                  rounding.point(points[c]))) {
        return true;
      }
    }
  }
  return false;
}

/// Removes flat triangles from a few skins without opening them: the triangle across a sliver's
/// longest edge is split at the sliver's middle corner.
class FlatTriangleRemover {
public:
  FlatTriangleRemover(const Space& space, Vec3 pivot) : rounding_(space, pivot), pivot_(pivot) {}

  /// `brushes` lists the brushes with flat triangles, and all brushes that share edges with those.
  void remove(std::span<const std::uint32_t> brushes, Table<Skin>& skins) {
    for (const std::uint32_t brush : brushes) take_apart(*skins[brush]);
    for (std::uint32_t i = 0; i < triangles_.size(); ++i) queue_if_flat(i);
    in_sliver_.resize(positions_.size());
    for (const auto& entry : queue_) {
      for (const std::uint32_t point : triangles_[entry.second].corners) in_sliver_[point] = true;
    }
    for (std::uint32_t i = 0; i < triangles_.size(); ++i) list_edges(i);
    // Taking the longest first, each step leaves only shorter slivers, so the loop ends. The step
    // limit is for a brush that is kept whole and rounds to a line, where corners coincide.
    for (std::size_t steps = 64 * queue_.size(); steps > 0 && !queue_.empty(); --steps) {
      std::pop_heap(queue_.begin(), queue_.end());
      const std::uint32_t sliver = queue_.back().second;
      queue_.pop_back();
      remove_sliver(sliver);
    }
    put_together(brushes, skins);
  }

private:
  using Edge = std::pair<std::uint32_t, std::uint32_t>;

  struct Owned {
    Triangle corners; ///< All three are equal once it is removed.
    std::uint32_t sheet;
  };

  /// Points that round to the same floats get one index.
  void take_apart(const Skin& skin) {
    for (const Skin::Sheet& sheet : skin.sheets) {
      for (Triangle triangle : sheet.triangles.of(skin.triangles)) {
        for (std::uint32_t& corner : triangle) {
          const Vec3 point = skin.points[sheet.points.first + corner];
          const auto [entry, is_new] = indices_.emplace(rounding_.point(point), count_of(points_));
          corner = entry->second;
          if (!is_new) continue;
          points_.push_back(point);
          positions_.push_back(entry->first);
        }
        triangles_.push_back({triangle, count_of(changed_)});
      }
      changed_.push_back(false);
    }
  }

  void put_together(std::span<const std::uint32_t> brushes, Table<Skin>& skins) {
    std::vector<std::vector<Triangle>> sheets(changed_.size());
    for (const auto& [corners, sheet] : triangles_) {
      if (corners[0] != corners[1]) sheets[sheet].push_back(corners);
    }
    Bounds all;
    for (const Vec3 point : points_) all.add(point);
    SkinBuilder builder;
    TableMemory memory;
    std::size_t index = 0;
    for (const std::uint32_t brush : brushes) {
      bool changed = false;
      for (std::size_t i = 0; i < skins[brush]->sheets.size(); ++i) changed |= changed_[index + i];
      for (const Skin::Sheet& sheet : skins[brush]->sheets) {
        const std::vector<Triangle>& triangles = sheets[index++];
        if (!changed) continue;
        builder.add_sheet(sheet.face, sheet.normal, triangles, points_, tolerance_in(all, pivot_));
      }
      if (changed) skins[brush] = builder.finish(memory);
    }
  }

  /// Rotates a flat triangle's corners so that the one between the other two comes first. Collinear
  /// points can be ordered by comparing their coordinates.
  [[nodiscard]] Triangle middle_first(Triangle triangle) const {
    const auto at = [&](std::size_t i) { return positions_[triangle[i]]; };
    for (int turn = 0; turn < 2 && (at(1) < at(0)) != (at(0) < at(2)); ++turn) {
      triangle = {triangle[1], triangle[2], triangle[0]};
    }
    return triangle;
  }

  void queue_if_flat(std::uint32_t index) {
    Triangle& corners = triangles_[index].corners;
    if (!is_flat(positions_[corners[0]], positions_[corners[1]], positions_[corners[2]])) return;
    corners = middle_first(corners);
    queue_.emplace_back(
        component_sum(widened(positions_[corners[1]]) - widened(positions_[corners[2]])), index);
    std::push_heap(queue_.begin(), queue_.end());
  }

  void list_edges(std::uint32_t index) {
    const Triangle corners = triangles_[index].corners;
    if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]) return;
    for (std::size_t i = 0; i < 3; ++i) {
      const Edge edge{corners[i], corners[(i + 1) % 3]};
      if (in_sliver_[edge.first] && in_sliver_[edge.second]) edges_.emplace(edge, index);
    }
  }

  Triangle take(std::uint32_t index) {
    Owned& triangle = triangles_[index];
    changed_[triangle.sheet] = true;
    return std::exchange(triangle.corners, Triangle{});
  }

  void remove_sliver(std::uint32_t sliver) {
    const auto [middle, from, to] = take(sliver);
    if (from == to) return;
    for (auto [at, end] = edges_.equal_range({to, from}); at != end; ++at) {
      const Owned across = triangles_[at->second];
      if (across.corners[0] == across.corners[1]) continue;
      const auto [a, b, c] = take(at->second);
      const std::uint32_t apex = a ^ b ^ c ^ from ^ to;
      if (apex == middle) return;
      for (const Triangle& half : {Triangle{to, middle, apex}, Triangle{middle, from, apex}}) {
        triangles_.push_back({half, across.sheet});
        queue_if_flat(count_of(triangles_) - 1);
        list_edges(count_of(triangles_) - 1);
      }
      return;
    }
  }

  Rounding rounding_;
  Vec3 pivot_;
  std::map<Float3, std::uint32_t> indices_;
  std::vector<Vec3> points_;
  std::vector<Float3> positions_;
  std::vector<Owned> triangles_;
  std::vector<bool> changed_;                           ///< For each sheet.
  std::vector<std::pair<double, std::uint32_t>> queue_; ///< A heap of slivers by length.
  std::vector<bool> in_sliver_;                         ///< For each point.
  std::multimap<Edge, std::uint32_t> edges_;            ///< Between the points of slivers.
};

/// `neighborhood` is null if each brush is a closed skin of its own.
inline void remove_flat_triangles(const ShapePlan& plan, const Neighborhood* neighborhood,
                                  const Space& space, Table<Skin>& skins) {
  // The model, the stitching class and the brush.
  std::vector<std::tuple<std::uint32_t, std::int64_t, std::uint32_t>> concerned;
  std::vector<bool> listed(skins.size());
  Array<std::uint32_t> scratch;
  for (std::uint32_t i = 0; i < skins.size(); ++i) {
    if (!skins[i] || skins[i]->fat || !has_flat_triangle(*skins[i], {space, plan.pivot_of(i)})) {
      continue;
    }
    const ShapePlan::Brush& own = plan.brushes[i];
    if (neighborhood == nullptr) {
      concerned.emplace_back(own.model, i, i);
      continue;
    }
    for (const std::uint32_t other : neighborhood->around(i, scratch)) {
      if (!listed[other] && skins[other] &&
          plan.brushes[other].stitching_class() == own.stitching_class()) {
        listed[other] = true;
        concerned.emplace_back(own.model, own.stitching_class(), other);
      }
    }
  }
  detail::sort(concerned.begin(), concerned.end());
  std::vector<std::uint32_t> group;
  for (std::size_t i = 0; i < concerned.size(); ++i) {
    const auto [model, kind, brush] = concerned[i];
    group.push_back(brush);
    if (i + 1 < concerned.size() && std::get<0>(concerned[i + 1]) == model &&
        std::get<1>(concerned[i + 1]) == kind) {
      continue;
    }
    FlatTriangleRemover(space, plan.models[model].pivot).remove(group, skins);
    group.clear();
  }
}

} // namespace quakemap::detail
