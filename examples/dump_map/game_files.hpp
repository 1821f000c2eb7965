#pragma once

// The files that say how to interpret a map: --rules and --entities.

#include "game_sources.hpp"
#include "options.hpp"

#include <quakemap/game/entity_classes.hpp>
#include <quakemap/game/rules_file.hpp>

#include <optional>
#include <vector>

namespace dump_map {

struct GameFiles {
  GameSources sources;
  quakemap::RulesFile rules;
  quakemap::EntityClasses classes;
  std::vector<quakemap::Diagnostic> diagnostics; ///< Includes those of `sources`.
};

/// Reads as much of these files as it can. Diagnostics are stored, not printed.
GameFiles read_game_files(GameSources sources, const Options& options);

/// If FILE is itself a game's file rather than a map, counts or checks it.
std::optional<ExitCode> inspect_game_file(const Options& options);

} // namespace dump_map
