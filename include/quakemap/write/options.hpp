#pragma once

#include <quakemap/core/limits.hpp>
#include <quakemap/core/texture_header.hpp>

#include <optional>

namespace quakemap {

/// For build_map(), apply_edits() and convert().
struct WriteOptions {
  /// Asked only where UVs pass between texels and a texture matrix, with the name as the input has
  /// it. Without an answer the size is 64x64, with a warning.
  TextureLookup texture_header{};
  /// For the map that is made. Absent: the input map's, or the defaults if there is none.
  std::optional<Limits> limits{};
};

/// For Edits::transform().
struct TransformOptions {
  /// Textures move with their faces. Off, each face keeps its alignment as written. A patch's UVs
  /// always move with it.
  bool texture_lock = true;
};

} // namespace quakemap
