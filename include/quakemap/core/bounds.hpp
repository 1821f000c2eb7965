#pragma once

#include <quakemap/core/detail/inline.hpp>
#include <quakemap/core/vector.hpp>

#include <limits>

namespace quakemap {

/// An axis-aligned bounding box, borders included. A default-constructed box is empty.
struct Bounds {
  Vec3 min{far_away, far_away, far_away};    ///< The lowest coordinate on each axis.
  Vec3 max{-far_away, -far_away, -far_away}; ///< The highest coordinate on each axis.

  /// Whether the box contains no point. A box around a single point is not empty.
  [[nodiscard]] constexpr bool empty() const {
    return min.x > max.x || min.y > max.y || min.z > max.z;
  }

  /// Returns the midpoint of the box. The result is meaningless if the box is empty.
  [[nodiscard]] constexpr Vec3 center() const { return (min + max) * 0.5; }
  /// Returns the extent along each axis. The result is meaningless if the box is empty.
  [[nodiscard]] constexpr Vec3 size() const { return max - min; }

  /// Grows the box to contain `other`.
  QUAKEMAP_ALWAYS_INLINE constexpr void add(const Bounds& other) {
    using detail::greater;
    using detail::lesser;
    min = {lesser(min.x, other.min.x), lesser(min.y, other.min.y), lesser(min.z, other.min.z)};
    max = {greater(max.x, other.max.x), greater(max.y, other.max.y), greater(max.z, other.max.z)};
  }

  /// Grows the box to contain `point`.
  QUAKEMAP_ALWAYS_INLINE constexpr void add(Vec3 point) { add(Bounds{point, point}); }

  friend constexpr bool operator==(const Bounds&, const Bounds&) = default;

private:
  static constexpr double far_away = std::numeric_limits<double>::max();
};

} // namespace quakemap
