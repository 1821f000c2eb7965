#pragma once

#include <quakemap/collision/contents.hpp>
#include <quakemap/level/model.hpp>

#include <cstddef>
#include <optional>
#include <string_view>

namespace quakemap {

/// The face or patch that a trace hit, as Level::surface_of() returns it.
struct HitSurface {
  TriangleSource source; ///< The face or patch in the map, and its entity.
  /// The contents that the rules assign to this face, whereas Hit::contents is the whole brush's.
  /// It includes Contents::sky only if this face itself is sky.
  Contents contents = Contents::none;
  std::string_view tag{}; ///< The surface's SurfaceRule::tag, or empty.
  /// An index into Level::textures(). Empty if the surface is not drawn, or if LevelOptions::meshes
  /// is off.
  std::optional<std::size_t> texture{};
  /// The texture coordinates at Hit::point, in repeats and with the level's V direction. They may
  /// differ from the mesh's by whole repeats. Without a `texture` the image counts as 64x64.
  Vec2 uv{};
};

} // namespace quakemap
