#pragma once

// How the names in a map match those of files.

#include <quakemap/files/detail/names.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap::detail {

/// In order of preference. A WAL comes first because an image beside it is usually a larger
/// replacement, whose size would misplace the texture.
inline constexpr std::array<std::string_view, 6> texture_extensions{".wal", ".png",  ".tga",
                                                                    ".jpg", ".jpeg", ".bmp"};

/// The index in texture_extensions of a folded path's extension, or the array's size if it is not
/// there.
constexpr std::size_t extension_rank(std::string_view folded) {
  std::size_t rank = 0;
  while (rank < texture_extensions.size() && !folded.ends_with(texture_extensions[rank])) ++rank;
  return rank;
}

constexpr std::string_view without_image_extension(std::string_view folded) {
  const std::size_t rank = extension_rank(folded);
  if (rank < texture_extensions.size()) folded.remove_suffix(texture_extensions[rank].size());
  return folded;
}

/// A key that is equal for all names that same_texture() treats as equal. `#` stands for `*` in a
/// file's name.
inline std::string texture_key(std::string_view name) {
  std::string key(without_textures_folder(folded_path(name)));
  std::replace(key.begin(), key.end(), '#', '*');
  return key;
}

/// The paths in a `wad` key. Each ends in ".wad", which mappers may leave out.
inline std::vector<std::string> split_wad_key(std::string_view key) {
  std::vector<std::string> paths;
  while (!key.empty()) {
    const std::size_t end = std::min(key.find(';'), key.size());
    std::string path = folded_path(trimmed(key.substr(0, end)));
    key.remove_prefix(std::min(end + 1, key.size()));
    if (file_name_of(path).empty()) continue;
    if (!path.ends_with(".wad")) path += ".wad";
    paths.push_back(std::move(path));
  }
  return paths;
}

} // namespace quakemap::detail
