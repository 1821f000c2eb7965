#pragma once

// Where a map's other files come from: --game-config, --textures, --materials and --prefabs.

#include "options.hpp"

#include <quakemap/files/files.hpp>
#include <quakemap/game/game_config.hpp>
#include <quakemap/game/materials.hpp>
#include <quakemap/map/map.hpp>

#include <filesystem>
#include <optional>
#include <vector>

namespace dump_map {

struct GameSources {
  quakemap::GameConfig config;
  quakemap::GamePaths paths;
  std::optional<quakemap::Files> files; ///< Absent where they were not needed, or are unreadable.
  quakemap::Materials materials;
  std::vector<quakemap::Diagnostic> diagnostics;
};

/// Returns the map's folder, or an empty path for standard input.
std::filesystem::path map_folder(const Options& options);

/// Reads --game-config, if it is given. It also selects the game, unless --game is given.
GameSources read_game_config(Options& options);

/// Opens the remaining sources for this map. Diagnostics are stored, not printed.
void open_game_sources(GameSources& game, const quakemap::Map& map, const Options& options);

/// Expands the map's prefabs if --prefabs is given. The diagnostics are those of `map` and then the
/// new ones.
quakemap::Result<quakemap::Map> with_prefabs(const quakemap::Result<quakemap::Map>& map,
                                             const GameSources& game, const Options& options);

/// Whether FILE is a .shader, .mtr or .cfg file.
bool is_script_or_config(const Options& options);

/// Describes, counts or checks a .shader, .mtr or .cfg file.
ExitCode inspect_script_or_config(const Options& options);

} // namespace dump_map
