#pragma once

// Changing a map. Only the lines that change differ in the result.

#include <quakemap/core/result.hpp>
#include <quakemap/core/transform.hpp>
#include <quakemap/map/map.hpp>
#include <quakemap/write/definitions.hpp>
#include <quakemap/write/detail/edit_records.hpp>
#include <quakemap/write/detail/editor.hpp>
#include <quakemap/write/detail/entity_copy.hpp>
#include <quakemap/write/detail/orientation.hpp>
#include <quakemap/write/numbers.hpp>
#include <quakemap/write/options.hpp>

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

namespace quakemap {

/// A list of changes to one map. The map itself is never modified: apply_edits() returns a new map
/// with all the changes made, as if in the order recorded, in one pass over the text.
///
/// Every Entity, Brush, Face and Patch passed in must come from map(). These views keep referring
/// to the same objects whatever is removed. A change to a removed object has no effect. An invalid
/// call is not reported at once, but makes apply_edits() fail.
class Edits {
public:
  /// Starts an empty list of changes to `map`, and keeps the map alive.
  explicit Edits(Map map) : map_(std::move(map)) {}

  /// Returns the original map, without any of the changes.
  [[nodiscard]] const Map& map() const { return map_; }

  /// Sets the value of every property with this key, or appends a property if there is none. The
  /// value is raw, as Entity::value() returns it, except that bare quotes and line breaks are
  /// escaped.
  void set_property(Entity entity, std::string_view key, std::string_view value) {
    if (owns(entity)) properties_for(entity, key).set(key, value);
  }

  /// Appends a property, even if the entity already has this key.
  void add_property(Entity entity, std::string_view key, std::string_view value) {
    if (owns(entity)) properties_for(entity, key).add(key, value);
  }

  /// Removes every property with this key.
  void remove_property(Entity entity, std::string_view key) {
    if (owns(entity)) properties_for(entity, key).remove(key);
  }

  /// Appends an entity to the map.
  void add(EntityDefinition entity) {
    records_.added.push_back(detail::new_entity(std::move(entity)));
  }

  /// Appends a brush, given in map space, to an entity.
  void add(Entity entity, BrushDefinition brush) {
    if (owns(entity)) edit_of(entity.index()).added_brushes.push_back({std::move(brush)});
  }

  /// Appends a patch to an entity. The map must be for Quake III or id Tech 4.
  void add(Entity entity, PatchDefinition patch) {
    if (owns(entity)) edit_of(entity.index()).added_patches.push_back(std::move(patch));
  }

  /// Removes an entity and the comment that numbers it. Other comments outside the entity stay. The
  /// members of a layer or group also stay, with the warning `stranded-members`; remove_group()
  /// removes them too.
  void remove(Entity entity) {
    if (owns(entity)) edit_of(entity.index()).removed = true;
  }

  /// Removes a brush and the comment that numbers it.
  void remove(Brush brush) {
    if (owns(brush)) edit_of(brush).removed = true;
  }

  /// Removes a patch and the comment that numbers it.
  void remove(Patch patch) {
    if (owns(patch)) edit_of(patch).removed = true;
  }

  /// Sets a face's texture name. The alignment stays as written.
  void set_texture(Face face, std::string_view texture) {
    if (owns(face)) edit_of(brush_of(face)).textures[face.index()] = texture;
  }

  /// Sets a patch's texture name. The UVs stay as written.
  void set_texture(Patch patch, std::string_view texture) {
    if (owns(patch)) edit_of(patch).definition.texture = texture;
  }

  /// Sets a face's texture alignment. An alignment in another projection is converted to the face's
  /// own projection. All its numbers must be finite.
  void set_alignment(Face face, const Alignment& alignment) {
    const UvMap uv = uv_map(alignment, {0, 0, 1});
    if (!detail::has_finite_parts(uv.u_axis + uv.v_axis) ||
        !detail::is_finite(uv.offset.x + uv.offset.y + alignment.rotation + alignment.scale.x +
                           alignment.scale.y)) {
      refuse("an alignment's numbers must be finite");
    } else if (owns(face)) {
      step(brush_of(face), detail::Realignment{face.index(), alignment});
    }
  }

  /// Transforms a brush. The transform must be finite and invertible. A face whose projection
  /// cannot hold the transformed alignment gets the warning `alignment-lost`.
  void transform(Brush brush, const Transform& by, const TransformOptions& options = {}) {
    if (owns(brush) && accepts(by)) step(brush, detail::Movement{by, options});
  }

  /// Transforms a patch's control points. The transform must be finite and invertible. A mirrored
  /// patch keeps its front facing outward.
  void transform(Patch patch, const Transform& by) {
    if (owns(patch) && accepts(by)) detail::move_grid(edit_of(patch).definition.grid, by);
  }

  /// Transforms an entity's brushes, patches, position and rotation. This covers the brushes and
  /// patches added so far, and the keys "origin", "angle", "angles", "mangle" and id Tech 4's
  /// "rotation". A door or button that has no "angle" gains one. The members of a layer or group do
  /// not move, with the warning `stranded-members`; transform_group() moves them too.
  void transform(Entity entity, const Transform& by, const TransformOptions& options = {}) {
    if (!owns(entity) || !accepts(by)) return;
    detail::EntityEdit& edit = edit_of(entity.index());
    if (entity.classname() != "worldspawn" || edit.properties) move_keys(entity, edit, by);
    for (const Brush brush : entity.brushes()) transform(brush, by, options);
    for (const Patch patch : entity.patches()) transform(patch, by);
    move_additions(edit, by, options);
    if (entity.unknown_blocks().empty()) return;
    edit.notes.push_back(detail::make_warning(
        Code::data_lost, "this entity has blocks that are not understood, such as " +
                             detail::quote(entity.unknown_blocks()[0].keyword) +
                             "; they are kept as they are, not transformed"));
  }

  /// Transforms a TrenchBroom layer or group with all its members, at any depth. A linked group
  /// stays linked. `group` is the layer's or group's `func_group`. Any other entity counts as a
  /// group of one, except worldspawn, which is refused.
  void transform_group(Entity group, const Transform& by, const TransformOptions& options = {}) {
    if (!is_family(group) || !accepts(by)) return;
    for (const std::size_t member : roster_.family(all(), group.index()))
      transform_member(member, by, options);
  }

  /// Adds a transformed copy of a TrenchBroom layer or group and all its members, including the
  /// edits so far. Each copied layer and group gets a new id. As in the editor, names are kept, and
  /// the copy of a linked group is linked too. Any other entity counts as a group of one, except
  /// worldspawn, which is refused.
  void copy_group(Entity group, const Transform& by, const TransformOptions& options = {}) {
    if (!is_family(group) || !accepts(by)) return;
    for (detail::EntityEdit& copy : detail::copy_family(all(), roster_, group.index())) {
      records_.added.push_back(std::move(copy));
      transform_member(all().size() - 1, by, options);
    }
  }

  /// Removes a TrenchBroom layer or group with all its members. Any other entity counts as a group
  /// of one, except worldspawn, which is refused.
  void remove_group(Entity group) {
    if (!is_family(group)) return;
    for (const std::size_t member : roster_.family(all(), group.index()))
      member_of(member).removed = true;
  }

private:
  friend const detail::EditRecords& records_of(const Edits& edits) { return edits.records_; }

  void refuse(std::string message) {
    records_.errors.push_back(detail::make_error(Code::invalid_argument, std::move(message)));
  }

  template <class View> bool owns(View view) {
    const bool owned = detail::Lines(map_).holds(view.source().text);
    if (!owned) refuse("an edit names an entity, brush, face or patch of another map");
    return owned;
  }

  bool accepts(const Transform& by) {
    const double volume = detail::determinant_of(by);
    const double largest = length(by.axes[0]) * length(by.axes[1]) * length(by.axes[2]);
    const bool accepted = detail::is_finite(largest) && detail::has_finite_parts(by.offset) &&
                          std::fabs(volume) > 1e-12 * largest && std::fabs(volume) > 1e-100;
    if (!accepted) refuse("a transform must be finite and must not flatten what it moves");
    return accepted;
  }

  [[nodiscard]] Brush brush_of(Face face) const {
    const auto& brushes = storage_of(map_).records.brushes;
    const std::uint32_t offset = face.source().location.offset;
    const auto after =
        std::partition_point(brushes.begin(), brushes.end(),
                             [offset](const auto& b) { return b.start.offset < offset; });
    return map_.brushes()[static_cast<std::size_t>(after - brushes.begin()) - 1];
  }

  detail::EntityEdit& edit_of(std::size_t entity) {
    const auto [entry, is_new] = records_.entities.try_emplace(entity);
    if (is_new) entry->second.origin = detail::origin_in(map_, entity);
    return entry->second;
  }

  detail::BrushEdit& edit_of(Brush brush) {
    return edit_of(brush.entity_index()).brushes[brush.index()];
  }

  detail::PatchEdit& edit_of(Patch patch) {
    const auto [entry, is_new] = edit_of(patch.entity_index()).patches.try_emplace(patch.index());
    if (is_new) entry->second.definition = patch.definition();
    return entry->second;
  }

  detail::PropertyList& properties_of(Entity entity) {
    std::optional<detail::PropertyList>& properties = edit_of(entity.index()).properties;
    return properties ? *properties : properties.emplace(entity);
  }

  detail::PropertyList& properties_for(Entity entity, std::string_view key) {
    if (key == "_tb_id" || key == "_tb_type" || key == "_tb_group" || key == "_tb_layer" ||
        key == detail::linked_id_key) {
      roster_ = {};
    }
    return properties_of(entity);
  }

  [[nodiscard]] detail::EditedEntities all() const { return {map_, records_}; }

  /// Whether `top` is valid for the group functions. Also brings the roster up to date.
  bool is_family(Entity top) {
    if (!owns(top)) return false;
    roster_.update(all());
    if (top.classname() == "worldspawn")
      refuse("worldspawn is no layer or group to move, copy or remove");
    return top.classname() != "worldspawn";
  }

  /// `member` indexes the map's entities followed by the added ones.
  detail::EntityEdit& member_of(std::size_t member) {
    const std::size_t count = map_.entities().size();
    return member < count ? edit_of(member) : records_.added[member - count];
  }

  void transform_member(std::size_t member, const Transform& by, const TransformOptions& options) {
    detail::EntityEdit& edit = member_of(member);
    if (member < map_.entities().size()) {
      transform(map_.entities()[member], by, options);
    } else {
      const bool has_geometry = !edit.added_brushes.empty() || !edit.added_patches.empty();
      detail::EntityMover(*edit.properties, by, edit.notes).move(map_.game(), has_geometry);
      move_additions(edit, by, options);
    }
    if (all().keys(member).is_group) detail::move_link_matrix(*edit.properties, by);
  }

  static void move_additions(detail::EntityEdit& edit, const Transform& by,
                             const TransformOptions& options) {
    edit.moved |= by != Transform{};
    for (detail::AddedBrush& brush : edit.added_brushes) {
      brush.steps.push_back({detail::Movement{by, options}, {}});
    }
    for (PatchDefinition& patch : edit.added_patches) detail::move_grid(patch.grid, by);
  }

  template <class Change> void step(Brush brush, const Change& change) {
    edit_of(brush).steps.push_back({change, edit_of(brush.entity_index()).origin});
  }

  void move_keys(Entity entity, detail::EntityEdit& edit, const Transform& by) {
    detail::PropertyList& properties = properties_of(entity);
    const bool has_geometry = !entity.brushes().empty() || !entity.patches().empty() ||
                              !edit.added_brushes.empty() || !edit.added_patches.empty();
    const Vec3 before = properties.brush_origin();
    const Game form = storage_of(map_).form;
    detail::EntityMover(properties, by, edit.notes)
        .move(detail::is_id_tech4(form) ? form : map_.game(), has_geometry);
    if (storage_of(map_).origins.empty()) return;
    edit.origin = properties.brush_origin() + by.direction(edit.origin - before);
  }

  Map map_;
  detail::EditRecords records_;
  detail::GroupRoster roster_; ///< Filled only once a call needs it.
};

/// Applies the edits and returns the new map. Untouched bytes are copied, and new lines follow the
/// file's own line endings, indents, numbering comments and encoding. With no edits, the result has
/// the same bytes as the input.
///
/// It fails if a call to `edits` was invalid, a key, value or name cannot be written, the result
/// would exceed a limit, or the input has syntax errors. Diagnostics point into the input; those
/// about added objects have no line.
inline Result<Map> apply_edits(const Edits& edits, const WriteOptions& options = {}) {
  if (const auto error = detail::damage_in(edits.map())) return {std::nullopt, {*error}};
  return detail::Editor(edits.map(), options).apply(records_of(edits));
}

} // namespace quakemap
