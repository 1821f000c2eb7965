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

/// All that a patch's block says, as a value that owns its text.
struct PatchDefinition {
  std::string texture{}; ///< Without quotes or escapes.
  ControlGrid grid{};    ///< In map space in every dialect.
  /// A patchDef3's segments in each piece, along the width and the height. 0 means automatic.
  std::optional<std::array<std::uint32_t, 2>> subdivisions{};
  SurfaceFlags flags{}; ///< The three numbers after the size. Games ignore them.
  std::vector<std::pair<std::string, std::string>> properties{}; ///< Raw, in file order.

  friend bool operator==(const PatchDefinition&, const PatchDefinition&) = default;
};

} // namespace quakemap
