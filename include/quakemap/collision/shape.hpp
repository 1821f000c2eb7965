#pragma once

// The shapes that can be swept against hulls. Each is relative to its position, in the colliders'
// units, and never rotates.

#include <quakemap/core/bounds.hpp>

#include <optional>

namespace quakemap {

/// A sphere for sweeps and overlap tests.
struct Sphere {
  Vec3 center{};     ///< Relative to the position that a query is given.
  double radius = 0; ///< In the colliders' units. It must not be negative.
};

/// A capsule: everything within `radius` of the segment from `bottom` to `top`. Quake's player as a
/// capsule is `{{0, 0, -8}, {0, 0, 16}, 16}`. For walking it should be upright; traces accept any
/// orientation.
struct Capsule {
  Vec3 bottom{};     ///< The centre of the lower hemisphere, relative to the query's position.
  Vec3 top{};        ///< The centre of the upper hemisphere, relative to the query's position.
  double radius = 0; ///< In the colliders' units. It must not be negative.
};

/// A box, a sphere or a capsule, each of which converts to a Shape implicitly. A shape is relative
/// to the position that a query is given, is in the colliders' units, and never rotates.
class Shape {
public:
  /// Makes a box that stays aligned with the world's axes.
  Shape(const Bounds& box) : bounds_(box) {}
  /// Makes a sphere, which is stored as a capsule whose ends coincide.
  Shape(const Sphere& sphere) : Shape(Capsule{sphere.center, sphere.center, sphere.radius}) {}

  /// Makes a capsule.
  Shape(const Capsule& capsule) : capsule_(capsule) {
    const Vec3 margin{capsule.radius, capsule.radius, capsule.radius};
    bounds_ = {capsule.bottom - margin, capsule.bottom + margin};
    bounds_.add({capsule.top - margin, capsule.top + margin});
  }

  /// Returns the box itself, or the bounding box of the sphere or capsule.
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  /// Returns the capsule, or nothing for a box. A sphere is a capsule whose ends coincide.
  [[nodiscard]] const std::optional<Capsule>& capsule() const { return capsule_; }

private:
  Bounds bounds_{};
  std::optional<Capsule> capsule_{};
};

} // namespace quakemap
