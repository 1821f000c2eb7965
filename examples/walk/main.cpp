// A first-person viewer that reloads its map on each save.

#include "game.hpp"
#include "loader.hpp"
#include "window.hpp"

#include <quakemap/core/report.hpp>
#include <quakemap/core/threads.hpp>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <exception>
#include <optional>
#include <string>
#include <vector>

namespace {

constexpr int broken_map = 1;
constexpr int cannot_start = 2;

int start(int argc, char** argv) {
  std::string path;
  std::vector<std::string> texture_paths;
  std::string palette;
  std::string config;
  walk::GameFiles files;
  std::optional<double> seconds;
  quakemap::LevelOptions building;
  bool unlit = false;
  bool capsule = false;
  bool unsealed = false;
  CLI::App app("Walk through a .map file, which is reloaded on each save.", "walk");
  app.allow_windows_style_options(false); // A path may start with a slash.
  app.add_option("MAP", path, "The map")->required()->check(CLI::ExistingFile);
  app.add_option("--textures", texture_paths, "A folder, WAD, PAK, PK3 or PK4; may repeat")
      ->allow_extra_args(false)
      ->check(CLI::ExistingPath);
  app.add_option("--palette", palette, "For WAD2 and WAL textures")->check(CLI::ExistingFile);
  const auto set_game = [&files](const std::string& name) {
    files.game = quakemap::parse_game(name);
    if (!files.game) throw CLI::ValidationError("--game", "takes a name such as quake3 or custom");
  };
  app.add_option_function<std::string>("--game", set_game, "The game, or custom for your own");
  app.add_option("--rules", files.rules, "Your game's surface rules")->check(CLI::ExistingFile);
  app.add_option("--entities", files.entities, "An .fgd, .def or .ent file; may repeat")
      ->allow_extra_args(false)
      ->check(CLI::ExistingFile);
  app.add_option("--luxel", building.atlas.luxel_size, "Map units to a lightmap's pixel")
      ->check(CLI::Range(1.0 / 1024, 65536.0))
      ->capture_default_str();
  app.add_flag("--unlit", unlit, "Bake no light");
  app.add_flag("--no-seal", unsealed, "Look for no leak, keep the outside, and cull nothing");
  app.add_option("--game-config", config, "TrenchBroom's GameConfig.cfg")->check(CLI::ExistingFile);
  app.add_flag("--materials", files.materials, "Read .shader and .mtr scripts from --textures");
  app.add_flag("--prefabs", files.prefabs, "Expand misc_external_map");
  app.add_flag("--capsule", capsule, "Play as a capsule, not as a box");
  app.add_flag("--local-links", building.local_links, "Keep links inside each linked group's copy");
  app.add_option("--simulate", seconds, "Open no window: hold forward, then print x y z")
      ->type_name("SECONDS");
  try {
    app.parse(argc, argv);
    if (seconds && !(*seconds >= 0 && *seconds <= 3600)) {
      throw CLI::ValidationError("--simulate takes 0 to 3600 seconds");
    }
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : cannot_start;
  }

  building.meshes = !seconds;
  building.lightmap_uvs = !seconds && !unlit;
  building.visibility = !seconds && !unsealed;
  building.chunk_size = 1024; // So that a save uploads only the part that it has changed.
  building.parallel_for = quakemap::standard_threads();
  if (!config.empty()) {
    const quakemap::Result<quakemap::GameConfig> read = quakemap::load_game_config(config);
    fmt::print(stderr, "{}", format_diagnostics(read.diagnostics(), config));
    if (!read) return broken_map;
    files.config = *read;
    files.game = files.game.value_or(read->game);
  }
  walk::Loader loader(path, files,
                      {.paths = {texture_paths.begin(), texture_paths.end()}, .palette = palette},
                      building);
  const std::optional<walk::Assets> assets = loader.load();
  if (!assets) return broken_map;
  if (assets->level.player_start() == nullptr) {
    fmt::print(stderr, "walk: the map has no info_player_start, so you start on top of it\n");
  }
  walk::Game game(assets->level,
                  capsule ? quakemap::Shape(walk::player_capsule) : walk::player_box);
  if (game.stuck()) fmt::print(stderr, "walk: the player starts inside a solid, and cannot move\n");
  if (!seconds) return walk::play(loader, *assets, game) ? 0 : cannot_start;

  game.advance({.forward = 1}, *seconds);
  const quakemap::Vec3 end = game.player().position;
  fmt::print("{:.3f} {:.3f} {:.3f}\n", end.x, end.y, end.z);
  return 0;
}

} // namespace

int main(int argc, char** argv) {
  try {
    return start(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "walk: %s\n", error.what());
    return cannot_start;
  }
}
