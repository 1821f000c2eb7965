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

/// Properties, and the brushes and patches that go with them. A view: see Face for how long it
/// lives.
class Entity {
public:
  /// For the library's use.
  Entity(const detail::Storage* storage, std::uint32_t index) : storage_(storage), index_(index) {}

  /// Its place in Map::entities().
  [[nodiscard]] std::size_t index() const { return index_; }
  [[nodiscard]] std::uint32_t line() const { return record().start.line; }

  /// Empty if it has none. In Doom Eternal, the entityDef's `inherit`, or else its `class`.
  [[nodiscard]] std::string_view classname() const {
    if (record().classname == detail::EntityRecord::no_class) return {};
    return storage_->property(storage_->records.properties[record().classname]).value;
  }

  /// In file order, duplicates included.
  [[nodiscard]] PropertyRange properties() const {
    return {{storage_, storage_->records.properties.data()}, first().property, last().property};
  }

  /// The raw value of the last property with exactly this key, which is the one that games use.
  /// It searches the entity's properties one by one.
  [[nodiscard]] std::optional<std::string_view> value(std::string_view key) const {
    for (std::uint32_t i = last().property; i-- > first().property;) {
      const detail::PropertyRecord& record = storage_->records.properties[i];
      if (record.key_size == key.size() && storage_->piece(record.key, record.key_size) == key) {
        return storage_->piece(record.value, record.value_size);
      }
    }
    return std::nullopt;
  }

  /// What `parse` makes of a key's value, and whether a value that is not there is missing or bad,
  /// as in `read("speed", parse_number)`. <quakemap/map/values.hpp> has such functions.
  template <class Parse> [[nodiscard]] auto read(std::string_view key, Parse parse) const {
    const std::string_view text = value(key).value_or("");
    TypedValue<typename decltype(parse(text))::value_type> result;
    if (detail::trimmed(text).empty()) return result;
    result.value = parse(text);
    result.state = result.value ? ValueState::given : ValueState::bad;
    return result;
  }

  /// This and the next five give nothing if the key is absent or its value has another form;
  /// read() tells which. <quakemap/map/values.hpp> has the forms.
  [[nodiscard]] std::optional<double> number(std::string_view key) const {
    return parse_number(value(key).value_or(""));
  }

  [[nodiscard]] std::optional<Vec3> vector(std::string_view key) const {
    return parse_vector(value(key).value_or(""));
  }

  [[nodiscard]] std::optional<Vec3> color(std::string_view key) const {
    return parse_color(value(key).value_or(""));
  }

  [[nodiscard]] std::optional<std::uint32_t> flags(std::string_view key) const {
    return parse_flags(value(key).value_or(""));
  }

  [[nodiscard]] std::optional<std::int64_t> integer(std::string_view key) const {
    return parse_integer(value(key).value_or(""));
  }

  [[nodiscard]] std::optional<bool> boolean(std::string_view key) const {
    return parse_boolean(value(key).value_or(""));
  }

  [[nodiscard]] BrushRange brushes() const { return {storage_, first().brush, last().brush}; }
  [[nodiscard]] PatchRange patches() const { return {storage_, first().patch, last().patch}; }

  /// Primitives, blocks and lines that are kept without being understood.
  [[nodiscard]] std::span<const Block> unknown_blocks() const {
    return storage_->records.blocks.view(first().block, last().block);
  }

  /// Its brushes have no entity round them in the text. See RawEntity::implicit.
  [[nodiscard]] bool implicit() const { return record().implicit; }

  /// From brace to brace.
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

using EntityRange = ViewRange<Entity, const detail::Storage*>;

} // namespace quakemap
