#include "textures.hpp"

namespace dump_map {

using namespace quakemap;

#ifdef DUMP_MAP_HAS_TEXTURE

Result<TextureLibrary> find_textures(const Map& map, const GameSources& game,
                                     const Options& options) {
  TextureOptions search{.wad_key = map.wad_key(),
                        .map_folder = map_folder(options),
                        .palette = path_of(options.palette),
                        .files = game.files.value_or(Files()),
                        .palette_name = game.config.palette,
                        .aliases = game.materials.aliases,
                        .read_alpha = map.game() == Game::custom};
  if (!game.config.texture_root.empty()) search.root = game.config.texture_root;
  // A conversion opens the game's files only now, when it needs a texture's size.
  if (!game.files && !has_errors(game.diagnostics)) {
    for (const std::string& path : options.textures) search.paths.push_back(path_of(path));
  }
  return open_textures(search);
}

std::optional<TextureHeader> texture_header(const TextureLibrary& textures, std::string_view name) {
  return textures.lookup()(name);
}

#else

Result<TextureLibrary> find_textures(const Map& /*map*/, const GameSources& /*game*/,
                                     const Options& options) {
  if (options.textures.empty() && options.palette.empty()) return TextureLibrary();
  return {std::nullopt, {{.message = "this build cannot read textures: it was made without stb"}}};
}

std::optional<TextureHeader> texture_header(const TextureLibrary& /*textures*/,
                                            std::string_view /*name*/) {
  return std::nullopt;
}

#endif

} // namespace dump_map
