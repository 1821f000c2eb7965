#pragma once

// Wildcards: the patterns of surface rules, and of BZFlag's links.

#include <quakemap/core/detail/text.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace quakemap::detail {

/// In both kinds, `*` stands for any text.
enum class PatternKind : std::uint8_t {
  rule,  ///< Ignores case and the kind of slash. `\` escapes the next character.
  shell, ///< `?` matches any character, and other characters match only themselves.
};

/// Returns how many characters at the start of `pattern` match `letter`, or 0 on a mismatch.
/// `pattern` must not be empty.
constexpr std::size_t match_letter(std::string_view pattern, char letter, PatternKind kind) {
  if (kind == PatternKind::shell) return pattern[0] == '?' || pattern[0] == letter ? 1 : 0;
  const std::size_t size = pattern.size() > 1 && pattern[0] == '\\' ? 2 : 1;
  return name_letter(pattern[size - 1]) == name_letter(letter) ? size : 0;
}

/// Whether all of `name` matches the pattern. A mismatch backtracks only to the latest star, so
/// matching never takes more steps than the product of the two lengths.
constexpr bool fits_pattern(std::string_view pattern, std::string_view name,
                            PatternKind kind = PatternKind::rule) {
  constexpr std::size_t no_star = std::string_view::npos;
  std::size_t p = 0;
  std::size_t after_star = no_star;
  std::size_t star_end = 0;
  for (std::size_t n = 0; n < name.size();) {
    const bool more = p < pattern.size();
    if (more && pattern[p] == '*') {
      after_star = ++p;
      star_end = n;
    } else if (const std::size_t size = more ? match_letter(pattern.substr(p), name[n], kind) : 0) {
      p += size;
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

/// Whether the trailing components of `path` match the components of `pattern`, one for one. A
/// component that is just `**` matches any number of folders, and at the end any name at any depth.
/// A pattern with a leading slash must match the whole path.
constexpr bool fits_texture(std::string_view pattern, std::string_view path) {
  const auto part_at = [](std::string_view text, std::size_t start, std::string_view slashes) {
    return text.substr(start, std::min(text.find_first_of(slashes, start), text.size()) - start);
  };
  // The algorithm of fits_pattern(), over path components, as if the pattern began with `**`.
  const bool whole = pattern.starts_with('/');
  std::size_t p = whole ? 1 : 0;
  std::size_t after_stars = 0;
  std::size_t stars_end = 0;
  for (std::size_t n = 0; n <= path.size();) {
    const bool more = p <= pattern.size();
    const std::string_view wanted = more ? part_at(pattern, p, "/") : "";
    const std::string_view part = part_at(path, n, "/\\");
    if (wanted == "**") {
      after_stars = p += 3;
      stars_end = n;
      if (p > pattern.size()) return true;
    } else if (more && fits_pattern(wanted, part)) {
      p += wanted.size() + 1;
      n += part.size() + 1;
    } else if (whole && after_stars == 0) {
      return false;
    } else {
      p = after_stars;
      n = stars_end += part_at(path, stars_end, "/\\").size() + 1;
    }
  }
  return p > pattern.size();
}

} // namespace quakemap::detail
