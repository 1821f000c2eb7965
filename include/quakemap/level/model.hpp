#pragma once

#include <quakemap/collision/collider.hpp>
#include <quakemap/level/rules.hpp>
#include <quakemap/map/entity.hpp>
#include <quakemap/mesh/mesh.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace quakemap {

/// The brushes and patches of the world or of one brush entity. In output space about its pivot,
/// which its entity's pose puts in place. The world's pivot is the map's origin. Another's is the
/// centre of its origin brush, else its `origin` key, else the centre of its bounds.
struct Model {
  std::size_t entity = 0; ///< Its place in Level::entities().
  Bounds bounds{};        ///< Of all its brushes and patches, drawn or not.
  /// A batch's `texture` is a place in Level::textures(), and its `sources` are for
  /// Level::source_of().
  Mesh mesh{};
  /// A hull's map_entity() is a place in Map::entities(), so it may be a `func_detail` in the
  /// world.
  Collider collider{};
};

/// A texture and the way it is drawn. A name that rules give two looks is listed twice.
struct LevelTexture {
  std::string_view name{};   ///< As first written. Names that differ only in case are one.
  std::uint32_t width = 64;  ///< In texels.
  std::uint32_t height = 64; ///< In texels.
  bool found = false;        ///< Whether LevelOptions::texture_header knew its size.
  Transparency transparency = Transparency::opaque;
  bool liquid = false; ///< Water, slime or lava.
  bool sky = false;
  std::uint32_t source = 0; ///< Its first face or patch, for Level::source_of().
  bool two_sided = false;   ///< Draw it without culling, as liquids and `_mirrorinside` ask.
};

/// What a triangle was made from: a brush's face, or else a patch.
struct TriangleSource {
  Entity entity; ///< As in the file, so it may be a `func_detail` in the world.
  std::optional<Brush> brush{};
  std::optional<Face> face{};
  std::optional<Patch> patch{};
  std::uint32_t line = 0;
};

} // namespace quakemap
