#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace quakemap::detail {

/// Appends one code point. Lone surrogates are encoded like any other, so that none is lost.
inline void append_utf8(std::string& out, char32_t code) {
  if (code < 0x80) {
    out += static_cast<char>(code);
    return;
  }
  constexpr std::array<char32_t, 4> lead{0, 0xC0, 0xE0, 0xF0};
  const unsigned extra = 1U + unsigned{code >= 0x800} + unsigned{code >= 0x10000};
  out += static_cast<char>(lead[extra] | (code >> (6 * extra)));
  for (unsigned i = extra; i-- > 0;) out += static_cast<char>(0x80U | ((code >> (6 * i)) & 0x3FU));
}

struct Character {
  char32_t code;
  std::size_t size; ///< In bytes. 0 where the text is not well-formed UTF-8.
};

/// The first character of `text`, which is not empty.
constexpr Character decode_utf8(std::string_view text) {
  const auto first = static_cast<unsigned char>(text[0]);
  if (first < 0x80) return {first, 1};
  const unsigned extra = 1U + unsigned{first >= 0xE0} + unsigned{first >= 0xF0};
  if (first < 0xC2 || first > 0xF4 || text.size() <= extra) return {first, 0};
  char32_t code = first & (0x3FU >> extra);
  for (unsigned i = 1; i <= extra; ++i) {
    const auto next = static_cast<unsigned char>(text[i]);
    if ((next & 0xC0U) != 0x80U) return {first, 0};
    code = (code << 6U) | (next & 0x3FU);
  }
  constexpr std::array<char32_t, 4> least{0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code < 0xE000;
  if (code < least[extra] || code > 0x10FFFF || surrogate) return {first, 0};
  return {code, extra + std::size_t{1}};
}

constexpr bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const std::size_t size = decode_utf8(text).size;
    if (size == 0) return false;
    text.remove_prefix(size);
  }
  return true;
}

/// Control characters, line separators and changes of writing direction.
constexpr bool steers_a_terminal(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0x200E || code == 0x200F ||
         (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

/// `text` itself if it is UTF-8, and otherwise its bytes read as Latin-1.
inline std::string to_utf8(std::string_view text) {
  if (is_utf8(text)) return std::string(text);
  std::string result;
  for (const char c : text) append_utf8(result, static_cast<unsigned char>(c));
  return result;
}

} // namespace quakemap::detail
