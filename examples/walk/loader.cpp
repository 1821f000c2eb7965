#include "loader.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/core/report.hpp>
#include <quakemap/game/lint.hpp>
#include <quakemap/game/prefabs.hpp>

#include <fmt/format.h>

#include <utility>

namespace walk {

using namespace quakemap;

Loader::Loader(const std::filesystem::path& path, GameFiles game, TextureOptions textures,
               LevelOptions building)
    : path_(path), game_(std::move(game)), watcher_(path, {.parse = {.game = game_.game}}),
      rules_watcher_(game_.rules), textures_(std::move(textures)), building_(std::move(building)) {
  textures_.map_folder = path.has_parent_path() ? path.parent_path() : ".";
}

std::optional<Assets> Loader::load() {
  Result<Map> map = watcher_.load();
  report(map.diagnostics());
  if (!map) return std::nullopt;
  if (!game_.game) report(lint_game(*map));

  // Read everything again, to pick up files that were added or changed since the last load.
  const GamePaths paths = game_.config
                              ? value_of(find_game_paths(*game_.config, *map, textures_.map_folder))
                              : GamePaths();
  const std::optional<std::vector<SurfaceRule>> rules = read_rules(paths);
  if (!rules) return std::nullopt;
  const Files files = open_game_files(paths.files);
  if (game_.prefabs) {
    map = expand_prefabs(*map, {.map_folder = textures_.map_folder, .files = files});
    report(map.diagnostics());
    if (!map) return std::nullopt;
  }
  const Materials materials = read_scripts(files);
  const TextureLibrary textures = find_textures(*map, files, materials);

  building_.texture_header = textures.lookup();
  building_.rules = *rules;
  building_.materials = materials.rules;
  const Result<Level> level = latest_ ? compiled::rebuild_level(*latest_, *map, building_)
                                      : compiled::build_level(*map, building_);
  report(level.diagnostics());
  if (!level) return std::nullopt;
  latest_ = *level;
  return Assets{*level, textures};
}

std::optional<std::vector<SurfaceRule>> Loader::read_rules(const GamePaths& paths) {
  if (game_.rules.empty() && !paths.rules.empty()) {
    game_.rules = paths.rules;
    rules_watcher_ = MapWatcher(game_.rules);
  }
  std::vector<std::filesystem::path> definitions = game_.entities;
  if (!paths.definitions.empty()) definitions.insert(definitions.begin(), paths.definitions);
  const GameConfig config = game_.config.value_or(GameConfig());
  const Result<EntityClasses> classes = load_entity_classes(definitions);
  const Result<RulesFile> file =
      game_.rules.empty() ? RulesFile()
                          : load_rules(game_.rules, {config.contents_flags, config.surface_flags});
  report(classes.diagnostics());
  report(file.diagnostics());
  if (has_errors(classes.diagnostics()) || has_errors(file.diagnostics())) return std::nullopt;
  std::vector<SurfaceRule> rules = classes->link_rules();
  rules.insert(rules.end(), file->rules.begin(), file->rules.end());
  return rules;
}

Files Loader::open_game_files(FileOptions search) const {
  for (auto path = textures_.paths.rbegin(); path != textures_.paths.rend(); ++path) {
    search.sources.insert(search.sources.begin(), files_on_disk(*path));
  }
  search.link_targets = {textures_.map_folder};
  return value_of(open_files(search));
}

Materials Loader::read_scripts(const Files& files) const {
  if (game_.config && !game_.config->shader_folder.empty()) {
    return value_of(load_materials(files, {.shader_folder = game_.config->shader_folder}));
  }
  return game_.materials ? value_of(load_materials(files)) : Materials();
}

TextureLibrary Loader::find_textures(const Map& map, const Files& files,
                                     const Materials& materials) const {
  TextureOptions search{.wad_key = map.wad_key(),
                        .map_folder = textures_.map_folder,
                        .palette = textures_.palette,
                        .files = files,
                        .aliases = materials.aliases,
                        .read_alpha = map.game() == quakemap::Game::custom};
  if (game_.config) {
    search.root = game_.config->texture_root;
    search.palette_name = game_.config->palette;
  }
  return value_of(open_textures(search));
}

void Loader::report(std::span<const Diagnostic> diagnostics) const {
  fmt::print(stderr, "{}", format_diagnostics(diagnostics, path_.string()));
}

} // namespace walk
