#pragma once

// What an FGD, .def or .ent file says of one kind of entity. All text here is raw, as in the file,
// and lives as long as the EntityClasses that it came from.

#include <quakemap/core/bounds.hpp>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace quakemap {

/// The form of a key's value.
enum class KeyType : std::uint8_t {
  string = 0, ///< Any text. Types that the library does not know are this too.
  integer = 1,
  number = 2,
  boolean = 3,
  vector = 4, ///< Three numbers.
  color = 5,
  choice = 6, ///< One of KeyDefinition::choices.
  flags = 7,  ///< A sum of KeyDefinition::flags.
  name = 8,   ///< What links call this entity: `target_source`.
  link = 9,   ///< The name of other entities: `target_destination`.
};

/// One value that a key of KeyType::choice may have.
struct KeyChoice {
  std::string_view value{};
  std::string_view label{};
};

/// One bit of a key of KeyType::flags.
struct KeyFlag {
  std::uint32_t mask = 0;
  std::string_view label{};
  bool on_by_default = false;
};

/// One key of a class.
struct KeyDefinition {
  std::string_view name{};
  KeyType type = KeyType::string;
  std::string_view type_name{}; ///< As written, such as "sound".
  std::string_view label{};
  std::string_view help{};
  std::string_view default_value{}; ///< Empty if it has none. Flags have theirs one by one.
  std::vector<KeyChoice> choices{};
  std::vector<KeyFlag> flags{};
};

enum class ClassKind : std::uint8_t {
  point = 0, ///< It stands at an origin.
  solid = 1, ///< It is made of brushes.
  base = 2,  ///< It is only there to be inherited from.
};

/// A kind of entity, with all that it inherits.
struct EntityClass {
  std::string_view name{};
  ClassKind kind = ClassKind::point;
  std::string_view description{};
  std::vector<std::string_view> bases{}; ///< Those that it names itself.
  std::optional<Bounds> box{};           ///< About its origin, in map units.
  std::optional<Vec3> color{};           ///< For an editor: red, green and blue, from 0 to 1.
  /// TrenchBroom's expressions for its model, its own first. TypedEntity::model() works them out.
  std::vector<std::string_view> models{};
  std::vector<KeyDefinition> keys{}; ///< Its own, and then those of its bases, depth first.
  /// False for a .def, whose keys are picked out of its prose, so that some may be missing.
  bool lists_all_keys = true;
  std::string_view file{}; ///< Where it is declared.
  std::uint32_t line = 0;

  /// The definition of exactly this key, or null.
  [[nodiscard]] const KeyDefinition* find(std::string_view key) const {
    for (const KeyDefinition& definition : keys) {
      if (definition.name == key) return &definition;
    }
    return nullptr;
  }
};

} // namespace quakemap
