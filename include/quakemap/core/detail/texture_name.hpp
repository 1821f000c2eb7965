#pragma once

// Normalising texture names for comparison.

#include <quakemap/core/detail/text.hpp>

#include <string>
#include <string_view>

namespace quakemap::detail {

/// In lower case, with forward slashes.
inline std::string folded_name(std::string_view name) {
  std::string folded(name);
  for (char& c : folded) c = name_letter(c);
  return folded;
}

/// Without the `textures/` that id Tech 4's maps and Quake III's scripts put in front.
constexpr std::string_view without_textures_folder(std::string_view name) {
  const bool has_it =
      name.size() > 8 && name_letter(name[8]) == '/' && starts_with_ignoring_case(name, "textures");
  return has_it ? name.substr(9) : name;
}

} // namespace quakemap::detail
