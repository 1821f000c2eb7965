#pragma once

// What an FGD, .def or .ent file says of one kind of entity. All text here is raw, as in the file,
// and lives as long as the EntityClasses that it came from.

#include <quakemap/core/bounds.hpp>

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace quakemap {

/// The type of an entity key's value, as the entity definitions declare it.
enum class KeyType : std::uint8_t {
  string = 0,  ///< Any text. Also used for types that the library does not know.
  integer = 1, ///< A whole number: `integer` or `int`.
  number = 2,  ///< A real number: `float` or `real`.
  boolean = 3, ///< True or false: `boolean` or `bool`.
  vector = 4,  ///< Three numbers.
  color = 5,   ///< Red, green and blue: `color255` or `color1`.
  choice = 6,  ///< One of KeyDefinition::choices.
  flags = 7,   ///< A bit mask made of KeyDefinition::flags.
  name = 8,    ///< The name by which other entities target this one: `target_source`.
  link = 9,    ///< The name of the entities that this one targets: `target_destination`.
};

/// One value that a key of KeyType::choice may have.
struct KeyChoice {
  std::string_view value{}; ///< The value as it is written in a map.
  std::string_view label{}; ///< The text that an editor shows for the value.
};

/// One bit of a key of KeyType::flags, such as a spawnflag.
struct KeyFlag {
  std::uint32_t mask = 0;     ///< The flag's value, such as 4, not the index of its bit.
  std::string_view label{};   ///< The flag's name in an editor, which TypedEntity::flag() matches.
  bool on_by_default = false; ///< Whether the flag is set if an entity lacks the key.
};

/// The definition of one key (property) of an entity class. Its strings are raw text from the file,
/// and are valid as long as the EntityClasses that it came from.
struct KeyDefinition {
  std::string_view name{}; ///< The key as it is written in a map, such as "speed".
  /// The type of the key's value, or KeyType::string if it is unknown.
  KeyType type = KeyType::string;
  std::string_view type_name{}; ///< The type's name as written, such as "sound".
  std::string_view label{};     ///< The key's short display name in an editor, or empty.
  std::string_view help{};      ///< The key's longer description, or empty.
  /// The default value as text, or empty if there is none. Flags use KeyFlag::on_by_default
  /// instead.
  std::string_view default_value{};
  std::vector<KeyChoice> choices{}; ///< The listed values of a key of KeyType::choice.
  std::vector<KeyFlag> flags{};     ///< The named bits of a key of KeyType::flags.
};

/// Whether an entity class describes point entities or brush entities, or is a base class.
enum class ClassKind : std::uint8_t {
  point = 0, ///< A point entity, placed at an origin.
  solid = 1, ///< A brush entity, made of brushes.
  base = 2,  ///< A base class, which exists only to be inherited from.
};

/// An entity class from an FGD, .def or .ent file, including everything that it inherits. Its
/// strings are raw text from the file, and are valid as long as the EntityClasses that it came
/// from.
struct EntityClass {
  std::string_view name{};               ///< The classname, such as "func_door".
  ClassKind kind = ClassKind::point;     ///< Whether this is a point, solid or base class.
  std::string_view description{};        ///< The class's help text, or else a base's, or empty.
  std::vector<std::string_view> bases{}; ///< The names of the direct base classes.
  /// The bounding box relative to the entity's origin, in map units, if the class has one.
  std::optional<Bounds> box{};
  std::optional<Vec3> color{}; ///< The colour in an editor: red, green and blue, from 0 to 1.
  /// TrenchBroom's model expressions, the class's own before inherited ones. TypedEntity::model()
  /// evaluates them.
  std::vector<std::string_view> models{};
  /// The class's own keys, followed by those of its bases, depth first.
  std::vector<KeyDefinition> keys{};
  /// Whether `keys` is complete. It is false for a .def file, whose keys are extracted from the
  /// description, so that some may be missing.
  bool lists_all_keys = true;
  std::string_view file{}; ///< The path of the file that declares the class.
  std::uint32_t line = 0;  ///< The line of the declaration in `file`, counted from 1.

  /// Returns the definition of the key with exactly this name, or null.
  [[nodiscard]] const KeyDefinition* find(std::string_view key) const {
    for (const KeyDefinition& definition : keys) {
      if (definition.name == key) return &definition;
    }
    return nullptr;
  }
};

} // namespace quakemap
