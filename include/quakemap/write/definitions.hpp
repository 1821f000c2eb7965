#pragma once

// Brushes and entities as values that own their data, to be built into a map or added to one.

#include <quakemap/face/face_definition.hpp>
#include <quakemap/face/patch_definition.hpp>
#include <quakemap/map/entity.hpp>

#include <string>
#include <utility>
#include <vector>

namespace quakemap {

/// A brush to be written, in map space. <quakemap/write/shapes.hpp> makes common shapes.
///
/// A face's `points`, if present, take precedence over its `plane`. Its alignment may be in any
/// projection, and is converted to the projection that the map uses.
struct BrushDefinition {
  /// One face for each bounding plane, in the order to be written.
  std::vector<FaceDefinition> faces{};

  friend bool operator==(const BrushDefinition&, const BrushDefinition&) = default;
};

/// An entity to be written by build_map() or Edits::add(), as a value that owns its data.
struct EntityDefinition {
  /// Keys and values in order, "classname" among them. A quote or line break in a value is
  /// escaped when it is written.
  std::vector<std::pair<std::string, std::string>> properties{};
  std::vector<BrushDefinition> brushes{}; ///< In map space.
  /// In map space. Only Quake III and id Tech 4 maps can hold patches.
  std::vector<PatchDefinition> patches{};

  friend bool operator==(const EntityDefinition&, const EntityDefinition&) = default;
};

/// Returns a copy of a brush's faces. A Doom 3 entity's origin is applied to the planes and texture
/// offsets, so the copy looks the same in any entity.
[[nodiscard]] inline BrushDefinition definition_of(Brush brush) {
  BrushDefinition result;
  result.faces.reserve(brush.faces().size());
  for (const Face face : brush.faces()) {
    Alignment& alignment = result.faces.emplace_back(face.definition()).alignment;
    if (alignment.projection == Projection::valve220) alignment.offset = face.uv_map().offset;
  }
  return result;
}

/// Returns a copy of an entity's properties, brushes and patches, without its unknown blocks.
[[nodiscard]] inline EntityDefinition definition_of(Entity entity) {
  EntityDefinition result;
  for (const Property item : entity.properties()) {
    result.properties.emplace_back(item.key, item.value);
  }
  for (const Brush brush : entity.brushes()) result.brushes.push_back(definition_of(brush));
  for (const Patch patch : entity.patches()) result.patches.push_back(patch.definition());
  return result;
}

} // namespace quakemap
