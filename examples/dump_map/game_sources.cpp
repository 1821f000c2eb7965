#include "game_sources.hpp"

#include "output.hpp"
#include "textures.hpp"

#include <quakemap/core/report.hpp>
#include <quakemap/game/prefabs.hpp>

#include <algorithm>

namespace dump_map {
namespace {

using namespace quakemap;

template <class T, class Place> void keep(Result<T> result, Place& place, GameSources& game) {
  const std::vector<Diagnostic>& found = result.diagnostics();
  game.diagnostics.insert(game.diagnostics.end(), found.begin(), found.end());
  if (result) place = *std::move(result);
}

MaterialOptions material_options(const GameConfig& config, const Options& options) {
  MaterialOptions reading{.max_size = options.max_script_size,
                          .max_diagnostics = options.limits.max_diagnostics};
  if (!config.shader_folder.empty()) reading.shader_folder = config.shader_folder;
  return reading;
}

void print(Output& out, const Materials& materials, Mode mode) {
  if (mode == Mode::stats) out.print("{{\"materials\": {}}}\n", materials.declared.size());
  if (mode != Mode::describe) return;
  for (const Material& material : materials.declared) {
    out.write(printable(material.name));
    for (const std::string& parm : material.surface_parms) out.print(" {}", printable(parm));
    out.write("\n");
  }
}

void print(Output& out, const GameConfig& config, Mode mode) {
  const auto named = [](const std::vector<std::string>& flags) {
    return std::count_if(flags.begin(), flags.end(),
                         [](const auto& name) { return !name.empty(); });
  };
  if (mode == Mode::stats) {
    out.print(R"({{"name": {}, "game": "{}", "version": {}, "fileformats": {}, "brush_tags": {}, )"
              R"("face_tags": {}, "surfaceflags": {}, "contentflags": {}}})"
              "\n",
              json_string(config.name), to_string(config.game), config.version,
              config.formats.size(), config.brush_tags.size(), config.face_tags.size(),
              named(config.surface_flags), named(config.contents_flags));
  }
  if (mode != Mode::describe) return;
  out.print("{}, read as --game {}\nfolder: {}\ntextures: {}\n", printable(config.name),
            to_string(config.game), printable(config.search_path), printable(config.texture_root));
  for (const std::string& file : config.definitions) out.print("entities: {}\n", printable(file));
}

template <class T> ExitCode inspect_one(const Result<T>& read, const Options& options) {
  report(read.diagnostics(), options.file);
  Output out;
  if (read) print(out, *read, options.mode);
  return finish(out) ? outcome_of(read.diagnostics(), options) : ExitCode::bad_usage_or_file;
}

} // namespace

std::filesystem::path map_folder(const Options& options) {
  return options.file == "-" ? "" : std::filesystem::absolute(path_of(options.file)).parent_path();
}

GameSources read_game_config(Options& options) {
  GameSources game;
  if (options.game_config.empty()) return game;
  keep(load_game_config(path_of(options.game_config)), game.config, game);
  if (!options.game && !game.config.path.empty()) options.game = game.config.game;
  return game;
}

void open_game_sources(GameSources& game, const Map& map, const Options& options) {
  const bool has_config = !game.config.path.empty();
  if (has_config) keep(find_game_paths(game.config, map, map_folder(options)), game.paths, game);
  const bool is_output = options.mode == Mode::output;
  const bool builds = options.mode == Mode::level || options.lint ||
                      (is_output && options.format != OutputFormat::map);
  if (!builds && !options.prefabs && !options.materials && !(has_config && is_output)) return;

  FileOptions search = game.paths.files;
  for (auto path = options.textures.rbegin(); path != options.textures.rend(); ++path) {
    search.sources.insert(search.sources.begin(), files_on_disk(path_of(*path)));
  }
  search.link_targets = {map_folder(options)};
  search.max_unpacked_size = options.max_unpacked_size;
  keep(open_files(search), game.files, game);
  if (game.files && (options.materials || !game.config.shader_folder.empty())) {
    keep(load_materials(*game.files, material_options(game.config, options)), game.materials, game);
  }
}

Result<Map> with_prefabs(const Result<Map>& map, const GameSources& game, const Options& options) {
  if (!options.prefabs || !map || has_errors(map.diagnostics())) return map;
  // Sizes are needed only where a prefab in another dialect is saved.
  std::optional<Result<TextureLibrary>> textures;
  const auto lookup = [&](std::string_view name) {
    if (!textures) textures = find_textures(*map, game, options);
    return *textures ? texture_header(**textures, name) : std::nullopt;
  };
  const Result<Map> whole = expand_prefabs(
      *map, {.map_folder = map_folder(options),
             .files = game.files.value_or(Files()),
             .keep_lines = options.mode != Mode::output || options.format != OutputFormat::map,
             .texture_header = lookup,
             .max_depth = options.max_prefab_depth,
             .max_faces = options.max_prefab_faces});
  std::vector<Diagnostic> all = map.diagnostics();
  all.insert(all.end(), whole.diagnostics().begin(), whole.diagnostics().end());
  return {whole ? *whole : *map, std::move(all)};
}

bool is_script_or_config(const Options& options) {
  const std::string ending = ending_of(options.file);
  return ending == ".shader" || ending == ".mtr" || ending == ".cfg";
}

ExitCode inspect_script_or_config(const Options& options) {
  const std::filesystem::path path = path_of(options.file);
  return ending_of(options.file) == ".cfg"
             ? inspect_one(load_game_config(path), options)
             : inspect_one(load_materials(path, material_options({}, options)), options);
}

} // namespace dump_map
