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

/// The brushes and patches of the world or of one brush entity. A model is in output space,
/// relative to its pivot, and its entity's LevelEntity::pose places it in the world. The world's
/// pivot is the map's origin. Any other model's pivot is the centre of its origin brush, else its
/// `origin` key, else the centre of its bounding box.
struct Model {
  std::size_t entity = 0; ///< The index of the model's entity in Level::entities().
  Bounds bounds{};        ///< The bounding box of all its brushes and patches, drawn or not.
  /// The triangles to draw. MeshBatch::texture is an index into Level::textures(), and
  /// MeshBatch::sources are for Level::source_of().
  Mesh mesh{};
  /// The hulls to collide with. Hull::map_entity() is an index into Map::entities(), so in the
  /// world's model it may refer to a `func_detail`.
  Collider collider{};
};

/// A texture and the way it is drawn. A name that the rules draw in two ways is listed twice.
struct LevelTexture {
  /// The name as first written in the map. Names that differ only in case are the same texture.
  std::string_view name{};
  std::uint32_t width = 64;  ///< In texels, or 64 if not `found`.
  std::uint32_t height = 64; ///< In texels, or 64 if not `found`.
  bool found = false;        ///< Whether LevelOptions::texture_header returned the texture's size.
  /// Whether to draw it opaque, alpha-tested or blended.
  Transparency transparency = Transparency::opaque;
  bool liquid = false; ///< Whether its faces are water, slime or lava.
  bool sky = false;    ///< Whether its faces are sky, which gets no lightmap.
  /// The first face or patch that uses the texture, for Level::source_of().
  std::uint32_t source = 0;
  /// Whether to draw it without back-face culling, as liquids and `_mirrorinside` require.
  bool two_sided = false;
};

/// What a triangle was made from: either a face of a brush, or a patch.
struct TriangleSource {
  /// The owning entity in the map file, which in the world's model may be a `func_detail`.
  Entity entity;
  std::optional<Brush> brush{}; ///< The brush that has the face. Empty for a patch.
  std::optional<Face> face{};   ///< The face. Empty for a patch.
  std::optional<Patch> patch{}; ///< The patch. Empty for a brush's face.
  std::uint32_t line = 0;       ///< The line of the face or patch in the map file.
};

} // namespace quakemap
