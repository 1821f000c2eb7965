#pragma once

#include <quakemap/game/entity_class.hpp>
#include <quakemap/map/entity.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace quakemap {

/// An entity paired with its class, which supplies defaults, choices and flag names for its keys.
/// It is a view, valid as long as both the map and the EntityClasses are. Its functions are in the
/// component quakemap::game.
struct TypedEntity {
  Entity source; ///< The entity in the map.
  /// The entity's class, or null if it is unknown, in which case keys have no defaults.
  const EntityClass* definition = nullptr;

  /// Returns a key's raw text, or the class's default if the key is missing or blank. The result is
  /// empty if there is neither.
  [[nodiscard]] std::string_view text(std::string_view key) const;

  /// Parses a key's value with `parse`, as Entity::read() does, but falls back to the class's
  /// default if the value is missing or invalid. TypedValue::state still describes the entity's own
  /// value.
  template <class Parse> [[nodiscard]] auto read(std::string_view key, Parse parse) const {
    auto result = source.read(key, parse);
    const KeyDefinition* known = definition != nullptr ? definition->find(key) : nullptr;
    if (!result.value && known != nullptr) result.value = parse(known->default_value);
    return result;
  }

  /// Reads a key with parse_number(), using the class's default if it is missing or invalid.
  [[nodiscard]] TypedValue<double> number(std::string_view key) const {
    return read(key, parse_number);
  }

  /// Reads a key with parse_integer(), using the class's default if it is missing or invalid.
  [[nodiscard]] TypedValue<std::int64_t> integer(std::string_view key) const {
    return read(key, parse_integer);
  }

  /// Reads a key with parse_boolean(), using the class's default if it is missing or invalid.
  [[nodiscard]] TypedValue<bool> boolean(std::string_view key) const {
    return read(key, parse_boolean);
  }

  /// Reads a key with parse_vector(), using the class's default if it is missing or invalid.
  [[nodiscard]] TypedValue<Vec3> vector(std::string_view key) const {
    return read(key, parse_vector);
  }

  /// Reads a key with parse_color(), using the class's default if it is missing or invalid.
  [[nodiscard]] TypedValue<Vec3> color(std::string_view key) const {
    return read(key, parse_color);
  }

  /// Returns the label of the choice that a key's value selects, or else the label of its default.
  /// A value that matches none of the class's choices has the state ValueState::bad.
  [[nodiscard]] TypedValue<std::string_view> choice(std::string_view key) const;

  /// Returns a key's value as a bit mask, or the flags that are on by default if it is missing or
  /// invalid.
  [[nodiscard]] TypedValue<std::uint32_t> flags(std::string_view key = "spawnflags") const;

  /// Returns whether the flag with this label is set in flags(), or `std::nullopt` if the class has
  /// no such flag. Case, spaces and underscores are ignored, so "start_open" finds "Start Open".
  [[nodiscard]] std::optional<bool> flag(std::string_view label,
                                         std::string_view key = "spawnflags") const;

  /// Returns the class's bounding box relative to the entity's origin, in map units. Without one,
  /// it returns the editors' default cube, 16 units wide.
  [[nodiscard]] Bounds box() const {
    constexpr Bounds usual{{-8, -8, -8}, {8, 8, 8}};
    return definition != nullptr ? definition->box.value_or(usual) : usual;
  }

  /// Returns the path of the entity's model, by evaluating its class's model expressions with its
  /// keys. If they yield no path, an entity without brushes or patches uses its `model` key.
  /// Otherwise the result is empty.
  [[nodiscard]] std::string model() const;
};

} // namespace quakemap
