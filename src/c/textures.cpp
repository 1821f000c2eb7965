// Textures and shaders from a game's files.

#include "files.hpp"

#include <quakemap/game/materials.hpp>
#include <quakemap/texture/library.hpp>

using namespace quakemap;
using namespace quakemap::c;

namespace {

#ifdef QUAKEMAP_HAS_TEXTURE

Result<qm_textures> textures_for(const qm_textures_options& in) {
  const GameConfig config = in.files != nullptr ? in.files->config : GameConfig();
  TextureOptions search{.files = in.files != nullptr ? in.files->files : Files(),
                        .palette_name = in.palette != nullptr ? in.palette : config.palette};
  if (!config.texture_root.empty()) search.root = config.texture_root;
  if (in.map != nullptr) {
    search.wad_key = in.map->map.wad_key();
    search.map_folder = in.map->folder;
    search.read_alpha = in.map->map.game() == Game::custom;
  }
  MaterialOptions reading;
  if (!config.shader_folder.empty()) reading.shader_folder = config.shader_folder;
  Result<Materials> materials = in.materials != 0 || !config.shader_folder.empty()
                                    ? load_materials(search.files, reading)
                                    : Materials();
  if (!materials) return {std::nullopt, materials.diagnostics()};
  search.aliases = std::move(materials->aliases);
  const Result<TextureLibrary> opened = after(materials.diagnostics(), open_textures(search));
  if (!opened) return {std::nullopt, opened.diagnostics()};
  qm_textures textures;
  textures.header = opened->lookup();
  textures.image = [library = *opened](std::string_view name) { return library.image(name); };
  textures.found_image = opened->image_lookup();
  textures.materials = std::move(materials->rules);
  return {std::move(textures), opened.diagnostics()};
}

#else

Result<qm_textures> textures_for(const qm_textures_options& /*in*/) {
  return {std::nullopt, {{.message = "this build cannot read textures: it was made without stb"}}};
}

#endif

} // namespace

qm_status qm_textures_open(const qm_textures_options* options, qm_textures** textures,
                           qm_diagnostics** diagnostics) {
  return create(options, textures, diagnostics, [&]() -> qm_status {
    qm_textures_options in;
    if (const qm_status status = read_options(options, in); status != QM_OK) return status;
    return deliver(textures_for(in), in.map != nullptr ? in.map->file : "<textures>", textures,
                   diagnostics);
  });
}

void qm_textures_free(qm_textures* textures) { delete textures; }

qm_status qm_image_load(const qm_textures* textures, const char* name, size_t name_length,
                        qm_image** image, qm_diagnostics** diagnostics) {
  return create(name != nullptr ? textures : nullptr, image, diagnostics, [&] {
    return deliver(textures->image({name, name_length}), "<textures>", image, diagnostics);
  });
}

void qm_image_free(qm_image* image) { delete image; }

qm_status qm_image_get_info(const qm_image* image, qm_image_info* out) {
  return get(image, out, [](const qm_image& i) {
    return qm_image_info{0, i.image.width, i.image.height, i.image.rgba.data()};
  });
}
