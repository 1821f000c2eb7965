#pragma once

// A bounding-volume hierarchy with one hull in each leaf. A search is bound by cache misses and by
// branches that cannot be predicted, so each node holds four boxes, as floats.

#include <quakemap/collision/contents.hpp>
#include <quakemap/core/bounds.hpp>
#include <quakemap/core/detail/hierarchy.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// A box that moves from `start` to `start + delta`.
struct TreeQuery {
  Vec3 start;
  Vec3 delta;
  Vec3 half_size;
  Contents mask;
  double from = 0; ///< Hulls that the box leaves before this fraction may be skipped.
};

class HullTree {
public:
  HullTree() = default;

  /// `contents` runs parallel to `boxes`.
  HullTree(std::span<const Bounds> boxes, std::span<const Contents> contents) {
    if (boxes.empty()) return;
    const Hierarchy tree = build_hierarchy(boxes);
    std::vector<Branch> branches(tree.nodes.size());
    for (std::size_t i = branches.size(); i-- > 0;) {
      const Hierarchy::Node& node = tree.nodes[i];
      if (node.is_leaf()) {
        const std::uint32_t hull = tree.order[node.boxes.first];
        branches[i] = {boxes[hull], contents[hull], hull | leaf};
      } else {
        branches[i] = {branches[i + 1].bounds,
                       branches[i + 1].contents | branches[node.second].contents, node.second};
        branches[i].bounds.add(branches[node.second].bounds);
      }
    }
    add_node(branches, 0);
    bounds_ = branches[0].bounds;
    const auto& [low, high] = bounds_;
    radius_ = length({greater(-low.x, high.x), greater(-low.y, high.y), greater(-low.z, high.z)});
  }

  [[nodiscard]] Bounds bounds() const { return bounds_; }
  /// The radius of a bounding sphere about the origin, which holds under any rotation.
  [[nodiscard]] double radius() const { return radius_; }

  /// Calls `visit(hull)`, roughly from near to far, for each hull whose bounds the box meets within
  /// the fraction `reach` of its sweep. `visit` returns the new `reach`.
  template <class Visit> void search(const TreeQuery& query, double reach, Visit visit) const {
    if (nodes_.empty()) return;
    const Slab x(0, query.start.x, query.delta.x, query.half_size.x);
    const Slab y(1, query.start.y, query.delta.y, query.half_size.y);
    const Slab z(2, query.start.z, query.delta.z, query.half_size.z);
    const float from = -rounded_up(-query.from);
    float to = rounded_up(reach);
    // Visiting the nearest child first pays for its cost only on a long sweep.
    const bool is_long = component_sum(query.delta) > component_sum(query.half_size);
    Waiting<float> entries; // Each is written before it is read.
    Waiting<std::uint32_t> links;
    entries[0] = 0;
    links[0] = 0;
    for (std::size_t count = 1; count > 0;) {
      const std::uint32_t link = links[--count];
      if (entries[count] > to) continue;
      if ((link & leaf) != 0) {
        to = rounded_up(visit(link & ~leaf));
        continue;
      }
      const Node& node = nodes_[link];
      Lanes<float> entry;
      Lanes<std::uint32_t> met;
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC unroll 1 // Or it is unrolled before it can be vectorised.
#endif
      for (std::size_t i = 0; i < width; ++i) {
        entry[i] = later(later(x.entry(node, i), y.entry(node, i)), later(z.entry(node, i), from));
        const float exit =
            sooner(sooner(x.exit(node, i), y.exit(node, i)), sooner(z.exit(node, i), to));
        met[i] =
            std::uint32_t{entry[i] <= exit} & std::uint32_t{has_any(node.contents[i], query.mask)};
      }
      const std::size_t first = count;
      for (std::size_t i = 0; i < width; ++i) {
        entries[count] = entry[i];
        links[count] = node.links[i];
        count += met[i];
      }
      for (std::size_t i = first; is_long && i + 1 < count; ++i) {
        if (entries[i] >= entries[i + 1]) continue;
        std::swap(entries[i], entries[i + 1]);
        std::swap(links[i], links[i + 1]);
      }
    }
  }

private:
  static constexpr std::size_t width = 4;
  static constexpr std::uint32_t leaf = 1U << 31U;

  template <class T> using Lanes = std::array<T, width>;

  /// A node of the binary tree. Its first child comes next.
  struct Branch {
    Bounds bounds{};
    Contents contents = Contents::none; ///< Of all hulls below.
    std::uint32_t link = 0;             ///< Its second child, or `leaf` and the hull.
  };

  struct alignas(64) Node {
    std::array<Lanes<float>, 6> sides{}; ///< Lowest X, highest X, lowest Y and so on.
    Lanes<Contents> contents{};          ///< None for a lane that is not used.
    Lanes<std::uint32_t> links{};        ///< A node, or `leaf` and the hull.
  };

  /// The stack of a search. As one array of pairs it would stall on loading what was just stored.
  template <class T> using Waiting = std::array<T, (width - 1) * Hierarchy::max_depth + 2>;

  /// Floats are kept within this, so that no product is infinite, which -ffast-math would not
  /// allow.
  static constexpr double largest = 1e18;

  static float later(float a, float b) { return a > b ? a : b; }
  static float sooner(float a, float b) { return a < b ? a : b; }

  /// A float that is no smaller.
  static float rounded_up(double value) {
    return static_cast<float>(
        greater(lesser(value + std::fabs(value) * 0x1p-23 + 1e-30, largest), -largest));
  }

  /// The range of fractions in which a query overlaps a box along one axis. All rounding widens the
  /// range.
  class Slab {
  public:
    Slab(std::size_t axis, double start, double delta, double half_size) {
      // Arithmetic on the sign spares a branch that cannot be predicted.
      const int backwards = int{delta < 0};
      const double sign = 1 - 2 * backwards;
      const double rate = 1 / greater(std::fabs(delta), 1 / largest);
      first_side_ = 2 * axis + static_cast<std::size_t>(backwards);
      front_ = static_cast<float>(sign) * rounded_up(half_size + sign * start);
      back_ = static_cast<float>(-sign) * rounded_up(half_size - sign * start);
      entry_rate_ = static_cast<float>(sign * greater(rate * (1 - 0x1p-21) - 1e-30, 0));
      exit_rate_ = static_cast<float>(sign * (rate * (1 + 0x1p-21) + 1e-30));
    }

    [[nodiscard]] float entry(const Node& node, std::size_t lane) const {
      return (node.sides[first_side_][lane] - front_) * entry_rate_;
    }

    [[nodiscard]] float exit(const Node& node, std::size_t lane) const {
      return (node.sides[first_side_ ^ 1U][lane] - back_) * exit_rate_;
    }

  private:
    std::size_t first_side_;
    float front_;
    float back_;
    float entry_rate_;
    float exit_rate_;
  };

  /// Builds a four-wide node by expanding the largest descendants of a binary branch.
  std::uint32_t add_node(std::span<const Branch> branches, std::uint32_t top) {
    const auto size_of = [branches](std::uint32_t i) {
      return (branches[i].link & leaf) != 0 ? -1 : component_sum(branches[i].bounds.size());
    };
    Lanes<std::uint32_t> children{top};
    std::size_t count = 1;
    for (; count < width; ++count) {
      std::uint32_t* widest = children.data();
      for (std::size_t i = 1; i < count; ++i) {
        if (size_of(children[i]) > size_of(*widest)) widest = &children[i];
      }
      if (size_of(*widest) < 0) break;
      children[count] = branches[(*widest)++].link;
    }

    const std::uint32_t index = count_of(nodes_);
    nodes_.emplace_back();
    for (std::size_t i = 0; i < count; ++i) {
      const auto& [bounds, contents, link] = branches[children[i]];
      const std::uint32_t child = (link & leaf) != 0 ? link : add_node(branches, children[i]);
      Node& node = nodes_[index];
      node.contents[i] = contents;
      node.links[i] = child;
      for (std::size_t axis = 0; axis < 3; ++axis) {
        node.sides[2 * axis][i] = -rounded_up(-bounds.min[axis]);
        node.sides[2 * axis + 1][i] = rounded_up(bounds.max[axis]);
      }
    }
    return index;
  }

  std::vector<Node> nodes_;
  Bounds bounds_;
  double radius_ = 0;
};

} // namespace quakemap::detail
