#pragma once

// The shapes that can be moved among hulls. Each is given relative to its position, in the
// colliders' units, and keeps its direction in the world.

#include <quakemap/core/bounds.hpp>

#include <optional>

namespace quakemap {

/// All that is within `radius` of `center`.
struct Sphere {
  Vec3 center{};
  double radius = 0;
};

/// All that is within `radius` of the line from `bottom` to `top`, which are the centres of its
/// round ends. Quake's player as a capsule is `{{0, 0, -8}, {0, 0, 16}, 16}`. To walk it should
/// stand upright; traces take it at any slant.
struct Capsule {
  Vec3 bottom{};
  Vec3 top{};
  double radius = 0;
};

/// A box, a sphere or a capsule, each of which converts to it.
class Shape {
public:
  Shape(const Bounds& box) : bounds_(box) {}
  Shape(const Sphere& sphere) : Shape(Capsule{sphere.center, sphere.center, sphere.radius}) {}

  Shape(const Capsule& capsule) : capsule_(capsule) {
    const Vec3 margin{capsule.radius, capsule.radius, capsule.radius};
    bounds_ = {capsule.bottom - margin, capsule.bottom + margin};
    bounds_.add({capsule.top - margin, capsule.top + margin});
  }

  /// The box itself, or the smallest one round the sphere or capsule.
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  /// Nothing for a box. A sphere is a capsule whose ends are one.
  [[nodiscard]] const std::optional<Capsule>& capsule() const { return capsule_; }

private:
  Bounds bounds_{};
  std::optional<Capsule> capsule_{};
};

} // namespace quakemap
