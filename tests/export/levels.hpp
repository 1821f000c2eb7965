#pragma once

#include "level/scenes.hpp"
#include "support/test.hpp"

#include <quakemap/export/export.hpp>
#include <quakemap/map/load.hpp>

#include <fmt/format.h>

namespace quakemap::test {

inline TextureLibrary courtyard_textures() {
  return must(open_textures({.paths = {sample("courtyard.wad")}}));
}

/// With the sizes of the courtyard's textures.
inline Level level_of(const Map& map, const Space& space = {}) {
  return must(make_level(map, {.space = space, .texture_header = courtyard_textures().lookup()}));
}

inline Level awkward_level(const Space& space = {}) {
  return level_of(must(load(AWKWARD_MAP, {.game = Game::quake})), space);
}

/// `tail` is the texture's name and all after it.
inline std::string box_brush(Vec3 a, Vec3 b, std::string_view tail) {
  return fmt::format(
      "{{\n( {0} 0 0 ) ( {0} 1 0 ) ( {0} 0 1 ) {6}\n( 0 {1} 0 ) ( 0 {1} 1 ) ( 1 {1} 0 ) {6}\n"
      "( 0 0 {2} ) ( 1 0 {2} ) ( 0 1 {2} ) {6}\n( {3} 0 0 ) ( {3} 0 1 ) ( {3} 1 0 ) {6}\n"
      "( 0 {4} 0 ) ( 1 {4} 0 ) ( 0 {4} 1 ) {6}\n( 0 0 {5} ) ( 0 1 {5} ) ( 1 0 {5} ) {6}\n}}\n",
      a.x, a.y, a.z, b.x, b.y, b.z, tail);
}

inline std::string world_of(std::string_view content) {
  return fmt::format("{{\n\"classname\" \"worldspawn\"\n{}}}\n", content);
}

} // namespace quakemap::test
