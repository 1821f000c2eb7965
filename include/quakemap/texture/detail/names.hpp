#pragma once

// How the names in a map match those of files.

#include <quakemap/core/detail/text.hpp>
#include <quakemap/core/detail/texture_name.hpp>
#include <quakemap/core/detail/utf8.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap::detail {

/// In order of preference. A WAL comes first because an image beside it is usually a larger
/// replacement, whose size would misplace the texture.
inline constexpr std::array<std::string_view, 5> texture_extensions{".wal", ".png", ".tga", ".jpg",
                                                                    ".jpeg"};

/// In lower case and UTF-8, with forward slashes.
inline std::string folded_path(std::string_view path) {
  while (path.starts_with("./")) path.remove_prefix(2);
  return folded_name(to_utf8(path));
}

constexpr std::string_view file_name_of(std::string_view path) {
  return path.substr(path.find_last_of("/\\:") + 1);
}

/// The place in texture_extensions of a folded path's extension, or the count of them.
constexpr std::size_t extension_rank(std::string_view folded) {
  std::size_t rank = 0;
  while (rank < texture_extensions.size() && !folded.ends_with(texture_extensions[rank])) ++rank;
  return rank;
}

/// The same for all names that same_texture() holds equal, and for the name of the texture's file.
inline std::string texture_key(std::string_view name) {
  std::string key(without_textures_folder(folded_path(name)));
  if (const std::size_t rank = extension_rank(key); rank < texture_extensions.size()) {
    key.resize(key.size() - texture_extensions[rank].size());
  }
  std::replace(key.begin(), key.end(), '#', '*');
  return key;
}

/// Whether, taken as a path, it would not stay within the folder that it starts from.
inline bool leaves_its_folder(std::string_view name) {
  const std::string path = folded_path(name);
  const bool has_drive = path.size() > 1 && path[1] == ':';
  return path.starts_with('/') || has_drive || ('/' + path + '/').find("/../") != std::string::npos;
}

/// The folded paths in a `wad` key. Each ends in ".wad", which mappers may leave out.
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
