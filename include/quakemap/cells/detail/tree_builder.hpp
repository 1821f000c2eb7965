#pragma once

// Builds a CellTree from the exact, closed skin of the sealing brushes. Where a side of a plane has
// no skin left, the skin in that plane tells whether it is empty or solid.

#include <quakemap/cells/detail/cell_tree.hpp>
#include <quakemap/cells/detail/polygon_stack.hpp>
#include <quakemap/core/detail/hash.hpp>

#include <algorithm>
#include <cstdint>
#include <deque>
#include <span>

namespace quakemap::detail {

class CellTreeBuilder {
public:
  /// The polygons that it is given must be in `stack`.
  CellTreeBuilder(PolygonStack& stack, std::size_t max_cells)
      : stack_(stack), max_cells_(max_cells),
        work_left_(work_per_cell * static_cast<double>(max_cells)) {}

  /// Partitions space by `walls`, then splits the cells further by `panes`, which leave both sides
  /// empty. Returns false if that exceeds the limit.
  bool build(std::span<const Fragment> walls, std::span<const Fragment> panes) {
    known_planes_.reset(walls.size() + panes.size());
    if (!walls.empty()) tree_.root = divide(start_with(walls), true, 0);
    if (!panes.empty() && !refused()) tree_.root = refine(tree_.root, start_with(panes), 0);
    if (refused()) return false;
    tree_.root = number_cells(tree_.root);
    return cell_count_ <= max_cells_;
  }

  [[nodiscard]] CellTree& tree() { return tree_; }
  [[nodiscard]] std::uint32_t cell_count() const { return cell_count_; }
  /// Returns each node's exact plane. They are valid while this builder and the polygons' planes
  /// are.
  [[nodiscard]] std::span<const Splitter> splitters() const { return splitters_.view(); }

private:
  /// With more pieces than this, a cut is chosen for balance and not for its area.
  static constexpr std::uint32_t many_pieces = 200;
  /// The budget for each allowed cell, in tests of a piece against a plane. Real levels need about
  /// 100.
  static constexpr double work_per_cell = 200;
  /// Limits the tree's depth, because searches recurse. Real levels stay below 60.
  static constexpr std::uint32_t max_depth = 5000;

  struct Piece {
    Fragment polygon;
    std::uint32_t group; ///< Shared by all pieces in one plane.
    double area;
  };

  struct Group {
    Splitter splitter;
    double area; ///< The group's area in the current node, or negative if it has no piece there.
  };

  struct Halves {
    std::array<Slice, 2> lists; ///< In front, and behind.
    Sides faced;                ///< The sides that pieces in the plane face.
  };

  [[nodiscard]] bool refused() const { return work_left_ < 0; }

  Slice start_with(std::span<const Fragment> polygons) {
    pieces_.clear();
    lists_.clear();
    for (const Fragment& polygon : polygons) {
      const GridPlane& plane = *polygon.plane;
      std::uint32_t& group = known_planes_.find(hash_of(plane), [&](std::uint32_t other) {
        return is_same_either_way(*groups_[other].splitter.plane, plane);
      });
      if (group == no_index) {
        group = count_of(groups_);
        groups_.push_back({Splitter(plane), -1});
      }
      lists_.push_back(add_piece(polygon, group));
    }
    return {0, count_of(lists_)};
  }

  std::uint32_t add_piece(const Fragment& polygon, std::uint32_t group) {
    pieces_.push_back({polygon, group, stack_.area_of(polygon)});
    return count_of(pieces_) - 1;
  }

  /// Runs `work` and then frees the pieces, lists and rings that it made.
  template <class Work> void with_scratch(const Work& work) {
    const std::size_t pieces = pieces_.size();
    const std::size_t lists = lists_.size();
    const PolygonStack::Mark mark = stack_.mark();
    work();
    pieces_.end_at(pieces_.begin() + pieces);
    lists_.end_at(lists_.begin() + lists);
    stack_.pop_to(mark);
  }

  /// Returns the link to a new subtree.
  std::uint32_t divide(Slice list, bool are_walls, std::uint32_t depth) {
    if (depth > max_depth || tree_.nodes.size() / 2 > max_cells_) work_left_ = -1;
    if (refused()) return CellTree::leaf;
    const Splitter splitter(choose_plane(list));
    const GridPlane& plane = *splitter.plane;
    const std::uint32_t node = count_of(tree_.nodes);
    tree_.nodes.push_back({normalized(Plane{plane.normal, plane.distance}), {}});
    splitters_.push_back(splitter);
    with_scratch([&] {
      const Halves halves = part(list, splitter);
      for (std::size_t side = 0; side < 2; ++side) {
        const bool empty = !are_walls || (side == 0 ? halves.faced.outside : halves.faced.inside);
        std::uint32_t link = CellTree::leaf + (empty ? 0 : CellTree::solid);
        if (halves.lists[side].size() != 0) link = divide(halves.lists[side], are_walls, depth + 1);
        tree_.nodes[node].links[side] = link;
      }
    });
    return node;
  }

  /// Pushes panes down to the cells that they cross. Returns the link that replaces `link`.
  std::uint32_t refine(std::uint32_t link, Slice list, std::uint32_t depth) {
    if (list.size() == 0 || link == CellTree::leaf + CellTree::solid || refused()) return link;
    if (link >= CellTree::leaf) return divide(list, false, depth);
    with_scratch([&] {
      const Halves halves = part(list, splitters_[link]);
      for (std::size_t side = 0; side < 2; ++side) {
        const std::uint32_t below =
            refine(tree_.nodes[link].links[side], halves.lists[side], depth + 1);
        tree_.nodes[link].links[side] = below;
      }
    });
    return link;
  }

  /// Depth first, so that cells with close numbers are close in space.
  std::uint32_t number_cells(std::uint32_t link) {
    if (link == CellTree::leaf) return CellTree::leaf + cell_count_++;
    if (link < CellTree::leaf) {
      for (std::uint32_t& below : tree_.nodes[link].links) below = number_cells(below);
    }
    return link;
  }

  Halves part(Slice list, Splitter splitter) {
    work_left_ -= list.size();
    const GridPlane& plane = *splitter.plane;
    const std::uint32_t first = count_of(lists_);
    Halves halves;
    behind_.clear();
    for (std::uint32_t i = list.first; i < list.last; ++i) {
      const std::uint32_t index = lists_[i];
      const Sides sides = stack_.sides_of(pieces_[index].polygon, splitter);
      if (sides.outside && sides.inside) {
        work_left_ -= 10;
        const auto [front, back] = stack_.split(pieces_[index].polygon, plane);
        lists_.push_back(add_piece(front, pieces_[index].group));
        behind_.push_back(add_piece(back, pieces_[index].group));
      } else if (sides.outside || sides.inside) {
        (sides.outside ? lists_ : behind_).push_back(index);
      } else {
        const bool faces_front = dot(pieces_[index].polygon.plane->normal, plane.normal) > 0;
        (faces_front ? halves.faced.outside : halves.faced.inside) = true;
      }
    }
    halves.lists[0] = {first, count_of(lists_)};
    for (const std::uint32_t index : behind_) lists_.push_back(index);
    halves.lists[1] = {halves.lists[0].last, count_of(lists_)};
    return halves;
  }

  const GridPlane& choose_plane(Slice list) {
    if (list.size() == 1) return *pieces_[lists_[list.first]].polygon.plane;
    present_.clear();
    for (const std::uint32_t index : list.of(lists_)) {
      Group& group = groups_[pieces_[index].group];
      if (group.area < 0) present_.push_back(pieces_[index].group);
      group.area = greater(group.area, 0) + pieces_[index].area;
    }
    const GridPlane* plane = list.size() > many_pieces ? middle_plane(list) : nullptr;
    if (plane == nullptr) plane = largest_plane(list);
    for (const std::uint32_t group : present_) groups_[group].area = -1;
    return *plane;
  }

  /// Returns the best of the eight planes with most area, weighing area against the pieces cut.
  const GridPlane* largest_plane(Slice list) {
    const GridPlane* best = nullptr;
    double best_score = -1;
    for (std::size_t tried = 0; tried < 8 && tried < present_.size(); ++tried) {
      std::iter_swap(present_.begin() + tried,
                     std::max_element(present_.begin() + tried, present_.end(),
                                      [this](std::uint32_t a, std::uint32_t b) {
                                        return groups_[a].area < groups_[b].area;
                                      }));
      const Group& group = groups_[present_[tried]];
      if (group.area <= best_score) break;
      double cost = 1;
      for (std::uint32_t i = list.first; i < list.last && group.area > best_score * cost; ++i) {
        if (seems_to_cut(group.splitter, pieces_[lists_[i]].polygon)) cost += 3;
      }
      if (group.area > best_score * cost) {
        best = group.splitter.plane;
        best_score = group.area / cost;
      }
    }
    return best;
  }

  [[nodiscard]] bool seems_to_cut(const Splitter& splitter, const Fragment& polygon) const {
    constexpr double graze = 0.001;
    if (splitter.is_axial()) {
      return polygon.bounds.min[splitter.axis()] < splitter.at() - graze &&
             polygon.bounds.max[splitter.axis()] > splitter.at() + graze;
    }
    Sides sides;
    stack_.for_each_corner(polygon, [&](Vec3 corner) {
      const double above = dot(splitter.plane->normal, corner) - splitter.plane->distance;
      sides.outside |= above > graze;
      sides.inside |= above < -graze;
    });
    return sides.inside && sides.outside;
  }

  /// An axial plane near the middle of the pieces: one of their own if possible, else a new one.
  /// Null if none splits them well.
  const GridPlane* middle_plane(Slice list) {
    Bounds centers;
    for (const std::uint32_t index : list.of(lists_))
      centers.add(pieces_[index].polygon.bounds.center());
    const Vec3 size = centers.size();
    const std::size_t axis = dominant_axis(size);
    const GridPlane* best = nullptr;
    double best_score = 0;
    for (const std::uint32_t index : present_) {
      const Group& group = groups_[index];
      if (!group.splitter.is_axial() || group.splitter.axis() != axis) continue;
      const double at = group.splitter.at();
      const double score = group.area * (0.3 * size[axis] - std::fabs(at - centers.center()[axis]));
      if (score > best_score) {
        best = group.splitter.plane;
        best_score = score;
      }
    }
    return best != nullptr ? best : new_plane(list, axis, std::round(centers.center()[axis]));
  }

  /// A plane with no skin in it cannot tell empty from solid, so each side must keep some pieces.
  const GridPlane* new_plane(Slice list, std::size_t axis, double at) {
    std::uint32_t below = 0;
    std::uint32_t above = 0;
    for (const std::uint32_t index : list.of(lists_)) {
      below += pieces_[index].polygon.bounds.max[axis] < at - 1 ? 1U : 0U;
      above += pieces_[index].polygon.bounds.min[axis] > at + 1 ? 1U : 0U;
    }
    if (below == 0 || above == 0 || below + above < list.size() / 2) return nullptr;
    Vec3 normal;
    normal[axis] = 1;
    return &new_planes_.emplace_back(to_grid({normal, at}));
  }

  PolygonStack& stack_;
  std::size_t max_cells_;
  double work_left_;
  CellTree tree_;
  std::uint32_t cell_count_ = 0;
  Array<Splitter> splitters_;
  std::deque<GridPlane> new_planes_;
  IndexTable known_planes_;
  Array<Group> groups_;
  Array<Piece> pieces_;
  Array<std::uint32_t> lists_; ///< The piece indices of each node from the root to the current one.
  Array<std::uint32_t> behind_;  ///< Scratch for part().
  Array<std::uint32_t> present_; ///< The groups in the current node.
};

} // namespace quakemap::detail
