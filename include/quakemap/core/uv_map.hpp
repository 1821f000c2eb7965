#pragma once

#include <quakemap/core/vector.hpp>

#include <cstdint>

namespace quakemap {

/// What a texture coordinate counts.
enum class UvUnit : std::uint8_t {
  texels = 0,  ///< Divide by the texture's size before drawing.
  repeats = 1, ///< 0 to 1 spans the texture once.
};

/// The affine function from a point in map space to its texture coordinate, which every
/// projection reduces to. V grows down the image.
struct UvMap {
  Vec3 u_axis{};
  Vec3 v_axis{};
  Vec2 offset{};
  UvUnit unit = UvUnit::texels;

  [[nodiscard]] constexpr Vec2 operator()(Vec3 point) const {
    return {dot(u_axis, point) + offset.x, dot(v_axis, point) + offset.y};
  }

  friend constexpr bool operator==(const UvMap&, const UvMap&) = default;
};

} // namespace quakemap
