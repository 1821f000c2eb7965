#pragma once

// Entities that are not in the input: new ones, and copies of what the edits so far have made.

#include <quakemap/write/detail/group_roster.hpp>
#include <quakemap/write/numbers.hpp>

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace quakemap::detail {

inline EntityEdit new_entity(EntityDefinition definition) {
  EntityEdit entity;
  entity.properties.emplace();
  for (const auto& [key, value] : definition.properties) entity.properties->add(key, value);
  for (BrushDefinition& brush : definition.brushes)
    entity.added_brushes.push_back({std::move(brush)});
  entity.added_patches = std::move(definition.patches);
  return entity;
}

inline EntityEdit copy_of(Entity source, const EntityEdit& edit) {
  EntityEdit copy;
  copy.properties = edit.properties.value_or(PropertyList(source));
  for (const Brush brush : source.brushes()) {
    const auto found = edit.brushes.find(brush.index());
    const BrushEdit changes = found != edit.brushes.end() ? found->second : BrushEdit{};
    if (changes.removed) continue;
    AddedBrush& added =
        copy.added_brushes.emplace_back(AddedBrush{definition_of(brush), changes.steps});
    for (const auto& [face, texture] : changes.textures)
      added.definition.faces[face].texture = texture;
  }
  for (const Patch patch : source.patches()) {
    const auto found = edit.patches.find(patch.index());
    if (found == edit.patches.end()) {
      copy.added_patches.push_back(patch.definition());
    } else if (!found->second.removed) {
      copy.added_patches.push_back(found->second.definition);
    }
  }
  copy.added_brushes.insert(copy.added_brushes.end(), edit.added_brushes.begin(),
                            edit.added_brushes.end());
  copy.added_patches.insert(copy.added_patches.end(), edit.added_patches.begin(),
                            edit.added_patches.end());
  if (!source.unknown_blocks().empty()) {
    copy.notes.push_back(make_warning(
        Code::data_lost, "the copy lacks the blocks that are not understood, such as " +
                             quote(source.unknown_blocks()[0].keyword)));
  }
  return copy;
}

/// Copies of `top` and all that is in it, whose layers and groups have new ids.
inline std::vector<EntityEdit> copy_family(const EditedEntities& all, GroupRoster& roster,
                                           std::size_t top) {
  const std::set<std::size_t> family = roster.family(all, top);
  std::map<std::size_t, std::string> new_ids;
  for (const std::size_t entity : family) {
    if (all.keys(entity).is_group) new_ids[entity] = roster.new_id();
  }
  std::vector<EntityEdit> copies;
  for (const std::size_t entity : family) {
    const EntityEdit untouched;
    const EntityEdit& edit = all.edit(entity) ? *all.edit(entity) : untouched;
    copies.push_back(entity < all.map.entities().size() ? copy_of(all.map.entities()[entity], edit)
                                                        : edit);
    PropertyList& properties = *copies.back().properties;
    const GroupKeys keys = all.keys(entity);
    if (entity != top) {
      properties.set(keys.parent_key(),
                     new_ids[*roster.holder(all, {keys.in_layer, std::string(keys.parent_id)})]);
    }
    if (!keys.is_group) continue;
    properties.set("_tb_id", new_ids[entity]);
    if (keys.is_layer) properties.set("_tb_layer_sort_index", roster.new_layer_index());
    if (!roster.is_shared(all.value(entity, linked_id_key))) {
      properties.remove(linked_id_key);
      properties.remove("_tb_transformation");
    }
  }
  return copies;
}

/// Updates a linked group's matrix of accumulated transforms, through which TrenchBroom carries a
/// change in one linked group to the others. The matrix has 16 numbers, row by row.
inline void move_link_matrix(PropertyList& group, const Transform& by) {
  if (group.value(linked_id_key).empty() || by == Transform{}) return;
  Transform matrix;
  if (const auto old = parse_numbers<16>(group.value("_tb_transformation"))) {
    const auto column = [&n = *old](std::size_t i) { return Vec3{n[i], n[4 + i], n[8 + i]}; };
    matrix = {{column(0), column(1), column(2)}, column(3)};
  }
  const auto [axes, offset] = by * matrix;
  std::string text;
  for (std::size_t row = 0; row < 3; ++row) {
    text += format_vector(Vec3{axes[0][row], axes[1][row], axes[2][row]} + Vec3{}) + ' ' +
            format_number(tidy_position(offset[row])) + ' ';
  }
  group.set("_tb_transformation", text + "0 0 0 1");
}

} // namespace quakemap::detail
