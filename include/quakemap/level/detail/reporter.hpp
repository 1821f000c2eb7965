#pragma once

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/map/map.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace quakemap::detail {

/// Collects a level's diagnostics, and points them into the map's text.
class LevelReporter : public DiagnosticList {
public:
  explicit LevelReporter(const Map& map)
      : DiagnosticList(storage_of(map).limits.max_diagnostics), text_(map.text()) {}

  void warn(Code code, std::string message, std::size_t entity, Location location,
            std::optional<std::size_t> brush = {}) {
    Diagnostic warning = located(make_warning(code, std::move(message)), text_, location);
    warning.entity = static_cast<std::uint32_t>(entity);
    if (brush) warning.brush = static_cast<std::uint32_t>(*brush);
    add(std::move(warning));
  }

  /// A warning at the value of the entity's last property with this key.
  void warn(Code code, std::string message, Entity entity, std::string_view key) {
    if (!overflowed()) warn(code, std::move(message), entity.index(), locate(entity, key));
  }

  /// A warning at a property's key.
  void warn(Code code, std::string message, Entity entity, Property property) {
    if (overflowed()) return;
    warn(code, std::move(message), entity.index(), locate(entity, property, property.key));
  }

  /// Parses a key's value with `parse`. A value that is not blank and fails to parse gets a warning
  /// that it should be `form`.
  template <class Parse>
  auto read(Entity entity, std::string_view key, std::string_view form, Parse parse) {
    const std::string_view text = entity.value(key).value_or("");
    const auto value = parse(text);
    if (!value && !trimmed(text).empty()) {
      warn(Code::bad_property,
           "the " + std::string(key) + " " + quote(text) + " is not " + std::string(form) +
               ", so it is ignored",
           entity, key);
    }
    return value;
  }

  /// Parses a key as a number. Like vector(), it rejects numbers so large that arithmetic on them
  /// could overflow a float.
  std::optional<double> number(Entity entity, std::string_view key) {
    return read(entity, key, "a number within +-1e9", [](std::string_view text) {
      const std::optional<double> value = parse_number(text);
      return value && std::fabs(*value) <= largest ? value : std::nullopt;
    });
  }

  std::optional<Vec3> vector(Entity entity, std::string_view key) {
    return read(entity, key, "three numbers within +-1e9", [](std::string_view text) {
      const std::optional<Vec3> value = parse_vector(text);
      return value && largest_component(*value) <= largest ? value : std::nullopt;
    });
  }

private:
  static constexpr double largest = 1e9;

  [[nodiscard]] Location locate(Entity entity, std::string_view key) const {
    const PropertyRange properties = entity.properties();
    for (std::size_t i = properties.size(); i-- > 0;) {
      if (properties[i].key == key) return locate(entity, properties[i], properties[i].value);
    }
    return entity.source().location;
  }

  [[nodiscard]] Location locate(Entity entity, Property property, std::string_view piece) const {
    const std::optional<std::size_t> offset = offset_in(text_, piece);
    if (!offset) return entity.source().location;
    const std::size_t line_start = text_.substr(0, *offset).find_last_of("\r\n") + 1;
    return {property.line, static_cast<std::uint32_t>(*offset - line_start + 1),
            static_cast<std::uint32_t>(*offset)};
  }

  std::string_view text_;
};

} // namespace quakemap::detail
