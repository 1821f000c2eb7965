#pragma once

// The files that give a map its meaning: --rules and --entities.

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
  std::vector<quakemap::Diagnostic> diagnostics; ///< With those of `sources`.
};

/// What is readable of them. It reports nothing.
GameFiles read_game_files(GameSources sources, const Options& options);

/// If FILE is itself a game's file and no map, counts or checks it.
std::optional<ExitCode> inspect_game_file(const Options& options);

} // namespace dump_map
