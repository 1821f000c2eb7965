#pragma once

// An entity's keys as the light compilers read them.

#include <quakemap/level/detail/reporter.hpp>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <optional>
#include <string_view>

namespace quakemap::detail {

/// A brightness, with the colour that Half-Life writes in front of it.
struct Strength {
  double intensity = 0;
  std::optional<Vec3> color{};
};

/// One number, "red green blue brightness", or a colour alone, which is as bright as 255.
inline std::optional<Strength> parse_strength(std::string_view text) {
  const std::optional<Vec3> color = parse_color(text);
  if (!color) {
    const std::optional<double> value = parse_number(text);
    return value && std::fabs(*value) <= 1e9 ? std::optional(Strength{*value}) : std::nullopt;
  }
  const auto four = parse_numbers<4>(text);
  const double excess = greater(largest_component(*color), 1);
  const double intensity = (four ? (*four)[3] : 255) * lesser(excess, 1e9);
  return Strength{std::clamp(intensity, -1e9, 1e9), *color / excess};
}

/// Reads an entity's light keys. Names are given without the leading underscore, which is optional
/// in a map. Of several names the first that the entity has is used, and the spelling with an
/// underscore wins over the one without.
class LightKeys {
public:
  using Names = std::initializer_list<std::string_view>;

  LightKeys(Entity entity, LevelReporter& reporter) : entity_(entity), reporter_(reporter) {
    for (const Property property : entity.properties()) {
      present_ |= bit_of(property.key);
      if (property.key.starts_with('_')) present_ |= bit_of(property.key.substr(1));
    }
  }

  [[nodiscard]] Entity entity() const { return entity_; }
  [[nodiscard]] bool has(Names names) const { return !text(names).empty(); }
  [[nodiscard]] std::string_view text(Names names) const { return find(names).value; }

  std::optional<double> number(Names names) {
    return has(names) ? reporter_.number(entity_, find(names).key) : std::nullopt;
  }

  double number(Names names, double otherwise, double least, double most) {
    return std::clamp(number(names).value_or(otherwise), least, most);
  }

  /// For keys where 0 asks for the default.
  double nonzero(Names names, double otherwise) {
    const double value = number(names).value_or(0);
    return value != 0 ? value : otherwise;
  }

  bool flag(Names names) { return number(names).value_or(0) > 0; }

  /// 1 is on and -1 off. Anything else inherits.
  bool choice(Names names, bool inherited) {
    const double value = number(names).value_or(0);
    return value == 1 || (value != -1 && inherited);
  }

  std::uint32_t whole(Names names, double otherwise, double most) {
    return static_cast<std::uint32_t>(number(names, otherwise, 0, most));
  }

  /// A set of up to 32 lighting channels.
  std::uint32_t channels(Names names, std::uint32_t otherwise) {
    return parse_flags(text(names)).value_or(otherwise);
  }

  std::optional<Vec3> vector(Names names) {
    return has(names) ? reporter_.vector(entity_, find(names).key) : std::nullopt;
  }

  /// From 0 to 1.
  std::optional<Vec3> color(Names names) {
    if (!has(names)) return std::nullopt;
    const auto color = reporter_.read(entity_, find(names).key, "a colour", parse_color);
    if (!color) return std::nullopt;
    return *color / greater(largest_component(*color), 1);
  }

  std::optional<Strength> strength(Names names) {
    if (!has(names)) return std::nullopt;
    return reporter_.read(entity_, find(names).key, "a number within +-1e9", parse_strength);
  }

private:
  static std::uint64_t bit_of(std::string_view key) {
    const std::size_t mixed =
        key.empty() ? 0 : key.size() * 11 + static_cast<std::size_t>(key.front() * 5 + key.back());
    return std::uint64_t{1} << (mixed % 64);
  }

  [[nodiscard]] Property find(Names names) const {
    for (const std::string_view name : names) {
      if ((present_ & bit_of(name)) == 0) continue;
      Property plain{};
      Property marked{};
      for (const Property property : entity_.properties()) {
        if (property.key == name) plain = property;
        if (property.key.starts_with('_') && property.key.substr(1) == name) marked = property;
      }
      if (!trimmed(marked.value).empty()) return marked;
      if (!trimmed(plain.value).empty()) return plain;
    }
    return {};
  }

  Entity entity_;
  LevelReporter& reporter_;
  /// A bit for each key that the entity has. Most look-ups are for absent keys, and end here.
  std::uint64_t present_ = 0;
};

} // namespace quakemap::detail
