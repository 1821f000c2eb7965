#include "textures.hpp"

#include <filesystem>

namespace dump_map {

using namespace quakemap;

#ifdef DUMP_MAP_HAS_TEXTURE

Result<TextureLibrary> find_textures(const Map& map, const Options& options) {
  TextureOptions search{.wad_key = map.wad_key(), .palette = path_of(options.palette)};
  for (const std::string& path : options.textures) search.paths.push_back(path_of(path));
  if (options.file != "-")
    search.map_folder = std::filesystem::absolute(path_of(options.file)).parent_path();
  search.read_alpha = map.game() == Game::custom;
  return open_textures(search);
}

std::optional<TextureHeader> texture_header(const TextureLibrary& textures, std::string_view name) {
  return textures.lookup()(name);
}

#else

Result<TextureLibrary> find_textures(const Map& /*map*/, const Options& options) {
  if (options.textures.empty() && options.palette.empty()) return TextureLibrary();
  return {std::nullopt, {{.message = "this build cannot read textures: it was made without stb"}}};
}

std::optional<TextureHeader> texture_header(const TextureLibrary& /*textures*/,
                                            std::string_view /*name*/) {
  return std::nullopt;
}

#endif

} // namespace dump_map
