#pragma once

#include <quakemap/map/entity.hpp>

#include <cstddef>
#include <optional>
#include <string_view>

namespace quakemap {

/// A TrenchBroom layer or group. Its brushes are part of the world's model.
struct Group {
  Entity source;           ///< The `func_group` that stands for it.
  std::string_view name{}; ///< Raw, as in the file.
  bool is_layer = false;
  /// The place in Level::groups() of what holds it. None for a layer, or in the default layer.
  std::optional<std::size_t> parent{};
};

} // namespace quakemap
