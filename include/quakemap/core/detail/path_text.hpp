#pragma once

// Paths to and from text. Windows reads a plain string in its code page, which loses letters, so
// there the text is UTF-8. Elsewhere it is the path's own bytes.

#include <filesystem>
#include <string>
#include <string_view>

namespace quakemap::detail {

inline std::filesystem::path path_of(std::string_view text) {
#ifdef _WIN32
  return std::u8string(text.begin(), text.end());
#else
  return text;
#endif
}

/// With forward slashes.
inline std::string utf8_of(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

} // namespace quakemap::detail
