#pragma once

// Checks a map's entities against their classes.

#include <quakemap/core/detail/speller.hpp>
#include <quakemap/game/detail/class_store.hpp>
#include <quakemap/game/entity_classes.hpp>
#include <quakemap/level/detail/links.hpp>
#include <quakemap/level/detail/reporter.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap::detail {

class EntityLinter {
public:
  EntityLinter(const EntityClasses& classes, LevelReporter& reporter)
      : classes_(classes), reporter_(reporter) {
    for (const EntityClass& known : classes.all()) {
      if (known.kind != ClassKind::base) classnames_.push_back(known.name);
    }
  }

  void check(Entity entity) {
    const std::string_view name = entity.classname();
    if (name == "func_group" && entity.value("_tb_type")) return;
    const EntityClass* definition = classes_.typed(entity).definition;
    if (definition == nullptr) {
      if (is_one_of(name, compilers_classes)) return;
      return reporter_.warn(Code::unknown_class,
                            name.empty() ? "this entity has no classname"
                                         : "the game has no class " + quote(name) +
                                               speller_.hint(name, classnames_),
                            entity, "classname");
    }
    check_kind(entity, *definition);
    const Keys& keys = keys_of(*definition);
    for (const Property& property :
         properties_with(entity, [](std::string_view) { return true; })) {
      if (const auto found = keys.by_name.find(property.key); found != keys.by_name.end()) {
        check_value(entity, property, *found->second);
      } else {
        check_undeclared(entity, property, *definition);
      }
    }
  }

private:
  struct Keys {
    std::map<std::string_view, const KeyDefinition*> by_name;
    std::vector<std::string_view> names; ///< The class's keys, and those that any entity may have.
  };

  /// Map compilers consume these classes, so the game need not declare them.
  static constexpr std::array compilers_classes{
      "worldspawn",        "func_group",       "func_detail",      "func_detail_illusionary",
      "func_detail_fence", "func_detail_wall", "misc_external_map"};
  /// Editors write these keys automatically.
  static constexpr std::array editors_keys{"classname", "origin",     "angle",
                                           "angles",    "mangle",     "rotation",
                                           "wad",       "mapversion", "spawnflags"};

  template <class Words> static bool is_one_of(std::string_view word, const Words& words) {
    return std::find(words.begin(), words.end(), word) != words.end();
  }

  const Keys& keys_of(const EntityClass& definition) {
    const auto [entry, is_new] = keys_.try_emplace(&definition);
    Keys& keys = entry->second;
    if (!is_new) return keys;
    for (const KeyDefinition& key : definition.keys) {
      keys.by_name[key.name] = &key;
      keys.names.push_back(key.name);
    }
    keys.names.insert(keys.names.end(), editors_keys.begin(), editors_keys.end());
    if (!definition.lists_all_keys) keys.names.insert(keys.names.end(), {"target", "targetname"});
    return keys;
  }

  void check_kind(Entity entity, const EntityClass& definition) {
    const bool has_brushes = !entity.brushes().empty() || !entity.patches().empty();
    const bool borrows_a_model = !has_brushes && entity.value("model");
    if (has_brushes == (definition.kind == ClassKind::solid) || borrows_a_model ||
        is_one_of(definition.name, compilers_classes)) {
      return;
    }
    reporter_.warn(Code::unknown_class,
                   quote(definition.name) + (has_brushes
                                                 ? " is a point class, but this has brushes"
                                                 : " is a solid class, but this has no brushes"),
                   entity, "classname");
  }

  void check_undeclared(Entity entity, Property property, const EntityClass& definition) {
    const std::string_view key = property.key;
    const std::vector<std::string_view>& names = keys_of(definition).names;
    // Half-Life's multi_manager uses the names of its targets as keys.
    if (key.starts_with("_tb_") || is_one_of(key, editors_keys) ||
        definition.name == "multi_manager") {
      return;
    }
    // Keys that start with `_` are for compilers, and a .def names only some of its keys. Those are
    // reported only if they look like a typo, which `target2` for `target` does not.
    if (key.starts_with('_') || !definition.lists_all_keys) {
      const std::string_view meant = speller_.nearest(key, names);
      if (meant.empty() || is_one_of(key, names) || stem_of(meant) == stem_of(key)) return;
    }
    reporter_.warn(Code::unknown_key,
                   quote(definition.name) + " has no key " + quote(key) + speller_.hint(key, names),
                   entity, property);
  }

  static std::string_view stem_of(std::string_view key) {
    if (key.starts_with('_')) key.remove_prefix(1);
    return key.substr(0, key.find_last_not_of("0123456789") + 1);
  }

  void check_value(Entity entity, Property property, const KeyDefinition& key) {
    if (trimmed(property.value).empty()) return;
    const std::string wanted = form_missed_by(property.value, key);
    if (wanted.empty()) return;
    reporter_.warn(Code::bad_property,
                   "the " + std::string(key.name) + " " + quote(property.value) + " is not " +
                       wanted,
                   entity, property.key);
  }

  /// Describes the expected form, or returns an empty string if the value has it.
  std::string form_missed_by(std::string_view value, const KeyDefinition& key) {
    switch (key.type) {
    case KeyType::integer: return parse_integer(value) ? "" : "a whole number";
    case KeyType::number: return parse_number(value) ? "" : "a number";
    case KeyType::boolean: return parse_boolean(value) ? "" : "0, 1, true or false";
    case KeyType::flags: return parse_flags(value) ? "" : "a sum of flags";
    case KeyType::choice: return choice_missed_by(value, key);
    case KeyType::vector: return parse_vector(value) ? "" : "three numbers";
    // Half-Life's `_light` may be a brightness alone.
    case KeyType::color:
      return parse_color(value) || (key.name == "_light" && parse_number(value)) ? "" : "a colour";
    default:
      const bool is_vector = equal_ignoring_case(key.type_name, "vector");
      return is_vector && !parse_vector(value) ? "three numbers" : "";
    }
  }

  std::string choice_missed_by(std::string_view value, const KeyDefinition& key) {
    if (key.choices.empty() || find_choice(key, value) != nullptr) return {};
    // Such a list only names the special values, as in `wait(choices) : : 4 = [ -1 : "Stay" ]`.
    if (key.choices.size() == 1 ||
        (!key.default_value.empty() && find_choice(key, key.default_value) == nullptr)) {
      return parse_number(key.choices[0].value) && !parse_number(value) ? "a number" : "";
    }
    constexpr std::size_t most_shown = 8;
    std::vector<std::string_view> values;
    std::string list;
    for (const KeyChoice& choice : key.choices) {
      if (values.size() < most_shown) list += (list.empty() ? "" : ", ") + quote(choice.value);
      values.push_back(choice.value);
    }
    return "one of " + list + (values.size() > most_shown ? " and others" : "") +
           (parse_number(value) ? "" : speller_.hint(value, values));
  }

  const EntityClasses& classes_;
  LevelReporter& reporter_;
  std::vector<std::string_view> classnames_;
  std::map<const EntityClass*, Keys> keys_;
  Speller speller_;
};

} // namespace quakemap::detail
