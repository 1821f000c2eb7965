#pragma once

#include <quakemap/level/detail/level_store.hpp>
#include <quakemap/level/detail/plan.hpp>
#include <quakemap/mesh/detail/face_merger.hpp>

#include <algorithm>
#include <vector>

namespace quakemap::detail {

/// Faces may be merged if they have the same contents, flags and tag, and no compiler key, such as
/// `_minlight`, sets the entity of one apart. The result refers to both arguments.
inline SameMeaning same_meaning_in(const LevelStore& store, const LevelPlan& plan) {
  std::vector<bool> has_own_keys;
  for (const Entity entity : store.map.entities()) {
    const PropertyRange properties = entity.properties();
    has_own_keys.push_back(entity.classname() != "worldspawn" &&
                           std::any_of(properties.begin(), properties.end(), [](Property property) {
                             return property.key.starts_with('_') &&
                                    !property.key.starts_with("_tb_");
                           }));
  }
  return [&store, &plan, has_own_keys](FaceOfBrush a, FaceOfBrush b) {
    const Brush first = plan.brushes[a.brush].source;
    const Brush second = plan.brushes[b.brush].source;
    const auto tag_of = [&store](Brush brush, std::uint32_t face) {
      return store.tags.find(brush.entity_index(), brush.index(), face);
    };
    return (first.entity_index() == second.entity_index() ||
            (!has_own_keys[first.entity_index()] && !has_own_keys[second.entity_index()])) &&
           plan.brushes[a.brush].contents == plan.brushes[b.brush].contents &&
           first.faces()[a.face].flags() == second.faces()[b.face].flags() &&
           tag_of(first, a.face) == tag_of(second, b.face);
  };
}

} // namespace quakemap::detail
