#include "build_level.hpp"

#include "textures.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/core/threads.hpp>

#include <vector>

namespace dump_map {

using namespace quakemap;

LevelOptions level_options(const Options& options, const GameFiles& game,
                           const TextureLibrary& textures) {
  const bool is_output = options.mode == Mode::output;
  const bool is_picture = is_output && options.format == OutputFormat::png;
  LevelOptions level;
  if (is_output && !is_picture) level.space.scale = options.scale;
  level.texture_header = [textures](std::string_view name) {
    return texture_header(textures, name);
  };
  level.materials = game.sources.materials.rules;
  level.rules = game.classes.link_rules();
  level.rules.insert(level.rules.end(), game.rules.rules.begin(), game.rules.rules.end());
  level.collision = !is_output;
  level.keep_hidden = options.keep_hidden && !is_picture;
  level.merge_faces = options.merge_faces;
  level.parallel_for = standard_threads(options.threads);
  level.lightmap_uvs = options.lightmap_uvs || options.bake;
  level.atlas = options.atlas;
  level.seal = options.seal || options.lint;
  level.visibility = options.vis;
  level.max_cells = options.max_cells;
  return level;
}

Result<Level> make_level(const Map& map, const LevelOptions& options) {
  const Result<Level> level = compiled::build_level(map, options);
  std::vector<Diagnostic> diagnostics = level.diagnostics();
  std::erase_if(diagnostics, [](const Diagnostic& item) {
    return (item.code >= Code::degenerate_plane && item.code <= Code::empty_brush) ||
           (item.code == Code::limit_exceeded && item.severity == Severity::warning && item.brush);
  });
  if (!level) return {std::nullopt, std::move(diagnostics)};
  return {*level, std::move(diagnostics)};
}

Result<BakedLight> bake_level(const Level& level, [[maybe_unused]] const TextureLibrary& textures,
                              const Options& options, Progress& progress) {
  BakeOptions baking;
#ifdef DUMP_MAP_HAS_TEXTURE
  baking.texture_image = textures.image_lookup();
#endif
  baking.supersampling = options.supersampling;
  baking.max_samples = options.atlas.max_luxels;
  baking.parallel_for = standard_threads(options.threads);
  baking.progress = [show = progress.start("Baking")](double done) {
    show(static_cast<std::size_t>(done * 100), 100);
    return true;
  };
  return compiled::bake(level, baking);
}

} // namespace dump_map
