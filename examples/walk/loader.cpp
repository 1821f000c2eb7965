#include "loader.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/core/report.hpp>
#include <quakemap/game/lint.hpp>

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
  const Result<Map> map = watcher_.load();
  report(map.diagnostics());
  const std::optional<std::vector<SurfaceRule>> rules = read_rules();
  if (!map || !rules) return std::nullopt;
  if (!game_.game) report(lint_game(*map));

  // A level without its textures can still be walked.
  textures_.wad_key = map->wad_key();
  textures_.read_alpha = map->game() == quakemap::Game::custom;
  const Result<TextureLibrary> opened = open_textures(textures_);
  report(opened.diagnostics());
  const TextureLibrary textures = opened ? *opened : TextureLibrary();

  building_.texture_header = textures.lookup();
  building_.rules = *rules;
  const Result<Level> level = latest_ ? compiled::rebuild_level(*latest_, *map, building_)
                                      : compiled::build_level(*map, building_);
  report(level.diagnostics());
  if (!level) return std::nullopt;
  latest_ = *level;
  return Assets{*level, textures};
}

std::optional<std::vector<SurfaceRule>> Loader::read_rules() const {
  const Result<EntityClasses> classes = load_entity_classes(game_.entities);
  const Result<RulesFile> file = game_.rules.empty() ? RulesFile() : load_rules(game_.rules);
  report(classes.diagnostics());
  report(file.diagnostics());
  if (has_errors(classes.diagnostics()) || has_errors(file.diagnostics())) return std::nullopt;
  std::vector<SurfaceRule> rules = classes->link_rules();
  rules.insert(rules.end(), file->rules.begin(), file->rules.end());
  return rules;
}

void Loader::report(std::span<const Diagnostic> diagnostics) const {
  fmt::print(stderr, "{}", format_diagnostics(diagnostics, path_.string()));
}

} // namespace walk
