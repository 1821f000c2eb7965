#pragma once

// What Edits remembers until it is applied.

#include <quakemap/core/transform.hpp>
#include <quakemap/write/definitions.hpp>
#include <quakemap/write/detail/properties.hpp>
#include <quakemap/write/detail/tidy.hpp>
#include <quakemap/write/options.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace quakemap::detail {

struct Realignment {
  std::size_t face;
  Alignment alignment;
};

struct Movement {
  Transform transform;
  TransformOptions options;
};

/// Steps are kept apart so that a face is fitted to its projection only once, after the last.
struct BrushStep {
  std::variant<Realignment, Movement> change;
  Vec3 origin; ///< EntityEdit::origin after this step.
};

struct BrushEdit {
  bool removed = false;
  std::map<std::size_t, std::string> textures;
  std::vector<BrushStep> steps;
};

struct PatchEdit {
  PatchDefinition definition;
  bool removed = false;
};

struct AddedBrush {
  BrushDefinition definition;
  std::vector<BrushStep> steps{};
};

/// The edits to one entity. An added entity has `properties`, and only added brushes and patches.
struct EntityEdit {
  bool removed = false;
  bool moved = false;
  std::optional<PropertyList> properties;
  /// The origin that the old brushes are measured from. A transform moves it. Setting "origin" does
  /// not, so the brushes then move with the key, as they would in the game.
  Vec3 origin;
  std::map<std::size_t, BrushEdit> brushes;
  std::map<std::size_t, PatchEdit> patches;
  std::vector<AddedBrush> added_brushes;
  std::vector<PatchDefinition> added_patches;
  std::vector<Diagnostic> notes;
};

struct EditRecords {
  std::map<std::size_t, EntityEdit> entities;
  std::vector<EntityEdit> added;
  std::vector<Diagnostic> errors; ///< The errors from invalid calls.
};

/// What an entity's brushes are measured from in the input.
inline Vec3 origin_in(const Map& map, std::size_t entity) {
  const Array<Vec3>& origins = storage_of(map).origins;
  return origins.empty() ? Vec3{} : origins[entity];
}

/// A mirror would turn the patch inside out, so it also reverses the order of the columns.
inline void move_grid(ControlGrid& grid, const Transform& transform) {
  for (ControlPoint& point : grid.points) point.position = tidy_position(transform(point.position));
  const std::size_t columns = grid.height == 0 ? 0 : grid.points.size() / grid.height;
  if (determinant_of(transform) > 0) return;
  for (std::size_t i = 0; i < columns / 2; ++i) {
    ControlPoint* column = &grid.points[i * grid.height];
    std::swap_ranges(column, column + grid.height, &grid.points[(columns - 1 - i) * grid.height]);
  }
}

} // namespace quakemap::detail
