#pragma once

#include <quakemap/core/vector.hpp>

#include <cstddef>
#include <cstdint>

namespace quakemap {

enum class Axis : std::uint8_t { x = 0, y = 1, z = 2, minus_x = 3, minus_y = 4, minus_z = 5 };

namespace detail {

constexpr Vec3 unit_vector(Axis axis) {
  const auto number = static_cast<std::size_t>(axis);
  Vec3 result;
  result[number % 3] = number < 3 ? 1 : -1;
  return result;
}

} // namespace detail

} // namespace quakemap
