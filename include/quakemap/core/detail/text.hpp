#pragma once

// ASCII helpers that ignore the locale.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace quakemap::detail {

/// Every byte up to 32 is white space, as in id's compilers. That covers NUL and Ctrl-Z.
constexpr bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }

constexpr bool starts_with_ignoring_case(std::string_view text, std::string_view prefix) {
  if (text.size() < prefix.size()) return false;
  for (std::size_t i = 0; i < prefix.size(); ++i) {
    if (to_lower(text[i]) != to_lower(prefix[i])) return false;
  }
  return true;
}

constexpr bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return a.size() == b.size() && starts_with_ignoring_case(a, b);
}

/// Whether `word` is in `words`, a list in which a space follows each word.
constexpr bool is_among(std::string_view word, std::string_view words) {
  for (std::size_t end = words.find(' '); end != std::string_view::npos; end = words.find(' ')) {
    if (equal_ignoring_case(word, words.substr(0, end))) return true;
    words.remove_prefix(end + 1);
  }
  return false;
}

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

constexpr std::string_view text_between(const char* first, const char* last) {
  return {first, static_cast<std::size_t>(last - first)};
}

/// The offset of `piece` in `text`, if `piece` is a view into `text`.
inline std::optional<std::size_t> offset_in(std::string_view text, std::string_view piece) {
  const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(piece.data()) -
                                reinterpret_cast<std::uintptr_t>(text.data());
  return offset <= text.size() ? std::optional<std::size_t>(offset) : std::nullopt;
}

/// Normalises a character of a name for comparison: lower case, and a forward slash for a
/// backslash.
constexpr char name_letter(char c) { return c == '\\' ? '/' : to_lower(c); }

} // namespace quakemap::detail
