#pragma once

#include <quakemap/core/limits.hpp>
#include <quakemap/core/texture_header.hpp>

#include <optional>

namespace quakemap {

/// Options for build_map(), apply_edits() and convert().
struct WriteOptions {
  /// A callback for texture sizes, called only where UVs are converted between texels and a texture
  /// matrix. It receives the name as the input spells it. An unknown texture counts as 64x64, with
  /// a warning.
  TextureLookup texture_header{};
  /// The limits for the resulting map. If absent, the input map's limits apply, or the defaults if
  /// there is no input map.
  std::optional<Limits> limits{};
};

/// Options for Edits::transform(), Edits::transform_group() and Edits::copy_group().
struct TransformOptions {
  /// Whether textures move with their faces. If false, each face keeps its alignment as written. A
  /// patch's UVs always move with the patch.
  bool texture_lock = true;
};

} // namespace quakemap
