#pragma once

// Names for nodes, materials and files.

#include <quakemap/core/detail/text.hpp>
#include <quakemap/core/detail/unique_names.hpp>
#include <quakemap/files/detail/names.hpp>
#include <quakemap/map/entity.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace quakemap::detail {

/// Returns a name that is a single word in an OBJ, and a valid path component on any system.
inline std::string plain_name(std::string_view text) {
  constexpr std::size_t longest = 100;
  std::string name(text.substr(0, longest));
  for (char& c : name) {
    if (!is_letter(c) && !is_digit(c) && c != '+' && c != '-') c = '_';
  }
  // Windows takes these for devices, whatever their extension.
  const std::string folded = folded_path(name);
  const bool is_port = folded.size() == 4 && is_digit(folded[3]) &&
                       (folded.starts_with("com") || folded.starts_with("lpt"));
  if (is_port || folded == "con" || folded == "prn" || folded == "aux" || folded == "nul" ||
      folded.empty()) {
    name += '_';
  }
  return name;
}

inline std::string_view name_of(const Entity& entity) {
  for (const std::string_view name : {entity.value("targetname").value_or(""),
                                      entity.value("name").value_or(""), entity.classname()}) {
    if (!name.empty()) return name;
  }
  return "entity";
}

} // namespace quakemap::detail
