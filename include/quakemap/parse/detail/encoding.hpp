#pragma once

#include <quakemap/core/detail/utf8.hpp>
#include <quakemap/parse/raw.hpp>

#include <string>
#include <string_view>

namespace quakemap::detail {

inline constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

constexpr Encoding encoding_of(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return Encoding::utf16_le;
  return bytes.starts_with("\xFE\xFF") ? Encoding::utf16_be : Encoding::bytes;
}

/// An odd last byte is left out.
inline std::string utf16_to_utf8(std::string_view bytes, Encoding encoding) {
  const std::size_t high = encoding == Encoding::utf16_le ? 1 : 0;
  const auto unit = [&](std::size_t i) {
    return static_cast<char32_t>(static_cast<unsigned char>(bytes[2 * i + high]) * 256U +
                                 static_cast<unsigned char>(bytes[2 * i + 1 - high]));
  };
  const std::size_t count = bytes.size() / 2;
  std::string text;
  text.reserve(count + utf8_mark.size());
  for (std::size_t i = 0; i < count; ++i) {
    char32_t code = unit(i);
    if ((code & 0xFC00U) == 0xD800 && i + 1 < count && (unit(i + 1) & 0xFC00U) == 0xDC00) {
      code = 0x10000 + ((code & 0x3FFU) << 10U) + (unit(++i) & 0x3FFU);
    }
    append_utf8(text, code);
  }
  return text;
}

} // namespace quakemap::detail
