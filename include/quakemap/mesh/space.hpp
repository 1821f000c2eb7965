#pragma once

// The coordinate conventions of whoever receives the output.

#include <quakemap/core/axis.hpp>
#include <quakemap/core/bounds.hpp>
#include <quakemap/core/detail/float.hpp>
#include <quakemap/core/vector.hpp>

#include <cstdint>

namespace quakemap {

enum class Handedness : std::uint8_t { right = 0, left = 1 };

/// How a triangle's corners run as seen from its front, on screen, in either handedness.
enum class Winding : std::uint8_t { anticlockwise = 0, clockwise = 1 };

/// Which way V grows in the image.
enum class VDirection : std::uint8_t {
  down = 0, ///< As in a map, glTF, Direct3D and Vulkan.
  up = 1,   ///< As in OBJ and Unity.
};

/// An engine's units and axes. The default is the map's own. The level looks the same in every
/// space: a left-handed one has other numbers, not a mirror image.
struct Space {
  double scale = 1;       ///< Output units for each map unit, from 1e-9 to 1e9.
  Axis up = Axis::z;      ///< Where the map's +Z points.
  Axis forward = Axis::x; ///< Where the map's +X points. At right angles to `up`.
  Handedness handedness = Handedness::right;
  Winding winding = Winding::anticlockwise;
  VDirection v_direction = VDirection::down;

  /// Whether `scale` and the axes are as their comments ask.
  [[nodiscard]] bool valid() const {
    return detail::is_finite(scale) && scale >= 1e-9 && scale <= 1e9 &&
           dot(detail::unit_vector(up), detail::unit_vector(forward)) == 0;
  }

  /// A direction or normal from map space, with its length kept.
  [[nodiscard]] constexpr Vec3 direction(Vec3 in_map) const {
    const Vec3 x = detail::unit_vector(forward);
    const Vec3 z = detail::unit_vector(up);
    const Vec3 y = handedness == Handedness::right ? cross(z, x) : cross(x, z);
    // Adding zero turns -0 into 0.
    return x * in_map.x + y * in_map.y + z * in_map.z + Vec3{};
  }

  /// A position or offset from map space.
  [[nodiscard]] constexpr Vec3 point(Vec3 in_map) const { return direction(in_map) * scale; }

  /// The inverse of direction().
  [[nodiscard]] constexpr Vec3 direction_in_map(Vec3 output) const {
    return {dot(output, direction({1, 0, 0})), dot(output, direction({0, 1, 0})),
            dot(output, direction({0, 0, 1}))};
  }

  /// The inverse of point(), as for writing a place in the game back into the map.
  [[nodiscard]] constexpr Vec3 point_in_map(Vec3 output) const {
    return direction_in_map(output) / scale;
  }

  /// A box from map space, such as a player's. An empty one stays empty.
  [[nodiscard]] constexpr Bounds bounds(const Bounds& in_map) const {
    Bounds result;
    if (in_map.empty()) return result;
    result.add(point(in_map.min));
    result.add(point(in_map.max));
    return result;
  }

  /// A texture coordinate in repeats, from a map's, where V grows down.
  [[nodiscard]] constexpr Vec2 uv(Vec2 in_map) const {
    return {in_map.x, v_direction == VDirection::down ? in_map.y : 1 - in_map.y};
  }

  friend constexpr bool operator==(const Space&, const Space&) = default;
};

} // namespace quakemap
