#pragma once

#include <quakemap/core/detail/speller.hpp>
#include <quakemap/level/detail/classifier.hpp>
#include <quakemap/level/detail/reporter.hpp>
#include <quakemap/level/level.hpp>
#include <quakemap/map/detail/group_keys.hpp>
#include <quakemap/map/detail/model_turn.hpp>

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// The name by which links refer to an entity, or empty.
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

/// The properties with a wanted key and a value, in file order. Of a repeated key only the last
/// counts.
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

/// The copies of linked groups that hold an entity.
class LinkedCopies {
public:
  explicit LinkedCopies(std::span<const Group> groups) : groups_(groups) {
    for (const Group& group : groups) ++counts_[linked_id_of(group)];
  }

  /// From the innermost outwards, and last the whole level.
  [[nodiscard]] std::vector<std::uint32_t> scopes_of(const LevelEntity& entity) const {
    constexpr int deepest = 64;
    std::vector<std::uint32_t> scopes;
    std::optional<std::size_t> group = groups_.empty() ? std::nullopt : entity.group;
    for (int depth = 0; group && depth < deepest; ++depth, group = groups_[*group].parent) {
      // TrenchBroom gives every group a link id. It is linked only if another has the same.
      const std::string_view id = linked_id_of(groups_[*group]);
      if (!id.empty() && counts_.at(id) > 1) scopes.push_back(static_cast<std::uint32_t>(*group));
    }
    scopes.push_back(NameIndex::whole_level);
    return scopes;
  }

private:
  static std::string_view linked_id_of(const Group& group) {
    return group.source.value(linked_id_key).value_or("");
  }

  std::span<const Group> groups_;
  std::unordered_map<std::string_view, std::size_t> counts_;
};

/// Fills `store.names`, and returns the names as they are spelled.
inline std::vector<std::string_view> index_names(LevelStore& store, const LinkedCopies& copies,
                                                 Classifier& classifier) {
  const Game game = store.map.game();
  std::vector<NameIndex::Entry> named;
  std::vector<std::string_view> spellings;
  for (std::size_t i = 0; i < store.entities.size(); ++i) {
    const Entity entity = store.entities[i].source;
    const auto add = [&](std::string_view name) {
      if (name.empty()) return;
      for (const std::uint32_t scope : copies.scopes_of(store.entities[i]))
        named.push_back({scope, name, i});
      spellings.push_back(name);
    };
    add(name_of_entity(entity, game));
    const Classifier::Class& rules = classifier.class_of(entity);
    if (rules.names.empty()) continue;
    const auto is_name = [&rules](std::string_view key) { return fits_any(rules.names, key); };
    for (const Property& other : properties_with(entity, is_name)) add(other.value);
  }
  store.names = {std::move(named),
                 game == Game::quake || game == Game::hexen2 || game == Game::half_life};
  return spellings;
}

inline void resolve_links(LevelStore& store, bool local, Classifier& classifier,
                          LevelReporter& reporter) {
  const LinkedCopies copies(local ? store.groups : std::span<const Group>());
  const std::vector<std::string_view> spellings = index_names(store, copies, classifier);
  Speller speller;
  std::vector<std::size_t> firsts;
  for (const LevelEntity& entity : store.entities) {
    firsts.push_back(store.links.size());
    const auto is_link = [&rules = classifier.class_of(entity.source)](std::string_view key) {
      return is_link_key(key) || fits_any(rules.links, key);
    };
    for (const Property& property : properties_with(entity.source, is_link)) {
      std::span<const std::size_t> targets;
      for (const std::uint32_t scope : copies.scopes_of(entity)) {
        if (targets.empty()) targets = store.names.find(property.value, scope);
      }
      store.links.push_back({property.key, property.value, targets, property.line});
      if (!targets.empty() || reporter.overflowed()) continue;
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
