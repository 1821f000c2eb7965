#pragma once

// A bounding volume hierarchy over the facets, with four children to a node, and its traversal.

#include <quakemap/core/detail/hierarchy.hpp>
#include <quakemap/lightmap/detail/facet.hpp>

#include <array>
#include <vector>

namespace quakemap::detail {

/// The space that a box sweeps. If `Converges` it shrinks to a point as it goes, and is there at
/// distance 1. A single ray is a box without size.
template <bool Converges> class Shaft {
public:
  /// `toward` is the direction, or the vector from the centre to the point.
  Shaft(Vec3f center, Vec3f half, Vec3f toward) {
    constexpr float slowest = 1e-18F;
    for (unsigned axis = 0; axis < 3; ++axis) {
      // The leading side of the box decides when it enters, and the trailing side when it leaves.
      const bool rises = toward[axis] >= 0;
      const float sign = rises ? 1 : -1;
      const float shrink = Converges ? half[axis] : 0;
      const float leading = toward[axis] * sign - shrink;
      const float trailing = toward[axis] * sign + shrink;
      Slab& slab = slabs_[axis];
      slab.near = rises ? axis : axis + 3;
      slab.far = rises ? axis + 3 : axis;
      slab.lead = center[axis] + half[axis] * sign;
      slab.trail = center[axis] - half[axis] * sign;
      slab.lead_rate = sign / (leading < 0 ? least(leading, -slowest) : most(leading, slowest));
      slab.trail_rate = sign / most(trailing, slowest);
      // If the target lies between the two sides, the leading side moves backwards, so it also
      // decides when the shaft leaves.
      slab.cap = leading < 0 ? -endless : endless;
    }
  }

  /// Tests four boxes. Returns a bit for each that the shaft enters within `reach`, and sets `from`
  /// to the entry distances.
  unsigned meets(const std::array<Float4, 6>& sides, float reach, Float4& from) const {
    Float4 to = reach;
    from = 0;
    for (const Slab& slab : slabs_) {
      const Float4 in = (sides[slab.near] - slab.lead) * slab.lead_rate;
      const Float4 out = (sides[slab.far] - slab.trail) * slab.trail_rate;
      from = most(from, Converges ? least(in, slab.cap) : in);
      to = least(to, Converges ? least(out, most(in, slab.cap)) : out);
    }
    return at_most(from, to);
  }

private:
  struct Slab {
    Float4 lead, trail, lead_rate, trail_rate, cap;
    unsigned near, far;
  };

  std::array<Slab, 3> slabs_;
};

class FacetTree {
public:
  FacetTree() = default;

  explicit FacetTree(std::span<const TracedTriangle> triangles) {
    const std::vector<Facet> facets = make_facets(triangles);
    if (facets.empty()) return;
    std::vector<Bounds> boxes;
    boxes.reserve(facets.size());
    Bounds all;
    for (const Facet& facet : facets) all.add(boxes.emplace_back(facet.bounds()));
    padding_ = 2 * facet_overlap +
               2 * facet_rounding * greater(largest_component(all.min), largest_component(all.max));
    const Hierarchy tree = build_hierarchy(boxes, {.thorough = true});
    facets_.reserve(facets.size());
    for (const std::uint32_t index : tree.order) facets_.push_back(facets[index]);
    nodes_.reserve(facets.size() / 2 + 1);
    add_node(tree, tree.node_bounds(boxes), 0);
  }

  /// Calls `visit(facet)` for each facet that may lie in the shaft within `reach`, roughly nearest
  /// first. `visit` may shorten `reach`, and ends the walk by making it negative.
  template <bool Converges, class Visit>
  void walk(const Shaft<Converges>& shaft, const float& reach, Visit visit) const {
    if (nodes_.empty()) return;
    std::array<Waiting, 3 * Hierarchy::max_depth + 1> stack; // NOLINT(*-member-init): for speed.
    std::size_t size = 0;
    for (std::uint32_t child = 0;;) {
      if (child < first_leaf) {
        const Node& node = nodes_[child];
        Float4 from; // NOLINT(*-member-init): meets() sets it.
        const unsigned met = shaft.meets(node.sides, reach, from);
        if (met != 0) {
          child = choose(node, met, from, stack.data(), size);
          continue;
        }
      } else {
        visit(facets_[child - first_leaf]);
        if (reach < 0) return;
      }
      while (size > 0 && stack[size - 1].distance > reach) --size;
      if (size == 0) return;
      child = stack[--size].child;
    }
  }

private:
  /// A child below this is a node. The others are facets, counted from here.
  static constexpr std::uint32_t first_leaf = 1U << 31U;

  struct Node {
    std::array<Float4, 6> sides; ///< Least x, y and z, then greatest.
    std::array<std::uint32_t, 4> children;
  };

  struct Waiting {
    std::uint32_t child;
    float distance;
  };

  /// Returns the nearest of the children in `met`, and pushes the others on the stack.
  static std::uint32_t choose(const Node& node, unsigned met, Float4 from, Waiting* stack,
                              std::size_t& size) {
    auto lane = static_cast<unsigned>(std::countr_zero(met));
    met &= met - 1;
    if (met == 0) return node.children[lane];
    const std::array<float, 4> distances = unpack(from);
    for (; met != 0; met &= met - 1) {
      const auto other = static_cast<unsigned>(std::countr_zero(met));
      const unsigned further = distances[other] < distances[lane] ? lane : other;
      lane ^= other ^ further;
      stack[size++] = {node.children[further], distances[further]};
    }
    return node.children[lane];
  }

  /// Collapses up to three nodes of the binary tree into one, expanding the largest first.
  std::uint32_t add_node(const Hierarchy& tree, const std::vector<Bounds>& bounds,
                         std::uint32_t top) {
    const auto urge = [&](std::uint32_t index) {
      const Vec3 size = bounds[index].size();
      return tree.nodes[index].is_leaf() ? -1 : size.x * (size.y + size.z) + size.y * size.z;
    };
    std::array<std::uint32_t, 4> below{top};
    std::size_t count = 1;
    for (; count < 4; ++count) {
      std::uint32_t& largest = *std::max_element(below.data(), below.data() + count,
                                                 [&](auto a, auto b) { return urge(a) < urge(b); });
      if (tree.nodes[largest].is_leaf()) break;
      below[count] = tree.nodes[largest++].second;
    }

    const std::uint32_t index = count_of(nodes_);
    nodes_.emplace_back();
    std::array<std::array<float, 4>, 6> sides{};
    for (std::size_t i = 0; i < 4; ++i) {
      // An unused slot gets an inverted box, which nothing can hit.
      const Bounds box =
          i < count ? bounds[below[i]] : Bounds{{1e15, 1e15, 1e15}, {-1e15, -1e15, -1e15}};
      for (std::size_t axis = 0; axis < 3; ++axis) {
        sides[axis][i] = narrow(box.min[axis] - padding_);
        sides[axis + 3][i] = narrow(box.max[axis] + padding_);
      }
      if (i >= count) continue;
      const Hierarchy::Node& node = tree.nodes[below[i]];
      const std::uint32_t child =
          node.is_leaf() ? first_leaf + node.boxes.first : add_node(tree, bounds, below[i]);
      nodes_[index].children[i] = child;
    }
    for (std::size_t i = 0; i < 6; ++i) nodes_[index].sides[i] = Float4::load(sides[i].data());
    return index;
  }

  std::vector<Node> nodes_;
  std::vector<Facet> facets_;
  double padding_ = 0;
};

} // namespace quakemap::detail
