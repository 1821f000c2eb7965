#pragma once

#include <quakemap/core/vector.hpp>

#include <cstddef>
#include <cstdint>

namespace quakemap {

/// One of the six directions along the coordinate axes.
enum class Axis : std::uint8_t {
  x = 0,       ///< Towards +X.
  y = 1,       ///< Towards +Y.
  z = 2,       ///< Towards +Z, which is up in map space.
  minus_x = 3, ///< Towards -X.
  minus_y = 4, ///< Towards -Y.
  minus_z = 5  ///< Towards -Z.
};

namespace detail {

constexpr Vec3 unit_vector(Axis axis) {
  const auto number = static_cast<std::size_t>(axis);
  Vec3 result;
  result[number % 3] = number < 3 ? 1 : -1;
  return result;
}

} // namespace detail

} // namespace quakemap
