#pragma once

#include <quakemap/core/detail/inline.hpp>
#include <quakemap/core/vector.hpp>

#include <limits>

namespace quakemap {

/// An axis-aligned box, borders included. The default one is empty.
struct Bounds {
  Vec3 min{far_away, far_away, far_away};
  Vec3 max{-far_away, -far_away, -far_away};

  [[nodiscard]] constexpr bool empty() const {
    return min.x > max.x || min.y > max.y || min.z > max.z;
  }

  /// Meaningless for empty bounds, as is size().
  [[nodiscard]] constexpr Vec3 center() const { return (min + max) * 0.5; }
  [[nodiscard]] constexpr Vec3 size() const { return max - min; }

  /// Grows to hold `other`.
  QUAKEMAP_ALWAYS_INLINE constexpr void add(const Bounds& other) {
    using detail::greater;
    using detail::lesser;
    min = {lesser(min.x, other.min.x), lesser(min.y, other.min.y), lesser(min.z, other.min.z)};
    max = {greater(max.x, other.max.x), greater(max.y, other.max.y), greater(max.z, other.max.z)};
  }

  /// Grows to hold `point`.
  QUAKEMAP_ALWAYS_INLINE constexpr void add(Vec3 point) { add(Bounds{point, point}); }

  friend constexpr bool operator==(const Bounds&, const Bounds&) = default;

private:
  static constexpr double far_away = std::numeric_limits<double>::max();
};

} // namespace quakemap
