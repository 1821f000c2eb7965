#pragma once

// The name patterns of surface rules. SurfaceRule describes them.

#include <quakemap/core/detail/text.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

namespace quakemap::detail {

constexpr bool is_folder_mark(char c) { return c == '/' || c == '\\'; }

inline std::string folded_name(std::string_view name) {
  std::string folded(name);
  std::transform(folded.begin(), folded.end(), folded.begin(), name_letter);
  return folded;
}

/// Whether all of `name` fits. A mismatch goes back only to the latest star, so it never takes
/// more steps than the product of the two lengths.
constexpr bool fits_pattern(std::string_view pattern, std::string_view name) {
  constexpr std::size_t no_star = std::string_view::npos;
  std::size_t p = 0;
  std::size_t after_star = no_star;
  std::size_t star_end = 0;
  for (std::size_t n = 0; n < name.size();) {
    const bool more = p < pattern.size();
    const std::size_t letter = p + 1 < pattern.size() && pattern[p] == '\\' ? p + 1 : p;
    if (more && pattern[p] == '*') {
      after_star = ++p;
      star_end = n;
    } else if (more && name_letter(pattern[letter]) == name_letter(name[n])) {
      p = letter + 1;
      ++n;
    } else if (after_star == no_star) {
      return false;
    } else {
      p = after_star;
      n = ++star_end;
    }
  }
  return pattern.find_first_not_of('*', p) == std::string_view::npos;
}

/// Compares `pattern` with as many of the path's last parts as it has itself.
constexpr bool fits_texture(std::string_view pattern, std::string_view path) {
  auto folders = std::count(pattern.begin(), pattern.end(), '/');
  std::size_t start = path.size();
  while (start > 0 && !(is_folder_mark(path[start - 1]) && folders-- == 0)) --start;
  return fits_pattern(pattern, path.substr(start));
}

} // namespace quakemap::detail
