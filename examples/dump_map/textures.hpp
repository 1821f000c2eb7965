#pragma once

// The textures that --textures, --palette and the map's `wad` key lead to.

#include "game_sources.hpp"
#include "options.hpp"

#include <quakemap/core/texture_header.hpp>
#include <quakemap/map/map.hpp>
#include <quakemap/texture/library.hpp>

#include <optional>
#include <string_view>

namespace dump_map {

/// Also looks beside the map for the WADs that it names. A build without quakemap::texture finds
/// no textures.
quakemap::Result<quakemap::TextureLibrary>
find_textures(const quakemap::Map& map, const GameSources& game, const Options& options);

/// TextureLibrary::header(), in any build.
std::optional<quakemap::TextureHeader> texture_header(const quakemap::TextureLibrary& textures,
                                                      std::string_view name);

} // namespace dump_map
