#pragma once

#include <quakemap/core/plane.hpp>
#include <quakemap/face/alignment.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace quakemap {

/// The three numbers that follow a face's alignment in Quake II. What the bits mean depends on the
/// game.
struct SurfaceFlags {
  std::uint32_t contents = 0; ///< Content flags: what fills the brush, such as water.
  std::uint32_t surface = 0;  ///< Surface flags: how the face behaves, such as sky or light.
  double value = 0;           ///< A parameter for the surface flags, such as a light's brightness.

  friend constexpr bool operator==(const SurfaceFlags&, const SurfaceFlags&) = default;
};

/// A decoded plane line, as a value that owns its strings.
struct FaceDefinition {
  /// The face's plane. Its normal points outward, and is zero if the points lie in a line.
  Plane plane{};
  /// The three points that define the plane, clockwise seen from outside. Absent where the line has
  /// Doom 3's plane equation instead.
  std::optional<std::array<Vec3, 3>> points{};
  std::string texture{}; ///< The texture name, without quotes or escapes. It may be empty.
  Alignment alignment{}; ///< How the texture is projected on to the face.
  /// The face's flags, if the line has any. Absent differs from all zeros: Quake II then uses the
  /// texture's own flags.
  std::optional<SurfaceFlags> flags{};
  std::optional<std::int32_t> light{}; ///< Hexen II's extra number.
  /// Daikatana's face colour, with components normally from 0 to 255.
  std::optional<std::array<std::int32_t, 3>> color{};
  std::string unknown{}; ///< What follows the alignment, verbatim, if it is not understood.

  /// Returns the UV of a point: in repeats for Projection::matrix, and otherwise in texels. For
  /// many points, call uv_map() once instead.
  [[nodiscard]] Vec2 uv(Vec3 point) const { return uv_map(alignment, plane.normal)(point); }

  friend bool operator==(const FaceDefinition&, const FaceDefinition&) = default;
};

} // namespace quakemap
