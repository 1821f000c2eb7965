#pragma once

#include <quakemap/level/detail/classifier.hpp>
#include <quakemap/level/detail/tag_table.hpp>
#include <quakemap/map/map.hpp>

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

namespace quakemap::detail {

inline TagTable tag_faces(const Map& map, Classifier& classifier) {
  const auto size_of = [](const auto& list) { return static_cast<std::uint32_t>(list.size()); };
  TagTable table;
  table.words.emplace_back();
  std::unordered_map<const std::string*, std::uint32_t> index_of{{nullptr, 0}};
  for (std::size_t i = 0; i < classifier.rules().size(); ++i) {
    const std::optional<std::string>& tag = classifier.rules()[i].tag;
    if (!tag) continue;
    index_of[&*tag] = size_of(table.words);
    table.words.push_back(*tag);
  }
  if (table.words.size() == 1) return {};

  std::vector<Side> sides;
  for (const Entity entity : map.entities()) {
    const Classifier::Class& owner = classifier.class_of(entity);
    table.first_parts.push_back(size_of(table.first_faces));
    for (const Brush brush : entity.brushes()) {
      table.first_faces.push_back(size_of(table.tags));
      classifier.classify(owner, brush, sides);
      for (const Side& side : sides) table.tags.push_back(index_of[side.verdict.tag]);
    }
    for (const Patch patch : entity.patches()) {
      table.first_faces.push_back(size_of(table.tags));
      Classifier::Name& name = classifier.name_of(patch.texture());
      table.tags.push_back(index_of[classifier.classify(owner, name, SurfaceFlags{}).tag]);
    }
  }
  return table;
}

} // namespace quakemap::detail
