#pragma once

#include <quakemap/core/detail/speller.hpp>
#include <quakemap/core/detail/texture_name.hpp>
#include <quakemap/level/detail/classifier.hpp>
#include <quakemap/level/detail/reporter.hpp>
#include <quakemap/level/level.hpp>
#include <quakemap/map/detail/model_turn.hpp>

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// What links call an entity, or empty.
inline std::string_view name_of_entity(Entity entity, Game game) {
  const std::string_view name = is_id_tech4(game) ? entity.value("name").value_or("") : "";
  return name.empty() ? entity.value("targetname").value_or("") : name;
}

constexpr bool is_link_key(std::string_view key) {
  while (!key.empty() && is_digit(key.back())) key.remove_suffix(1);
  return key == "target" || key == "killtarget" || key == "pathtarget" || key == "combattarget" ||
         key == "deathtarget";
}

inline bool fits_any(std::span<const std::string_view> patterns, std::string_view key) {
  return std::any_of(patterns.begin(), patterns.end(),
                     [key](std::string_view pattern) { return fits_pattern(pattern, key); });
}

/// Those with a wanted key and a value, in file order. Of a repeated key only the last counts.
template <class Wanted> std::vector<Property> properties_with(Entity entity, Wanted is_wanted) {
  std::vector<Property> found;
  std::unordered_set<std::string_view> seen;
  const PropertyRange properties = entity.properties();
  for (std::size_t i = properties.size(); i-- > 0;) {
    const Property property = properties[i];
    if (is_wanted(property.key) && seen.insert(property.key).second && !property.value.empty()) {
      found.push_back(property);
    }
  }
  std::reverse(found.begin(), found.end());
  return found;
}

/// Links to one name share one list of targets, so that many-to-many costs no more than the text.
inline void resolve_links(LevelStore& store, Classifier& classifier, LevelReporter& reporter) {
  const Game game = store.map.game();
  const bool exact = game == Game::quake || game == Game::hexen2 || game == Game::half_life;
  const auto compared = [exact](std::string_view name) {
    return exact ? std::string(name) : folded_name(name);
  };
  using Named = std::pair<std::string, std::size_t>;
  std::vector<Named> named;
  std::vector<std::string_view> spellings;
  for (std::size_t i = 0; i < store.entities.size(); ++i) {
    const Entity entity = store.entities[i].source;
    const auto add = [&](std::string_view name) {
      if (name.empty()) return;
      named.emplace_back(compared(name), i);
      spellings.push_back(name);
    };
    add(name_of_entity(entity, game));
    const Classifier::Class& rules = classifier.class_of(entity);
    if (rules.names.empty()) continue;
    const auto is_name = [&rules](std::string_view key) { return fits_any(rules.names, key); };
    for (const Property& other : properties_with(entity, is_name)) add(other.value);
  }
  std::sort(named.begin(), named.end());
  named.erase(std::unique(named.begin(), named.end()), named.end());
  for (const Named& entry : named) store.targets.push_back(entry.second);

  Speller speller;
  std::vector<std::size_t> firsts;
  for (const LevelEntity& entity : store.entities) {
    firsts.push_back(store.links.size());
    const auto is_link = [&rules = classifier.class_of(entity.source)](std::string_view key) {
      return is_link_key(key) || fits_any(rules.links, key);
    };
    for (const Property& property : properties_with(entity.source, is_link)) {
      const auto [first, last] =
          std::equal_range(named.begin(), named.end(), Named{compared(property.value), 0},
                           [](const Named& a, const Named& b) { return a.first < b.first; });
      const auto targets = store.targets.begin() + (first - named.begin());
      store.links.push_back(
          {property.key, property.value, {targets, targets + (last - first)}, property.line});
      if (first != last || reporter.overflowed()) continue;
      reporter.warn(Code::dangling_target,
                    "no entity in the level is named " + quote(property.value) + ", so this " +
                        quote(property.key) + " does nothing" +
                        speller.hint(property.value, spellings),
                    entity.source, property.key);
    }
  }
  firsts.push_back(store.links.size());
  for (std::size_t i = 0; i < store.entities.size(); ++i) {
    store.entities[i].links = std::span(store.links).subspan(firsts[i], firsts[i + 1] - firsts[i]);
  }
}

} // namespace quakemap::detail
