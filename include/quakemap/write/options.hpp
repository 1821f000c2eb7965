#pragma once

#include <quakemap/core/limits.hpp>
#include <quakemap/core/vector.hpp>

#include <functional>
#include <optional>
#include <string_view>

namespace quakemap {

/// For build_map(), apply_edits() and convert().
struct WriteOptions {
  /// A texture's width and height in texels, given its name as the input has it. It is asked once
  /// for each name, and only where UVs pass between texels and a texture matrix. Without an answer
  /// the size is 64x64, with a warning.
  std::function<std::optional<Vec2>(std::string_view texture)> texture_size{};
  /// For the map that is made. Absent: the input map's, or the defaults if there is none.
  std::optional<Limits> limits{};
};

} // namespace quakemap
