#pragma once

#include <quakemap/core/control_grid.hpp>
#include <quakemap/face/face_definition.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace quakemap {

/// A decoded patch, as a value that owns its strings.
struct PatchDefinition {
  std::string texture{}; ///< The texture name, without quotes or escapes.
  ControlGrid grid{};    ///< The control points, which are in map space in every dialect.
  /// A patchDef3's number of segments in each 3x3 piece, along the width and the height. 0 means
  /// automatic.
  std::optional<std::array<std::uint32_t, 2>> subdivisions{};
  SurfaceFlags flags{}; ///< The three numbers after the size. Games ignore them.
  /// The patch's own keys and values, as written and in file order.
  std::vector<std::pair<std::string, std::string>> properties{};

  friend bool operator==(const PatchDefinition&, const PatchDefinition&) = default;
};

} // namespace quakemap
