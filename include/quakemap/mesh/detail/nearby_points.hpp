#pragma once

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
  /// Takes in all of `own`, and what is within reach of it of the `others`.
  void gather(const Outlines& own, std::span<const Outlines* const> others, Vec3 pivot) {
    const double tolerance = tolerance_in(own.points.bounds(), pivot);
    const Bounds reach = padded(own.points.bounds(), stitching_reach * tolerance);
    points_.clear();
    for (const Outlines::Point& point : own.points.all()) points_.push_back(&point);
    for (const Outlines* other : others) other->points.find(reach, points_);

    set_.reset(points_.size());
    index_of_.resize(points_.size());
    next_point_.resize(points_.size());
    first_point_.assign(points_.size(), no_index);
    for (std::uint32_t i = 0; i < points_.size(); ++i) {
      index_of_[i] = set_.add(points_[i]->position);
      next_point_[i] = std::exchange(first_point_[index_of_[i]], i);
    }
    any_close_ = set_.find_clusters(pivot, tolerance_in(reach, pivot));
    if (any_close_) weld(pivot);

    use_tree_ = own.sheets.size() * positions().size() > 8192 ||
                own.edges.size() * positions().size() > 262144;
    if (!use_tree_) return;
    std::vector<Bounds> boxes;
    boxes.reserve(positions().size());
    for (const Vec3 position : positions()) boxes.push_back({position, position});
    tree_ = BoxTree(boxes);
  }

  /// How many points gather() took in, counting those that share a position.
  [[nodiscard]] std::size_t gathered() const { return points_.size(); }
  [[nodiscard]] std::span<const Vec3> positions() const { return set_.positions(); }
  [[nodiscard]] std::uint32_t index_of_own(std::uint32_t point) const { return index_of_[point]; }

  /// The position that this one is welded to, which mostly is itself.
  [[nodiscard]] std::uint32_t welded(std::uint32_t index) const {
    return any_close_ ? welds_[index].target : index;
  }

  /// Whether no other position is within the tolerance of it.
  [[nodiscard]] bool is_alone(std::uint32_t index) const {
    return !any_close_ || welds_[index].alone;
  }

  /// Whether one of the points at this position is exactly on both planes.
  [[nodiscard]] bool lies_on(std::uint32_t index, const GridPlane& a, const GridPlane& b) const {
    for (std::uint32_t i = first_point_[index]; i != no_index; i = next_point_[i]) {
      const PlaneTriple planes = points_[i]->planes;
      const auto is_own = [&planes](const GridPlane& plane) {
        return std::any_of(planes.begin(), planes.end(),
                           [&](const GridPlane* own) { return is_same_either_way(*own, plane); });
      };
      if (is_own(a) && is_own(b)) return true;
      const ExactVertex vertex{meet(*planes[0], *planes[1], *planes[2]), planes};
      if (side_of(vertex, a) == 0 && side_of(vertex, b) == 0) return true;
    }
    return false;
  }

  /// Promises that the next searches stay within this box, which makes them quicker.
  void focus(const Bounds& box) {
    if (use_tree_) return;
    focused_.clear();
    Focused* end = focused_.room_for(positions().size());
    for (std::uint32_t i = 0; i < positions().size(); ++i) {
      *end = {positions()[i], i};
      end += int{box_holds(box, positions()[i])};
    }
    focused_.end_at(end);
  }

  /// The positions in a box, valid until the next call.
  std::span<const std::uint32_t> find(const Bounds& box) {
    found_.clear();
    if (use_tree_) {
      tree_.find(box, found_);
      return found_.view();
    }
    std::uint32_t* end = found_.room_for(focused_.size());
    for (const Focused& each : focused_) {
      *end = each.index;
      end += int{box_holds(box, each.position)};
    }
    found_.end_at(end);
    return found_.view();
  }

private:
  struct Focused {
    Vec3 position;
    std::uint32_t index;
  };

  struct Weld {
    std::uint32_t target;
    bool alone;
  };

  /// One of the positions that have another close by.
  struct Member {
    std::uint32_t cluster;
    std::array<double, 4> cell; ///< Its size and its coordinates. Zero if the cluster stays whole.
    int slanted;                ///< The fewest planes of any of its points that are not axial.
    std::uint32_t index;
  };

  /// Each cluster goes to its position with most axial planes, so that what is on the grid stays
  /// there. A cluster that is too long for one brush to see it whole is first cut into small cells.
  void weld(Vec3 pivot) {
    const std::span<const Vec3> at = positions();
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
                          whole ? std::array<double, 4>{} : cell_of(at[i], pivot),
                          fewest_slanted(i), i});
    }
    const auto rank = [&](const Member& member) {
      const Vec3& position = at[member.index];
      return std::tie(member.cluster, member.cell, member.slanted, position.x, position.y,
                      position.z);
    };
    std::sort(members_.begin(), members_.end(),
              [&](const Member& a, const Member& b) { return rank(a) < rank(b); });
    const Member* best = members_.begin();
    for (const Member& member : members_) {
      if (member.cluster != best->cluster || member.cell != best->cell) best = &member;
      welds_[member.index].target = best->index;
    }
  }

  /// Any two positions in a cell are within the tolerance, and so in one cluster.
  static std::array<double, 4> cell_of(Vec3 position, Vec3 pivot) {
    const double size = power_of_two(exponent_of(tolerance_at(position, pivot)) - 1);
    const Vec3 cells = position / size;
    return {size, std::floor(cells.x), std::floor(cells.y), std::floor(cells.z)};
  }

  [[nodiscard]] int fewest_slanted(std::uint32_t index) const {
    int fewest = 3;
    for (std::uint32_t i = first_point_[index]; i != no_index; i = next_point_[i]) {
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
  Array<Focused> focused_;
  Array<std::uint32_t> found_;
};

} // namespace quakemap::detail
