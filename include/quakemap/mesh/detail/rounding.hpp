#pragma once

// From doubles in map space to floats in the output space.

#include <quakemap/core/detail/float.hpp>
#include <quakemap/core/detail/inline.hpp>
#include <quakemap/mesh/space.hpp>

#include <array>
#include <cmath>

namespace quakemap::detail {

using Float3 = std::array<float, 3>;

inline Vec3 widened(const Float3& a) { return {a[0], a[1], a[2]}; }

/// Whether the corners are not in a line.
inline bool has_area(const Float3& a, const Float3& b, const Float3& c) {
  const Vec3 ab = widened(b) - widened(a);
  const Vec3 ac = widened(c) - widened(a);
  return difference_of_products(ab.x, ac.y, ab.y, ac.x) != 0 ||
         difference_of_products(ab.y, ac.z, ab.z, ac.y) != 0 ||
         difference_of_products(ab.z, ac.x, ab.x, ac.z) != 0;
}

/// Whether the cross product of the edges from `a` is not zero when an engine takes it in floats.
inline bool spreads_in_floats(const Float3& a, const Float3& b, const Float3& c) {
  const auto as_float = [](double value) { return rounded(static_cast<float>(value)); };
  const auto edge = [&](const Float3& to, std::size_t i) { return as_float(double{to[i]} - a[i]); };
  for (std::size_t i = 0, j = 2; i < 3; j = i++) {
    if (as_float(edge(b, i) * edge(c, j)) != as_float(edge(b, j) * edge(c, i))) return true;
  }
  return false;
}

/// A Space with a pivot, in a form that is quick to apply.
class Rounding {
public:
  Rounding(const Space& space, Vec3 pivot)
      : space_(space), pivot_(pivot), x_(space.direction({1, 0, 0})),
        y_(space.direction({0, 1, 0})), z_(space.direction({0, 0, 1})) {}

  /// The same space about another pivot.
  [[nodiscard]] Rounding about(Vec3 pivot) const {
    Rounding moved = *this;
    moved.pivot_ = pivot;
    return moved;
  }

  [[nodiscard]] bool mirrors() const { return space_.handedness == Handedness::left; }

  [[nodiscard]] QUAKEMAP_ALWAYS_INLINE Float3 direction(const Vec3& in_map) const {
    // All but one term of each sum are zero, so it is exact. Adding zero turns -0 into 0.
    const Vec3 turned = x_ * in_map.x + y_ * in_map.y + z_ * in_map.z;
    const auto part = [](double value) { return static_cast<float>(rounded(value) + rounded(0)); };
    return {part(turned.x), part(turned.y), part(turned.z)};
  }

  [[nodiscard]] QUAKEMAP_ALWAYS_INLINE Float3 point(const Vec3& in_map) const {
    return direction((in_map - pivot_) * space_.scale);
  }

  /// A coordinate that a float cannot hold becomes 0.
  [[nodiscard]] QUAKEMAP_ALWAYS_INLINE std::array<float, 2> uv(Vec2 in_map) const {
    const auto part = [](double value) {
      return exponent_of(value) < 127 ? static_cast<float>(value) : 0.0F;
    };
    const Vec2 result = space_.uv(in_map);
    return {part(result.x), part(result.y)};
  }

private:
  Space space_;
  Vec3 pivot_;
  Vec3 x_; ///< Where the map's X axis points.
  Vec3 y_;
  Vec3 z_;
};

} // namespace quakemap::detail
