#pragma once

// Rays against a scene's triangles, through a tree of boxes with four children to a node.

#include "scene.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

namespace dump_map {

struct Ray {
  Vec3 origin;
  Vec3 direction; ///< Unit length.
  double reach = 1e30;

  [[nodiscard]] Vec3 at(double distance) const { return origin + direction * distance; }
};

struct Hit {
  std::uint32_t triangle;
  double distance;
  Vec2 weights; ///< For interpolate().
  bool front;
};

/// How far from a surface a ray starts, in map units, so that it does not meet that surface.
inline constexpr double clearance = 1.0 / 32;

/// Where the ray's line meets the triangle's plane, perhaps outside the triangle (Möller and
/// Trumbore 1997). All numbers are infinite or NaN if it never does.
inline Hit meet_plane(const Ray& ray, const std::array<Vec3, 3>& corners, std::uint32_t triangle) {
  const Vec3 first = corners[1] - corners[0];
  const Vec3 second = corners[2] - corners[0];
  const Vec3 offset = ray.origin - corners[0];
  const Vec3 p = cross(ray.direction, second);
  const Vec3 q = cross(offset, first);
  const double scale = 1 / dot(first, p);
  return {triangle,
          dot(second, q) * scale,
          {dot(offset, p) * scale, dot(ray.direction, q) * scale},
          scale > 0};
}

/// Triangles overlap by a hair, so that no ray slips between two.
inline bool lands(const Hit& hit, double reach) {
  constexpr double hair = 1e-9;
  return hit.weights.x >= -hair && hit.weights.y >= -hair &&
         hit.weights.x + hit.weights.y <= 1 + hair && hit.distance > 0 && hit.distance < reach;
}

class Tracer {
public:
  explicit Tracer(std::span<const Triangle> triangles);

  /// The nearest hit for which `accept(hit)` is true.
  template <class Accept> std::optional<Hit> nearest(const Ray& ray, Accept accept) const {
    return search<false>(ray, accept);
  }

  /// Any such hit, which is found sooner.
  template <class Accept> std::optional<Hit> any(const Ray& ray, Accept accept) const {
    return search<true>(ray, accept);
  }

private:
  static constexpr std::size_t width = 4;
  static constexpr unsigned max_depth = 48;
  using Lanes = std::array<float, width>;

  /// A node if `count` is 0, and otherwise a run of leaves_.
  struct Child {
    std::uint32_t first;
    std::uint32_t count;
  };

  struct Node {
    std::array<Lanes, 6> sides; ///< Least x, y and z, then greatest.
    std::array<Child, width> children;
  };

  struct Leaf {
    std::array<Vec3, 3> corners;
    std::uint32_t triangle;
  };

  /// A ray, prepared for boxes.
  struct Slabs {
    std::array<float, 3> origin;
    std::array<float, 3> inverse;
    std::array<std::size_t, 3> near;
    std::array<std::size_t, 3> far;

    explicit Slabs(const Ray& ray);

    /// The distance to each child's box, or infinity. Compilers turn the loop into vector code.
    [[nodiscard]] Lanes enter(const Node& node, float reach) const {
      Lanes from{};
      Lanes to{reach, reach, reach, reach};
      for (std::size_t axis = 0; axis < 3; ++axis) {
        for (std::size_t i = 0; i < width; ++i) {
          const float in = (node.sides[near[axis]][i] - origin[axis]) * inverse[axis];
          const float out = (node.sides[far[axis]][i] - origin[axis]) * inverse[axis];
          from[i] = in > from[i] ? in : from[i];
          to[i] = out < to[i] ? out : to[i];
        }
      }
      for (std::size_t i = 0; i < width; ++i) {
        from[i] = from[i] <= to[i] ? from[i] : std::numeric_limits<float>::infinity();
      }
      return from;
    }
  };

  /// The children still to visit. Of those from one node, the nearest is on top.
  struct Stack {
    struct Item {
      Child child;
      float distance;
    };
    std::array<Item, width * max_depth> items;
    std::size_t size = 0;

    void push(const Node& node, const Lanes& distances) {
      const std::size_t bottom = size;
      for (std::size_t i = 0; i < width; ++i) {
        if (distances[i] == std::numeric_limits<float>::infinity()) continue;
        std::size_t at = size++;
        for (; at > bottom && items[at - 1].distance < distances[i]; --at)
          items[at] = items[at - 1];
        items[at] = {node.children[i], distances[i]};
      }
    }
  };

  template <bool FirstWillDo, class Accept>
  std::optional<Hit> search(const Ray& ray, Accept accept) const {
    const Slabs slabs(ray);
    std::optional<Hit> best;
    double reach = ray.reach;
    Stack stack;
    stack.items[stack.size++] = {{0, 0}, 0};
    while (stack.size > 0) {
      const auto [child, distance] = stack.items[--stack.size];
      if (distance > reach) continue;
      if (child.count == 0) {
        stack.push(nodes_[child.first],
                   slabs.enter(nodes_[child.first], static_cast<float>(reach)));
        continue;
      }
      for (const Leaf& leaf : std::span(leaves_).subspan(child.first, child.count)) {
        const Hit hit = meet_plane(ray, leaf.corners, leaf.triangle);
        if (!lands(hit, reach) || !accept(hit)) continue;
        if (FirstWillDo) return hit;
        best = hit;
        reach = hit.distance;
      }
    }
    return best;
  }

  static quakemap::Bounds bounds_of(std::span<const Leaf> leaves);
  static std::size_t split(std::span<Leaf> leaves);
  std::uint32_t add_node(std::span<Leaf> leaves, unsigned depth);

  std::vector<Node> nodes_;
  std::vector<Leaf> leaves_;
  double padding_ = 0; ///< Boxes grow by this, to cover the rounding of floats.
};

} // namespace dump_map
