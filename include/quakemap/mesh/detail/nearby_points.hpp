#pragma once

#include <quakemap/core/detail/sort.hpp>
#include <quakemap/mesh/detail/box_tree.hpp>
#include <quakemap/mesh/detail/outliner.hpp>
#include <quakemap/mesh/detail/point_set.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// The outlines' points in and around one brush, with an index for each distinct position.
class NearbyPoints {
public:
  /// Collects all points of `own`, and the points of `others` within stitching reach of its bounds.
  void gather(const Outlines& own, std::span<const Outlines* const> others, Vec3 pivot) {
    const double tolerance = tolerance_in(own.points.bounds(), pivot);
    const Bounds reach = padded(own.points.bounds(), stitching_reach * tolerance);
    const BoxLanes lanes = BoxLanes::all(reach);
    points_.clear();
    const Outlines::Point** end = points_.room_for(own.points.all().size());
    for (const Outlines::Point& point : own.points.all()) *end++ = &point;
    points_.end_at(end);
    for (const Outlines* other : others) other->points.find(reach, lanes, points_);

    set_.add_all(points_.view(), index_of_);
    next_point_.clear();
    any_close_ = set_.find_clusters(pivot, tolerance_in(reach, pivot));
    if (any_close_) weld(pivot);

    use_tree_ = own.edges.size() > 256 && positions().size() > 1024;
    if (!use_tree_) {
      lanes_.assign((positions().size() + lane_count - 1) / lane_count, {});
      for (std::size_t i = 0; i < positions().size(); ++i) {
        lanes_[i / lane_count].set(i % lane_count, positions()[i]);
      }
      return;
    }
    std::vector<Bounds> boxes;
    boxes.reserve(positions().size());
    for (const Vec3 position : positions()) boxes.push_back({position, position});
    tree_ = BoxTree(boxes);
  }

  /// How many points gather() took in, counting those that share a position.
  [[nodiscard]] std::size_t gathered() const { return points_.size(); }
  [[nodiscard]] std::span<const Vec3> positions() const { return set_.positions(); }
  [[nodiscard]] std::uint32_t index_of_own(std::uint32_t point) const { return index_of_[point]; }

  /// The index of the position that this position is welded to, which is usually itself.
  [[nodiscard]] std::uint32_t welded(std::uint32_t index) const {
    return any_close_ ? welds_[index].target : index;
  }

  /// Whether any position is welded, or has another within the tolerance.
  [[nodiscard]] bool any_close() const { return any_close_; }

  /// Whether no other position is within the tolerance of it.
  [[nodiscard]] bool is_alone(std::uint32_t index) const {
    return !any_close_ || welds_[index].alone;
  }

  /// Whether one of the points at this position is exactly on both planes.
  bool lies_on(std::uint32_t index, const GridPlane& a, const GridPlane& b) {
    link_points();
    for (std::uint32_t i = first_point_[index]; i != no_index; i = next_point_[i]) {
      const PlaneTriple planes = points_[i]->planes;
      if (is_one_of(planes, a) && is_one_of(planes, b)) return true;
      const ExactVertex vertex{meet(*planes[0], *planes[1], *planes[2]), planes};
      if (side_of(vertex, a) == 0 && side_of(vertex, b) == 0) return true;
    }
    return false;
  }

  /// Restricts later searches to a box. Returns an upper bound on the number of positions in it.
  std::size_t focus(const Bounds& box) {
    if (use_tree_) return positions().size();
    focused_.clear();
    std::uint32_t* end = focused_.room_for(positions().size());
    scan(lanes_, BoxLanes::all(box), [&end](std::uint32_t index) { *end++ = index; });
    focused_.end_at(end);
    focused_lanes_.clear();
    return focused_.size();
  }

  /// Calls `visit(index)` for the positions in an edge's bounding box padded by `margin`, and
  /// perhaps for some just outside it, but not for the edge's ends.
  template <class Visit>
  QUAKEMAP_ALWAYS_INLINE void for_each_beside(std::uint32_t from, std::uint32_t to, double margin,
                                              const Visit& visit) {
    Bounds box{positions()[from], positions()[from]};
    box.add(positions()[to]);
    box = padded(box, margin);
    found_.clear();
    if (use_tree_) {
      tree_.find(box, found_);
    } else {
      if (focused_lanes_.empty()) fill_focused_lanes();
      std::uint32_t* end = found_.room_for(focused_.size());
      scan(focused_lanes_, BoxLanes::all(box), [&](std::uint32_t i) { *end++ = focused_[i]; });
      found_.end_at(end);
    }
    if (found_.size() == 2) return;
    for (const std::uint32_t index : found_) {
      if (index != from && index != to) visit(index);
    }
  }

private:
  struct Weld {
    std::uint32_t target;
    bool alone;
  };

  /// One of the positions that have another close by.
  struct Member {
    std::uint32_t cluster;
    std::array<double, 4> cell; ///< Its size and its coordinates. Zero if the cluster stays whole.
    int slanted;                ///< The least number of non-axial planes among its points.
    std::uint32_t index;
  };

  template <class Visit>
  QUAKEMAP_ALWAYS_INLINE static void scan(const Array<PointLanes>& points, const BoxLanes& box,
                                          const Visit& visit) {
    constexpr std::uint32_t step = 32 / lane_count;
    for (std::uint32_t first = 0; first < points.size(); first += step) {
      std::uint32_t inside = points_in(box, points.data() + first,
                                       points.data() + std::min(first + step, count_of(points)));
      while (inside != 0) visit(first * lane_count + take_lowest(inside));
    }
  }

  void fill_focused_lanes() {
    focused_lanes_.resize((focused_.size() + lane_count - 1) / lane_count);
    for (std::size_t i = 0; i < focused_.size(); ++i) {
      focused_lanes_[i / lane_count].set(i % lane_count, positions()[focused_[i]]);
    }
  }

  /// Lists the points at each position. It is done on demand, since many brushes never need it.
  void link_points() {
    if (!next_point_.empty()) return;
    next_point_.resize(points_.size());
    first_point_.assign(positions().size(), no_index);
    for (std::uint32_t i = 0; i < points_.size(); ++i) {
      next_point_[i] = std::exchange(first_point_[index_of_[i]], i);
    }
  }

  /// Welds each cluster to its position with most axial planes, so that points on the grid stay
  /// there. A cluster that is too long for one brush to see it whole is first cut into small cells.
  void weld(Vec3 pivot) {
    const std::span<const Vec3> at = positions();
    link_points();
    welds_.resize(at.size());
    extents_.assign(at.size(), Bounds{});
    for (std::uint32_t i = 0; i < at.size(); ++i) extents_[set_.cluster_of(i)].add(at[i]);
    members_.clear();
    for (std::uint32_t i = 0; i < at.size(); ++i) {
      const Bounds& extent = extents_[set_.cluster_of(i)];
      welds_[i] = {i, extent.min == extent.max};
      if (welds_[i].alone) continue;
      const bool whole =
          largest_component(extent.size()) <= longest_weld * tolerance_in(extent, pivot);
      members_.push_back({set_.cluster_of(i),
                          whole ? std::array<double, 4>{} : sized_cell_of(at[i], pivot),
                          fewest_slanted(i), i});
    }
    const auto rank = [&](const Member& member) {
      const Vec3& position = at[member.index];
      return std::tie(member.cluster, member.cell, member.slanted, position.x, position.y,
                      position.z, member.index);
    };
    detail::sort(members_.begin(), members_.end(),
                 [&](const Member& a, const Member& b) { return rank(a) < rank(b); });
    const Member* best = members_.begin();
    for (const Member& member : members_) {
      if (member.cluster != best->cluster || member.cell != best->cell) best = &member;
      welds_[member.index].target = best->index;
    }
  }

  /// Any two positions in a cell are within the tolerance, and so in one cluster.
  static std::array<double, 4> sized_cell_of(Vec3 position, Vec3 pivot) {
    const double tolerance = tolerance_at(cell_of(position, welding_cell), pivot);
    const double size = power_of_two(exponent_of(tolerance) - 1);
    const Vec3 cell = cell_of(position, size);
    return {size, cell.x, cell.y, cell.z};
  }

  [[nodiscard]] int fewest_slanted(std::uint32_t index) const {
    int fewest = 3;
    for (std::uint32_t i = first_point_[index]; i != no_index && fewest > 0; i = next_point_[i]) {
      int slanted = 0;
      for (const GridPlane* plane : points_[i]->planes) slanted += int{!is_axial(plane->normal)};
      fewest = std::min(fewest, slanted);
    }
    return fewest;
  }

  Array<const Outlines::Point*> points_; ///< The brush's own come first.
  Array<std::uint32_t> index_of_;        ///< For each point, its position.
  Array<std::uint32_t> first_point_;     ///< For each position.
  Array<std::uint32_t> next_point_;      ///< For each point, another at the same position.
  PointSet set_;
  bool any_close_ = false;
  Array<Weld> welds_;
  Array<Bounds> extents_;
  Array<Member> members_;
  bool use_tree_ = false;
  BoxTree tree_;
  Array<PointLanes> lanes_; ///< The positions, unless there are so many that the tree is used.
  Array<std::uint32_t> focused_;
  Array<PointLanes> focused_lanes_; ///< Empty until a search needs them.
  Array<std::uint32_t> found_;
};

} // namespace quakemap::detail
