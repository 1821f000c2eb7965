#pragma once

#include "game_sources.hpp"
#include "options.hpp"

#include <quakemap/map/map.hpp>

namespace dump_map {

/// -o OUT.map, for a map without errors. It reports its own diagnostics.
ExitCode write_map(const quakemap::Map& map, const GameSources& game, const Options& options);

} // namespace dump_map
