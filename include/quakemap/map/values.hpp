#pragma once

// Property values as numbers, vectors, colours and names. None of this depends on the locale. Each
// parse_ function returns `std::nullopt` unless the whole text, apart from surrounding white space,
// has the expected form.

#include <quakemap/core/detail/text.hpp>
#include <quakemap/core/detail/texture_name.hpp>
#include <quakemap/core/vector.hpp>
#include <quakemap/parse/detail/number.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace quakemap {

/// Parses exactly N finite numbers separated by white space. Returns `std::nullopt` for any other
/// text.
template <std::size_t N> std::optional<std::array<double, N>> parse_numbers(std::string_view text) {
  std::array<double, N> numbers{};
  for (double& number : numbers) {
    text = detail::trimmed(text);
    const char* end = text.data() + text.size();
    const char* rest = detail::read_number(text.data(), end, number);
    if (rest == nullptr || (rest != end && !detail::is_blank(*rest))) return std::nullopt;
    text = detail::text_between(rest, end);
  }
  if (!detail::trimmed(text).empty()) return std::nullopt;
  return numbers;
}

/// Parses one finite number. Returns `std::nullopt` for any other text.
inline std::optional<double> parse_number(std::string_view text) {
  const auto numbers = parse_numbers<1>(text);
  if (!numbers) return std::nullopt;
  return (*numbers)[0];
}

/// Parses three finite numbers, such as an origin. Returns `std::nullopt` for any other text.
inline std::optional<Vec3> parse_vector(std::string_view text) {
  const auto n = parse_numbers<3>(text);
  if (!n) return std::nullopt;
  return Vec3{(*n)[0], (*n)[1], (*n)[2]};
}

/// Parses red, green and blue into x, y and z, where 1 is full intensity. All three are read as 0
/// to 255 if any is above 1. A fourth number, which is Half-Life's brightness, is ignored. Returns
/// `std::nullopt` for a negative component or any other text.
inline std::optional<Vec3> parse_color(std::string_view text) {
  std::optional<Vec3> color = parse_vector(text);
  if (const auto n = parse_numbers<4>(text)) color = Vec3{(*n)[0], (*n)[1], (*n)[2]};
  if (!color || color->x < 0 || color->y < 0 || color->z < 0) return std::nullopt;
  return detail::largest_component(*color) > 1 ? *color / 255 : *color;
}

/// Parses a signed or unsigned 32-bit integer, such as spawnflags. Returns `std::nullopt` for any
/// other text.
inline std::optional<std::uint32_t> parse_flags(std::string_view text) {
  const std::optional<double> number = parse_number(text);
  if (!number || *number < -0x1p31 || *number >= 0x1p32) return std::nullopt;
  const auto whole = static_cast<std::int64_t>(*number);
  if (static_cast<double>(whole) != *number) return std::nullopt;
  return static_cast<std::uint32_t>(whole);
}

/// Parses an integer within +-2^53. `3.0` is accepted, since editors write that. Returns
/// `std::nullopt` for any other text.
inline std::optional<std::int64_t> parse_integer(std::string_view text) {
  const std::optional<double> number = parse_number(text);
  if (!number || *number <= -0x1p53 || *number >= 0x1p53) return std::nullopt;
  const auto whole = static_cast<std::int64_t>(*number);
  return static_cast<double>(whole) == *number ? std::optional(whole) : std::nullopt;
}

/// Parses `true`, `yes`, `false` or `no`, ignoring case, or an integer, of which only 0 is false.
/// Returns `std::nullopt` for any other text.
inline std::optional<bool> parse_boolean(std::string_view text) {
  const auto is = [word = detail::trimmed(text)](std::string_view wanted) {
    return detail::equal_ignoring_case(word, wanted);
  };
  if (is("true") || is("yes")) return true;
  if (is("false") || is("no")) return false;
  const std::optional<std::int64_t> number = parse_integer(text);
  return number ? std::optional(*number != 0) : std::nullopt;
}

/// Whether an entity has a usable value for a key.
enum class ValueState : std::uint8_t {
  missing = 0, ///< The key is absent, or its value is blank.
  bad = 1,     ///< The value does not have the form that was asked for.
  given = 2,   ///< The value is present and well formed.
};

/// A key's parsed value, and whether it came from the map.
template <class T> struct TypedValue {
  /// The parsed value. If `state` is not `given`, this is the default from the entity's class where
  /// one is known, and otherwise empty.
  std::optional<T> value{};
  ValueState state = ValueState::missing; ///< Whether the map's value was usable.

  /// Returns `value`, or `fallback` if `value` is empty.
  [[nodiscard]] T value_or(T fallback) const { return value.value_or(fallback); }
};

/// Decodes the escapes in a message for a player: `\"` becomes a quote, `\n` a line feed and `\\`
/// one backslash. Other backslashes stay. Do not use this on paths, where `\n` may start a folder's
/// name.
inline std::string unescape(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char next = text[i] == '\\' && i + 1 < text.size() ? text[i + 1] : '\0';
    if (next == '"' || next == '\\' || next == 'n') ++i;
    result += next == 'n' ? '\n' : text[i];
  }
  return result;
}

/// Whether two names refer to the same texture. The comparison ignores case, the kind of slash, and
/// the `textures/` prefix that id Tech 4 adds.
constexpr bool same_texture(std::string_view a, std::string_view b) {
  a = detail::without_textures_folder(a);
  b = detail::without_textures_folder(b);
  bool same = a.size() == b.size();
  for (std::size_t i = 0; same && i < a.size(); ++i) {
    same = detail::name_letter(a[i]) == detail::name_letter(b[i]);
  }
  return same;
}

} // namespace quakemap
