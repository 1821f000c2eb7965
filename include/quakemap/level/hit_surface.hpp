#pragma once

#include <quakemap/collision/contents.hpp>
#include <quakemap/level/model.hpp>

#include <cstddef>
#include <optional>
#include <string_view>

namespace quakemap {

/// The one face or patch that a trace has met.
struct HitSurface {
  TriangleSource source;
  /// What the rules make of this face, whereas Hit::contents is the whole brush's. So it has
  /// Contents::sky only if this very face is sky.
  Contents contents = Contents::none;
  std::string_view tag{}; ///< Its SurfaceRule::tag, or empty.
  /// Its index in Level::textures(). None if it is not drawn, or if meshes are switched off.
  std::optional<std::size_t> texture{};
  /// At Hit::point, in repeats and with the level's V direction. It may differ from the mesh's by
  /// whole repeats. Without a `texture` the image counts as 64x64.
  Vec2 uv{};
};

} // namespace quakemap
