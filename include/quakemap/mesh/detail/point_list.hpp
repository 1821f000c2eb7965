#pragma once

#include <quakemap/core/detail/array.hpp>
#include <quakemap/core/detail/stage.hpp>
#include <quakemap/mesh/detail/box_lanes.hpp>
#include <quakemap/mesh/detail/boxes.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

namespace quakemap::detail {

/// One brush's points, each with a `position`, for its neighbours to search. They were made face by
/// face, so consecutive points lie close together, and bounding boxes of runs work without sorting.
template <class Point> class PointList {
public:
  PointList() = default;

  /// `points` is not empty.
  PointList(std::span<const Point> points, TableMemory& memory) : points_(memory.copy(points)) {
    const std::span<PointLanes> lanes =
        memory.make<PointLanes>((points.size() + lane_count - 1) / lane_count);
    const std::size_t runs = (points.size() + run_size - 1) / run_size;
    const std::size_t leaves = std::bit_ceil(runs);
    const std::span<Bounds> boxes = memory.make<Bounds>(2 * leaves - 1);
    for (std::size_t run = 0; run < runs; ++run) {
      Bounds box;
      for (std::size_t i = run * run_size; i < std::min((run + 1) * run_size, points.size()); ++i) {
        lanes[i / lane_count].set(i % lane_count, points[i].position);
        box.add(points[i].position);
      }
      boxes[leaves - 1 + run] = box;
    }
    for (std::size_t i = leaves - 1; i-- > 0;) {
      boxes[i] = boxes[2 * i + 1];
      boxes[i].add(boxes[2 * i + 2]);
    }
    lanes_ = lanes;
    boxes_ = boxes;
  }

  [[nodiscard]] std::span<const Point> all() const { return points_; }
  [[nodiscard]] const Bounds& bounds() const { return boxes_[0]; }

  /// Appends the points in the box to `found`, in their order. `lanes` is BoxLanes::all(box).
  QUAKEMAP_ALWAYS_INLINE void find(const Bounds& box, const BoxLanes& lanes,
                                   Array<const Point*>& found) const {
    if (boxes_.size() == 1) {
      find_in_run(0, lanes, found);
    } else {
      find_below(0, box, lanes, found);
    }
  }

private:
  static constexpr std::size_t run_size = 32;

  QUAKEMAP_ALWAYS_INLINE void find_in_run(std::size_t run, const BoxLanes& box,
                                          Array<const Point*>& found) const {
    constexpr std::size_t step = run_size / lane_count;
    std::uint32_t inside = points_in(box, lanes_.data() + run * step,
                                     lanes_.data() + std::min((run + 1) * step, lanes_.size()));
    const Point* const first = &points_[run * run_size];
    const Point** end = found.room_for(run_size);
    while (inside != 0) *end++ = first + take_lowest(inside);
    found.end_at(end);
  }

  void find_below(std::size_t node, const Bounds& box, const BoxLanes& lanes,
                  Array<const Point*>& found) const {
    const std::size_t first_leaf = boxes_.size() / 2;
    for (std::size_t child = 2 * node + 1; child <= 2 * node + 2; ++child) {
      if (!boxes_meet(boxes_[child], box)) continue;
      if (child < first_leaf) {
        find_below(child, box, lanes, found);
      } else {
        find_in_run(child - first_leaf, lanes, found);
      }
    }
  }

  std::span<const Point> points_;
  std::span<const PointLanes> lanes_;
  std::span<const Bounds> boxes_; ///< A binary heap, whose leaves are the runs.
};

} // namespace quakemap::detail
