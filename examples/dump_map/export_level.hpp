#pragma once

#include "game_files.hpp"
#include "options.hpp"

#include <quakemap/map/map.hpp>

namespace dump_map {

/// -o OUT.glb, OUT.obj or OUT.png, for a map without errors. It reports its own diagnostics.
ExitCode export_level(const quakemap::Map& map, const GameFiles& game, const Options& options);

} // namespace dump_map
