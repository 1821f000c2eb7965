#pragma once

// Decoding text files other than maps, as text editors save them.

#include <quakemap/core/result.hpp>
#include <quakemap/parse/detail/input.hpp>

#include <string>
#include <string_view>
#include <utility>

namespace quakemap::detail {

/// The text without the marks that editors put before and after it, and as UTF-8 if it is UTF-16.
inline Result<std::string> foreign_text(std::string_view bytes, const Limits& limits) {
  if (bytes.size() > file_size_limit(limits)) return {std::nullopt, {file_too_large(limits)}};
  if (const char* problem = encoding_problem(bytes)) {
    return {std::nullopt, {located(make_error(Code::bad_encoding, problem), {}, {1, 1, 0})}};
  }
  const Encoding encoding = encoding_of(bytes);
  std::string text =
      encoding == Encoding::bytes ? std::string(bytes) : utf16_to_utf8(bytes, encoding);
  std::size_t start = 0;
  while (std::string_view(text).substr(start).starts_with(utf8_mark)) start += utf8_mark.size();
  text.erase(0, start);
  while (text.ends_with('\0') || text.ends_with('\x1A')) text.pop_back();
  return text;
}

/// The end of the line that starts at `first`, and the start of the next.
inline std::pair<std::size_t, std::size_t> line_from(std::string_view text, std::size_t first) {
  std::size_t end = first;
  while (end < text.size() && !is_line_end(text[end])) ++end;
  if (text.substr(end, 3) == "\r\r\n") return {end, end + 3};
  return {end, end + (text.substr(end, 2) == "\r\n" ? 2 : 1)};
}

} // namespace quakemap::detail
