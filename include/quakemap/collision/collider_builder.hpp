#pragma once

// Polyhedra and triangles to a Collider.

#include <quakemap/collision/collider.hpp>
#include <quakemap/collision/collider_input.hpp>
#include <quakemap/collision/detail/hull_store_builder.hpp>
#include <quakemap/geometry/polyhedron.hpp>

#include <cstdint>
#include <span>
#include <string_view>

namespace quakemap {

/// Builds a Collider from the convex solids and triangles of one model. All input is in map space,
/// and is copied.
class ColliderBuilder {
public:
  /// Makes an empty builder. If the scale is not above zero, or the options are not finite,
  /// add_hull() and add_triangle() always return false.
  explicit ColliderBuilder(const ColliderOptions& options = {}) : hulls_(options) {}

  /// Adds a convex hull for `solid`, which was built from `planes`. `textures` has one name for
  /// each plane, or is empty. Returns false, and adds nothing, if the solid is empty, `planes`
  /// lacks one of the solid's planes or the builder's options are not valid.
  bool add_hull(const Polyhedron& solid, std::span<const Plane> planes,
                const HullSource& source = {}, std::span<const std::string_view> textures = {}) {
    if (solid.empty() || solid.polygons()[solid.polygons().size() - 1].face() >= planes.size()) {
      return false;
    }
    const detail::Shell& shell = shell_of(solid);
    corners_.clear();
    for (const Vec3 vertex : shell.vertices) corners_.push_back({vertex});
    faces_.clear();
    for (const detail::Shell::Polygon& polygon : shell.polygons) {
      faces_.push_back({{}, polygon.face, 0, {polygon.first, polygon.first + polygon.count}});
    }
    return hulls_.add_hull({corners_.view(), faces_.view(), pairer_.steps_of(shell), {}, {}},
                           planes, source, [textures](std::size_t face) {
                             return face < textures.size() ? textures[face] : std::string_view();
                           });
  }

  /// Adds a triangle that blocks from both sides. A hit on it reports `number` as Hit::face.
  /// Returns false, and adds nothing, if the triangle has no area or is not finite, or the
  /// builder's options are not valid.
  bool add_triangle(Vec3 a, Vec3 b, Vec3 c, const HullSource& source = {},
                    std::string_view texture = {}, std::uint32_t number = 0) {
    return hulls_.add_triangle(a, b, c, source, texture, number);
  }

  /// Builds the BVH and returns the collider, leaving the builder empty.
  [[nodiscard]] Collider build() { return hulls_.build(); }

private:
  detail::HullStoreBuilder hulls_;
  detail::EdgePairer pairer_;
  detail::Array<detail::Corner> corners_;
  detail::Array<detail::Solid::Face> faces_;
};

} // namespace quakemap
