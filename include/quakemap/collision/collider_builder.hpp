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

/// Collects the hulls of one model. It copies all that it is given, which is in map space.
class ColliderBuilder {
public:
  /// If the options are not valid, nothing can be added.
  explicit ColliderBuilder(const ColliderOptions& options = {}) : hulls_(options) {}

  /// Adds `solid`, which was built from `planes`. `textures` runs parallel to `planes`, or is
  /// empty. Returns false, and adds nothing, if the solid is empty, a plane is missing or the
  /// options are not valid.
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

  /// Adds a triangle that blocks from both sides. `number` is what a hit gives as its face.
  /// Returns false, and adds nothing, if it has no area or is not finite.
  bool add_triangle(Vec3 a, Vec3 b, Vec3 c, const HullSource& source = {},
                    std::string_view texture = {}, std::uint32_t number = 0) {
    return hulls_.add_triangle(a, b, c, source, texture, number);
  }

  /// Builds the hierarchy, and leaves the builder empty.
  [[nodiscard]] Collider build() { return hulls_.build(); }

private:
  detail::HullStoreBuilder hulls_;
  detail::EdgePairer pairer_;
  detail::Array<detail::Corner> corners_;
  detail::Array<detail::Solid::Face> faces_;
};

} // namespace quakemap
