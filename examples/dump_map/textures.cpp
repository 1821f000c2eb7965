#include "textures.hpp"

#include "output.hpp"

#include <filesystem>

namespace dump_map {

using namespace quakemap;

#ifdef DUMP_MAP_HAS_TEXTURE

std::optional<TextureLibrary> find_textures(const Map& map, const Options& options) {
  TextureOptions search{.wad_key = map.wad_key(), .palette = path_of(options.palette)};
  for (const std::string& path : options.textures) search.paths.push_back(path_of(path));
  if (options.file != "-")
    search.map_folder = std::filesystem::absolute(path_of(options.file)).parent_path();
  search.read_alpha = map.game() == Game::custom;
  const Result<TextureLibrary> textures = open_textures(search);
  report(textures.diagnostics(), options.input_name());
  return textures ? std::optional(*textures) : std::nullopt;
}

std::optional<TextureHeader> texture_header(const TextureLibrary& textures, std::string_view name) {
  return textures.lookup()(name);
}

#else

std::optional<TextureLibrary> find_textures(const Map& /*map*/, const Options& options) {
  if (options.textures.empty() && options.palette.empty()) return TextureLibrary();
  report_error(Code::invalid_argument, "this build cannot read textures: it was made without stb",
               options.input_name());
  return std::nullopt;
}

std::optional<TextureHeader> texture_header(const TextureLibrary& /*textures*/,
                                            std::string_view /*name*/) {
  return std::nullopt;
}

#endif

} // namespace dump_map
