#pragma once

// The coordinate conventions of whoever receives the output.

#include <quakemap/core/axis.hpp>
#include <quakemap/core/bounds.hpp>
#include <quakemap/core/detail/float.hpp>
#include <quakemap/core/vector.hpp>

#include <cstdint>

namespace quakemap {

/// Whether a coordinate system is right-handed or left-handed.
enum class Handedness : std::uint8_t {
  right = 0, ///< Right-handed, as in a map, glTF and Godot.
  left = 1   ///< Left-handed, as in Unity and Unreal.
};

/// The order of a triangle's vertices on screen, seen from its front, in either handedness.
enum class Winding : std::uint8_t {
  anticlockwise = 0, ///< Front faces are anticlockwise (CCW), as in glTF.
  clockwise = 1      ///< Front faces are clockwise (CW), as in Unity.
};

/// The direction in which the V texture coordinate increases in the image.
enum class VDirection : std::uint8_t {
  down = 0, ///< As in a map, glTF, Direct3D and Vulkan.
  up = 1,   ///< As in OBJ and Unity.
};

/// An engine's units and axes. The default is the map's own. The level looks the same in every
/// space: a left-handed space changes the coordinates, and does not mirror the level.
struct Space {
  double scale = 1;       ///< Output units for each map unit, from 1e-9 to 1e9.
  Axis up = Axis::z;      ///< Where the map's +Z points.
  Axis forward = Axis::x; ///< Where the map's +X points. At right angles to `up`.
  /// Decides where the map's +Y points, given `up` and `forward`.
  Handedness handedness = Handedness::right;
  Winding winding = Winding::anticlockwise; ///< The vertex order of front faces in meshes.
  /// The direction of V in texture and lightmap coordinates.
  VDirection v_direction = VDirection::down;

  /// Returns whether `scale` is from 1e-9 to 1e9 and `up` is at right angles to `forward`.
  [[nodiscard]] bool valid() const {
    return detail::is_finite(scale) && scale >= 1e-9 && scale <= 1e9 &&
           dot(detail::unit_vector(up), detail::unit_vector(forward)) == 0;
  }

  /// Converts a direction or normal from map space to this space, keeping its length.
  [[nodiscard]] constexpr Vec3 direction(Vec3 in_map) const {
    const Vec3 x = detail::unit_vector(forward);
    const Vec3 z = detail::unit_vector(up);
    const Vec3 y = handedness == Handedness::right ? cross(z, x) : cross(x, z);
    // Adding zero turns -0 into 0.
    return x * in_map.x + y * in_map.y + z * in_map.z + Vec3{};
  }

  /// Converts a position or offset from map space to this space, applying `scale`.
  [[nodiscard]] constexpr Vec3 point(Vec3 in_map) const { return direction(in_map) * scale; }

  /// Converts a direction or normal back to map space: the inverse of direction().
  [[nodiscard]] constexpr Vec3 direction_in_map(Vec3 output) const {
    return {dot(output, direction({1, 0, 0})), dot(output, direction({0, 1, 0})),
            dot(output, direction({0, 0, 1}))};
  }

  /// Converts a position or offset back to map space: the inverse of point(). Use it to write a
  /// position in the game back into the map.
  [[nodiscard]] constexpr Vec3 point_in_map(Vec3 output) const {
    return direction_in_map(output) / scale;
  }

  /// Converts a bounding box, such as a player's, from map space to this space. An empty box stays
  /// empty.
  [[nodiscard]] constexpr Bounds bounds(const Bounds& in_map) const {
    Bounds result;
    if (in_map.empty()) return result;
    result.add(point(in_map.min));
    result.add(point(in_map.max));
    return result;
  }

  /// Converts texture coordinates in repeats from a map's convention, where V increases downwards,
  /// to `v_direction`.
  [[nodiscard]] constexpr Vec2 uv(Vec2 in_map) const {
    return {in_map.x, v_direction == VDirection::down ? in_map.y : 1 - in_map.y};
  }

  friend constexpr bool operator==(const Space&, const Space&) = default;
};

} // namespace quakemap
