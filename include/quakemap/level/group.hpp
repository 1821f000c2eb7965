#pragma once

#include <quakemap/map/entity.hpp>

#include <cstddef>
#include <optional>
#include <string_view>

namespace quakemap {

/// A TrenchBroom layer or group. Its brushes are part of the world's model.
struct Group {
  Entity source;           ///< The `func_group` entity that stores it in the map.
  std::string_view name{}; ///< The name exactly as written in the file.
  bool is_layer = false;   ///< True for a layer, false for a group.
  /// The index in Level::groups() of the enclosing layer or group. Empty for a layer, and for a
  /// group directly in the default layer.
  std::optional<std::size_t> parent{};
};

} // namespace quakemap
