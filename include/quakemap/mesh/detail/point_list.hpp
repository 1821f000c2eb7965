#pragma once

#include <quakemap/core/detail/array.hpp>
#include <quakemap/core/detail/stage.hpp>
#include <quakemap/mesh/detail/boxes.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

namespace quakemap::detail {

/// One brush's points, each with a `position`, for its neighbours to search. They were made face by
/// face, so runs of them lie close together, and boxes round runs serve without any sorting.
template <class Point> class PointList {
public:
  PointList() = default;

  /// `boxes` is scratch memory.
  PointList(std::span<const Point> points, Array<Bounds>& boxes, TableMemory& memory)
      : points_(memory.copy(points)) {
    const std::size_t leaves = std::bit_ceil((points.size() + run - 1) / run);
    boxes.assign(2 * leaves - 1, Bounds{});
    for (std::size_t i = 0; i < points.size(); ++i) {
      boxes[leaves - 1 + i / run].add(points[i].position);
    }
    for (std::size_t i = leaves - 1; i-- > 0;) {
      boxes[i] = boxes[2 * i + 1];
      boxes[i].add(boxes[2 * i + 2]);
    }
    boxes_ = memory.copy(boxes);
  }

  [[nodiscard]] std::span<const Point> all() const { return points_; }
  [[nodiscard]] const Bounds& bounds() const { return boxes_[0]; }

  /// Appends the points in the box to `found`, in their order.
  void find(const Bounds& box, Array<const Point*>& found, std::size_t node = 0) const {
    if (!boxes_meet(boxes_[node], box)) return;
    if (node < boxes_.size() / 2) {
      find(box, found, 2 * node + 1);
      find(box, found, 2 * node + 2);
      return;
    }
    const std::size_t first = (node - boxes_.size() / 2) * run;
    const Point** end = found.room_for(run);
    for (const Point& point : points_.subspan(first, std::min(run, points_.size() - first))) {
      *end = &point;
      end += int{box_holds(box, point.position)};
    }
    found.end_at(end);
  }

private:
  static constexpr std::size_t run = 16;

  std::span<const Point> points_;
  std::span<const Bounds> boxes_; ///< A binary heap, whose leaves are the runs.
};

} // namespace quakemap::detail
