#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap::detail {

/// The SurfaceRule::tag of each of a map's faces and patches. An entity's parts are its brushes
/// and then its patches. Without a rule that gives a tag, the lists are empty.
struct TagTable {
  std::vector<std::string> words;
  std::vector<std::uint32_t> first_parts; ///< For each entity, an index into `first_faces`.
  std::vector<std::uint32_t> first_faces; ///< For each part, an index into `tags`.
  std::vector<std::uint32_t> tags;        ///< For each face, an index into `words`.

  [[nodiscard]] std::string_view find(std::size_t entity, std::size_t part,
                                      std::size_t face) const {
    if (tags.empty()) return {};
    return words[tags[first_faces[first_parts[entity] + part] + face]];
  }
};

} // namespace quakemap::detail
