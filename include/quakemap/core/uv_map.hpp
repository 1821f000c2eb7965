#pragma once

#include <quakemap/core/vector.hpp>

#include <cstdint>

namespace quakemap {

/// The unit of a texture coordinate.
enum class UvUnit : std::uint8_t {
  texels = 0,  ///< Divide by the texture's size before drawing.
  repeats = 1, ///< 0 to 1 spans the texture once.
};

/// The affine function from a point in map space to its texture coordinate. Every projection
/// reduces to this form. V grows down the image.
struct UvMap {
  Vec3 u_axis{};                ///< The change in U for each map unit along X, Y and Z.
  Vec3 v_axis{};                ///< The change in V for each map unit along X, Y and Z.
  Vec2 offset{};                ///< The texture coordinate at the map's origin.
  UvUnit unit = UvUnit::texels; ///< The unit of the resulting coordinates.

  /// Returns the texture coordinate of a point in map space, measured in `unit`.
  [[nodiscard]] constexpr Vec2 operator()(Vec3 point) const {
    return {dot(u_axis, point) + offset.x, dot(v_axis, point) + offset.y};
  }

  friend constexpr bool operator==(const UvMap&, const UvMap&) = default;
};

} // namespace quakemap
