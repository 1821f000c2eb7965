#pragma once

// Builds a level from the command-line flags, for --level, --lint and -o alike.

#include "game_files.hpp"
#include "options.hpp"
#include "progress.hpp"

#include <quakemap/level/level.hpp>
#include <quakemap/level/options.hpp>
#include <quakemap/lightmap/baked_light.hpp>
#include <quakemap/texture/library.hpp>

namespace dump_map {

quakemap::LevelOptions level_options(const Options& options, const GameFiles& game,
                                     const quakemap::TextureLibrary& textures);

/// build_level(), without the bad-brush warnings that were already reported with the map.
quakemap::Result<quakemap::Level> make_level(const quakemap::Map& map,
                                             const quakemap::LevelOptions& options);

/// For --bake.
quakemap::Result<quakemap::BakedLight> bake_level(const quakemap::Level& level,
                                                  const quakemap::TextureLibrary& textures,
                                                  const Options& options, Progress& progress);

} // namespace dump_map
