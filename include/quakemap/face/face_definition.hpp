#pragma once

#include <quakemap/core/plane.hpp>
#include <quakemap/face/alignment.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace quakemap {

/// Quake II's three numbers. What the bits mean depends on the game.
struct SurfaceFlags {
  std::uint32_t contents = 0;
  std::uint32_t surface = 0;
  double value = 0;

  friend constexpr bool operator==(const SurfaceFlags&, const SurfaceFlags&) = default;
};

/// All that a plane line says, as a value that owns its text.
struct FaceDefinition {
  Plane plane{}; ///< Its normal is zero if the points lie in a line.
  /// Clockwise seen from outside. Absent where the line has Doom 3's equation instead.
  std::optional<std::array<Vec3, 3>> points{};
  std::string texture{}; ///< Without quotes or escapes. It may be empty.
  Alignment alignment{};
  /// Absent differs from all zeros: Quake II then takes the texture's own flags.
  std::optional<SurfaceFlags> flags{};
  std::optional<std::int32_t> light{};                ///< Hexen II's extra number.
  std::optional<std::array<std::int32_t, 3>> color{}; ///< Daikatana's, normally 0 to 255.
  std::string unknown{}; ///< What follows the alignment, verbatim, if it is not understood.

  /// The UV of a point. For many points, call uv_map() once instead.
  [[nodiscard]] Vec2 uv(Vec3 point) const { return uv_map(alignment, plane.normal)(point); }

  friend bool operator==(const FaceDefinition&, const FaceDefinition&) = default;
};

} // namespace quakemap
