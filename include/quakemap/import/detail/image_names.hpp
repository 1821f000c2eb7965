#pragma once

// Texture names for the images that a foreign level uses.

#include <quakemap/core/detail/pattern.hpp>
#include <quakemap/core/detail/unique_names.hpp>
#include <quakemap/import/detail/assembler.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <string_view>

namespace quakemap::detail {

/// Whether Quake's or Half-Life's tools give a texture of this name a special meaning.
constexpr bool means_something_to_quake(std::string_view name) {
  constexpr std::array patterns{
      "aaatrigger*", "bevel*",  "boundingbox", "caulk",     "clip*",        "content*",
      "hint*",       "noclip*", "nodraw",      "null*",     "origin*",      "skip*",
      "env_sky*",    "sky*",    "solidhint",   "splitface", "translucent*", "trigger",
      "__tb_empty",  "region",  "antiregion"};
  return std::ranges::any_of(patterns,
                             [name](auto pattern) { return fits_pattern(pattern, name); });
}

/// Gives each image a name of its own that is an ordinary texture to any tool.
class ImageNames {
public:
  /// `prefix` goes before a name that means something else in a map.
  ImageNames(MapAssembler& map, std::string_view prefix) : map_(&map), prefix_(prefix) {}

  /// Returns the texture name for an image. `image` is spelled as in the level, and `wanted` is the
  /// preferred name. If that name cannot be used, a worldspawn key maps the chosen name back to the
  /// image.
  const std::string& name_of(std::string_view image, std::string_view wanted) {
    if (const auto known = names_.find(image); known != names_.end()) return known->second;
    std::string stem = tool_safe_name(wanted);
    // A texture is looked up without its extension, so "a.png" and "a.tga" would be one.
    if (is_among(stem.substr(stem.rfind('.') + 1), "wal png tga jpg jpeg bmp ")) {
      std::ranges::replace(stem, '.', '_');
    }
    if (means_something_to_quake(stem)) stem.insert(0, prefix_);
    const std::string name = unique_.take(stem);
    if (name != wanted) map_->set(MapAssembler::worldspawn, prefix_ + "image_" + name, image);
    return names_.emplace(image, name).first->second;
  }

private:
  MapAssembler* map_;
  std::string prefix_;
  std::map<std::string, std::string, std::less<>> names_;
  UniqueNames unique_;
};

} // namespace quakemap::detail
