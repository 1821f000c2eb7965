#pragma once

#include <quakemap/core/view_range.hpp>
#include <quakemap/map/brush.hpp>
#include <quakemap/map/detail/storage.hpp>
#include <quakemap/map/patch.hpp>
#include <quakemap/map/values.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace quakemap {

/// One entity of a map: its properties, brushes and patches.
///
/// An Entity is a view: cheap to copy, and valid until the last copy of its Map is destroyed.
class Entity {
public:
  /// For the library's use.
  Entity(const detail::Storage* storage, std::uint32_t index) : storage_(storage), index_(index) {}

  /// Returns the entity's index in Map::entities().
  [[nodiscard]] std::size_t index() const { return index_; }
  /// Returns the line on which the entity starts, counted from 1.
  [[nodiscard]] std::uint32_t line() const { return record().start.line; }

  /// Returns the classname, or an empty string if there is none. In Doom Eternal this is the
  /// entityDef's `inherit`, or else its `class`.
  [[nodiscard]] std::string_view classname() const {
    if (record().classname == detail::EntityRecord::no_class) return {};
    return storage_->property(storage_->records.properties[record().classname]).value;
  }

  /// Returns the properties in file order, duplicates included.
  [[nodiscard]] PropertyRange properties() const {
    return {{storage_, storage_->records.properties.data()}, first().property, last().property};
  }

  /// Returns the raw value of a key, or `std::nullopt` if the key is absent. The key must match
  /// exactly. If it is repeated, the last value counts, as in the games. The search is linear.
  [[nodiscard]] std::optional<std::string_view> value(std::string_view key) const {
    for (std::uint32_t i = last().property; i-- > first().property;) {
      const detail::PropertyRecord& record = storage_->records.properties[i];
      if (record.key_size == key.size() && storage_->piece(record.key, record.key_size) == key) {
        return storage_->piece(record.value, record.value_size);
      }
    }
    return std::nullopt;
  }

  /// Parses a key's value with `parse`, and returns a TypedValue that tells a missing value from a
  /// malformed one. An example is `read("speed", parse_number)`. <quakemap/map/values.hpp> has such
  /// functions.
  template <class Parse> [[nodiscard]] auto read(std::string_view key, Parse parse) const {
    const std::string_view text = value(key).value_or("");
    TypedValue<typename decltype(parse(text))::value_type> result;
    if (detail::trimmed(text).empty()) return result;
    result.value = parse(text);
    result.state = result.value ? ValueState::given : ValueState::bad;
    return result;
  }

  /// Returns a key's value as parse_number() reads it. Returns `std::nullopt` if the key is absent
  /// or malformed; read() tells which.
  [[nodiscard]] std::optional<double> number(std::string_view key) const {
    return parse_number(value(key).value_or(""));
  }

  /// Returns a key's value as parse_vector() reads it. Returns `std::nullopt` if the key is absent
  /// or malformed; read() tells which.
  [[nodiscard]] std::optional<Vec3> vector(std::string_view key) const {
    return parse_vector(value(key).value_or(""));
  }

  /// Returns a key's value as parse_color() reads it, where 1 is full intensity. Returns
  /// `std::nullopt` if the key is absent or malformed; read() tells which.
  [[nodiscard]] std::optional<Vec3> color(std::string_view key) const {
    return parse_color(value(key).value_or(""));
  }

  /// Returns a key's value as parse_flags() reads it. Returns `std::nullopt` if the key is absent
  /// or malformed; read() tells which.
  [[nodiscard]] std::optional<std::uint32_t> flags(std::string_view key) const {
    return parse_flags(value(key).value_or(""));
  }

  /// Returns a key's value as parse_integer() reads it. Returns `std::nullopt` if the key is absent
  /// or malformed; read() tells which.
  [[nodiscard]] std::optional<std::int64_t> integer(std::string_view key) const {
    return parse_integer(value(key).value_or(""));
  }

  /// Returns a key's value as parse_boolean() reads it. Returns `std::nullopt` if the key is absent
  /// or malformed; read() tells which.
  [[nodiscard]] std::optional<bool> boolean(std::string_view key) const {
    return parse_boolean(value(key).value_or(""));
  }

  /// Returns the entity's brushes, in file order.
  [[nodiscard]] BrushRange brushes() const { return {storage_, first().brush, last().brush}; }
  /// Returns the entity's patches, in file order.
  [[nodiscard]] PatchRange patches() const { return {storage_, first().patch, last().patch}; }

  /// Returns the primitives, blocks and lines that are kept without being understood.
  [[nodiscard]] std::span<const Block> unknown_blocks() const {
    return storage_->records.blocks.view(first().block, last().block);
  }

  /// Whether the brushes have no entity around them in the text. See RawEntity::implicit.
  [[nodiscard]] bool implicit() const { return record().implicit; }

  /// Returns the entity's text, braces included, and its location.
  [[nodiscard]] Source source() const {
    const Location start = record().start;
    return {storage_->piece(start.offset, record().end - start.offset), start};
  }

private:
  [[nodiscard]] const detail::EntityRecord& record() const {
    return storage_->records.entities[index_];
  }

  [[nodiscard]] const detail::FirstItems& first() const { return record().first; }

  [[nodiscard]] const detail::FirstItems& last() const {
    return storage_->records.entities[index_ + 1].first;
  }

  const detail::Storage* storage_;
  std::uint32_t index_;
};

/// The range of Entity views that Map::entities() returns.
using EntityRange = ViewRange<Entity, const detail::Storage*>;

} // namespace quakemap
