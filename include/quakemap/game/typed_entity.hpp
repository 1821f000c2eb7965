#pragma once

#include <quakemap/game/entity_class.hpp>
#include <quakemap/map/entity.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace quakemap {

/// An entity, read with the help of its class. It is a view, valid while the map and the
/// EntityClasses are. Its functions are in the component quakemap::game.
struct TypedEntity {
  Entity source;
  const EntityClass* definition =
      nullptr; ///< Null if the class is unknown. Then it has no defaults.

  /// A key's raw text, or if that is missing or blank the class's default, or else nothing.
  [[nodiscard]] std::string_view text(std::string_view key) const;

  /// As Entity::read(), but a value that is missing or bad gives way to the class's default.
  template <class Parse> [[nodiscard]] auto read(std::string_view key, Parse parse) const {
    auto result = source.read(key, parse);
    const KeyDefinition* known = definition != nullptr ? definition->find(key) : nullptr;
    if (!result.value && known != nullptr) result.value = parse(known->default_value);
    return result;
  }

  /// This and the next four are read() with the parse_ function of their name.
  [[nodiscard]] TypedValue<double> number(std::string_view key) const {
    return read(key, parse_number);
  }

  [[nodiscard]] TypedValue<std::int64_t> integer(std::string_view key) const {
    return read(key, parse_integer);
  }

  [[nodiscard]] TypedValue<bool> boolean(std::string_view key) const {
    return read(key, parse_boolean);
  }

  [[nodiscard]] TypedValue<Vec3> vector(std::string_view key) const {
    return read(key, parse_vector);
  }

  [[nodiscard]] TypedValue<Vec3> color(std::string_view key) const {
    return read(key, parse_color);
  }

  /// The label of the choice that a key has, or else of its default. A value that is none of the
  /// class's choices is bad.
  [[nodiscard]] TypedValue<std::string_view> choice(std::string_view key) const;

  /// A key's bits, or else those that are on by default.
  [[nodiscard]] TypedValue<std::uint32_t> flags(std::string_view key = "spawnflags") const;

  /// Whether the flag with this label is set in flags(). Case, spaces and underscores do not count,
  /// so "start_open" finds "Start Open". Nothing if the class has no such flag.
  [[nodiscard]] std::optional<bool> flag(std::string_view label,
                                         std::string_view key = "spawnflags") const;

  /// Its class's box about its origin, in map units, or else the editors' cube of 16 units.
  [[nodiscard]] Bounds box() const {
    constexpr Bounds usual{{-8, -8, -8}, {8, 8, 8}};
    return definition != nullptr ? definition->box.value_or(usual) : usual;
  }

  /// The path of the model that its class gives it for these keys, or else its `model` key if it
  /// has no brushes, or nothing.
  [[nodiscard]] std::string model() const;
};

} // namespace quakemap
