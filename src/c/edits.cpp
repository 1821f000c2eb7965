// Editing and saving.

#include "handles.hpp"

#include <quakemap/core/detail/path_text.hpp>
#include <quakemap/write/edits.hpp>
#include <quakemap/write/save.hpp>
#include <quakemap/write/shapes.hpp>

#include <vector>

using namespace quakemap;
using namespace quakemap::c;

struct qm_edits { // NOLINT(readability-identifier-naming): the C header names it.
  Edits edits;
  std::string file; ///< The map's, as is the next.
  std::filesystem::path folder;
  std::vector<Diagnostic> errors{}; ///< About brushes that could not be made.
};

namespace {

Transform transform_of(const qm_pose& by) {
  return {{from_c(by.x_axis), from_c(by.y_axis), from_c(by.z_axis)}, from_c(by.origin)};
}

/// Runs `change(items[index])`.
template <class Range, class Change>
qm_status edit_item(const Range& items, size_t index, Change change) {
  if (index >= items.size()) return QM_OUT_OF_RANGE;
  return guarded([&] {
    change(items[index]);
    return QM_OK;
  });
}

/// Runs `change` on an entity, brush or patch.
template <class Change>
qm_status edit_part(const Map& map, int32_t kind, size_t index, Change change) {
  if (kind == QM_ENTITY) return edit_item(map.entities(), index, change);
  if (kind == QM_BRUSH) return edit_item(map.brushes(), index, change);
  return kind == QM_PATCH ? edit_item(map.patches(), index, change) : QM_OUT_OF_RANGE;
}

bool is_complete(const qm_new_brush& brush) {
  return brush.planes != nullptr && brush.texture != nullptr;
}

BrushDefinition brush_of(const qm_new_brush& brush, std::vector<Diagnostic>& errors) {
  std::vector<Plane> planes;
  for (const qm_plane& plane : std::span(brush.planes, brush.plane_count)) {
    planes.push_back({from_c(plane.normal), plane.distance});
  }
  Result<BrushDefinition> made = make_brush(planes, brush.texture);
  if (made) return *std::move(made);
  for (Diagnostic error : made.diagnostics()) {
    error.severity = Severity::error;
    errors.push_back(std::move(error));
  }
  return {};
}

} // namespace

qm_status qm_edits_create(const qm_map* map, qm_edits** edits) {
  return create(map, edits, nullptr, [&] {
    *edits = new qm_edits{Edits(map->map), map->file, map->folder};
    return QM_OK;
  });
}

void qm_edits_free(qm_edits* edits) { delete edits; }

qm_status qm_edits_set_property(qm_edits* edits, size_t entity, const char* key,
                                const char* value) {
  if (edits == nullptr || key == nullptr) return QM_NULL_ARGUMENT;
  return edit_item(edits->edits.map().entities(), entity, [&](Entity item) {
    value != nullptr ? edits->edits.set_property(item, key, value)
                     : edits->edits.remove_property(item, key);
  });
}

qm_status qm_edits_set_texture(qm_edits* edits, int32_t kind, size_t index, size_t face,
                               const char* texture) {
  if (edits == nullptr || texture == nullptr) return QM_NULL_ARGUMENT;
  const Map& map = edits->edits.map();
  const auto paint = [&](auto item) { edits->edits.set_texture(item, texture); };
  if (kind == QM_PATCH && face == QM_NONE) return edit_item(map.patches(), index, paint);
  if (kind != QM_BRUSH || index >= map.brushes().size()) return QM_OUT_OF_RANGE;
  if (face != QM_NONE) return edit_item(map.brushes()[index].faces(), face, paint);
  return edit_item(map.brushes(), index, [&](Brush brush) {
    for (const Face each : brush.faces()) paint(each);
  });
}

qm_status qm_edits_add_entity(qm_edits* edits, const char* const* properties, size_t property_count,
                              const qm_new_brush* brushes, size_t brush_count) {
  if (edits == nullptr || properties == nullptr || (brushes == nullptr && brush_count > 0))
    return QM_NULL_ARGUMENT;
  if (!std::ranges::all_of(std::span(brushes, brush_count), is_complete)) return QM_NULL_ARGUMENT;
  return guarded([&] {
    EntityDefinition entity;
    for (size_t i = 0; i < property_count; ++i) {
      if (properties[2 * i] == nullptr || properties[2 * i + 1] == nullptr) return QM_NULL_ARGUMENT;
      entity.properties.emplace_back(properties[2 * i], properties[2 * i + 1]);
    }
    for (const qm_new_brush& brush : std::span(brushes, brush_count)) {
      entity.brushes.push_back(brush_of(brush, edits->errors));
    }
    edits->edits.add(std::move(entity));
    return QM_OK;
  });
}

qm_status qm_edits_add_brush(qm_edits* edits, size_t entity, const qm_new_brush* brush) {
  if (edits == nullptr || brush == nullptr || !is_complete(*brush)) return QM_NULL_ARGUMENT;
  return edit_item(edits->edits.map().entities(), entity,
                   [&](Entity item) { edits->edits.add(item, brush_of(*brush, edits->errors)); });
}

qm_status qm_edits_remove(qm_edits* edits, int32_t kind, size_t index) {
  if (edits == nullptr) return QM_NULL_ARGUMENT;
  Edits& all = edits->edits;
  if (kind != QM_GROUP)
    return edit_part(all.map(), kind, index, [&](auto item) { all.remove(item); });
  return edit_item(all.map().entities(), index, [&](Entity group) { all.remove_group(group); });
}

qm_status qm_edits_transform(qm_edits* edits, int32_t kind, size_t index, const qm_pose* by) {
  if (edits == nullptr || by == nullptr) return QM_NULL_ARGUMENT;
  Edits& all = edits->edits;
  const Transform move = transform_of(*by);
  if (kind != QM_GROUP)
    return edit_part(all.map(), kind, index, [&](auto item) { all.transform(item, move); });
  return edit_item(all.map().entities(), index,
                   [&](Entity group) { all.transform_group(group, move); });
}

qm_status qm_edits_copy_group(qm_edits* edits, size_t entity, const qm_pose* by) {
  if (edits == nullptr || by == nullptr) return QM_NULL_ARGUMENT;
  return edit_item(edits->edits.map().entities(), entity,
                   [&](Entity group) { edits->edits.copy_group(group, transform_of(*by)); });
}

qm_status qm_edits_apply(const qm_edits* edits, qm_map** map, qm_diagnostics** diagnostics) {
  return create(edits, map, diagnostics, [&] {
    return deliver(edits->errors.empty() ? apply_edits(edits->edits)
                                         : Result<Map>(std::nullopt, edits->errors),
                   edits->file, map, diagnostics, edits->file, edits->folder);
  });
}

qm_status qm_map_save(const qm_map* map, const char* path, qm_diagnostics** diagnostics) {
  if (diagnostics != nullptr) *diagnostics = nullptr;
  if (map == nullptr || path == nullptr) return QM_NULL_ARGUMENT;
  return guarded([&] {
    const Result<std::size_t> saved = save(map->map, detail::path_of(path));
    if (diagnostics != nullptr) *diagnostics = make_diagnostics(saved.diagnostics(), path);
    return saved ? QM_OK : QM_FAILED;
  });
}
