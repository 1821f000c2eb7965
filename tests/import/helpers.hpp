#pragma once

#include "support/test.hpp"

#include <quakemap/import/import.hpp>
#include <quakemap/map/measure.hpp>

#include <algorithm>
#include <set>
#include <string>

namespace quakemap::test {

/// The totals of a map whose brushes must all be sound.
inline Measurements sound_totals(const Map& map) {
  Measurements totals = measure(map);
  CHECK(totals.invalid_brushes == 0);
  CHECK(summary(totals.diagnostics).empty());
  return totals;
}

/// The first entity with this property.
inline Entity entity_with(const Map& map, std::string_view key, std::string_view value) {
  const EntityRange all = map.entities();
  const auto found = std::ranges::find_if(all, [&](Entity e) { return e.value(key) == value; });
  CAPTURE(key, value);
  REQUIRE((found != all.end()));
  return *found;
}

/// Each once, sorted, with a space after each.
inline std::string textures_of(const Map& map) {
  std::set<std::string_view> names;
  for (const Brush brush : map.brushes()) {
    for (const Face face : brush.faces()) names.insert(face.texture());
  }
  std::string text;
  for (const std::string_view name : names) (text += name) += ' ';
  return text;
}

/// In square metres, of the blocks alone at the default scale.
inline double area_of(XMotoLevel level) {
  level.zones.clear();
  return sound_totals(must(to_map(level, {.border = false}))).volume / (128 * 32 * 32);
}

} // namespace quakemap::test
