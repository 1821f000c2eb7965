#pragma once

// Brushes and entities as values that own their data, to be built into a map or added to one.

#include <quakemap/face/face_definition.hpp>
#include <quakemap/face/patch_definition.hpp>
#include <quakemap/map/entity.hpp>

#include <string>
#include <utility>
#include <vector>

namespace quakemap {

/// A brush in map space. <quakemap/write/shapes.hpp> makes common ones.
///
/// A face's `points` decide its plane where it has them. Its alignment may be in any projection,
/// and is converted to the one that the map uses.
struct BrushDefinition {
  std::vector<FaceDefinition> faces{};

  friend bool operator==(const BrushDefinition&, const BrushDefinition&) = default;
};

struct EntityDefinition {
  /// Keys and values in order, "classname" among them. A quote or line break in a value is
  /// escaped when it is written.
  std::vector<std::pair<std::string, std::string>> properties{};
  std::vector<BrushDefinition> brushes{};
  std::vector<PatchDefinition> patches{};

  friend bool operator==(const EntityDefinition&, const EntityDefinition&) = default;
};

/// A copy of a brush's faces. With Doom 3's origin in their planes and offsets, they look the same
/// in any entity.
[[nodiscard]] inline BrushDefinition definition_of(Brush brush) {
  BrushDefinition result;
  result.faces.reserve(brush.faces().size());
  for (const Face face : brush.faces()) {
    Alignment& alignment = result.faces.emplace_back(face.definition()).alignment;
    if (alignment.projection == Projection::valve220) alignment.offset = face.uv_map().offset;
  }
  return result;
}

/// A copy of an entity's properties, brushes and patches, without its unknown blocks.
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
