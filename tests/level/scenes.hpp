#pragma once

// Small maps as text, and what must hold for every level.

#include <quakemap/core/result.hpp>
#include <quakemap/level/level.hpp>
#include <quakemap/level/options.hpp>

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace quakemap::test {

struct Coat {
  std::string_view texture = "stone";
  std::string_view flags{}; ///< Quake II's three numbers.
  std::string_view top{};   ///< Another texture for the last face, which looks up.
};

/// A box in eight lines.
std::string box_text(Vec3 min, Vec3 max, const Coat& coat = {});
/// A flat patch of 64 by 64 that looks up.
std::string patch_text(Vec3 corner, std::string_view texture);

using Keys = std::initializer_list<std::pair<std::string_view, std::string_view>>;
/// The classname is on its second line.
std::string entity_text(std::string_view classname, Keys keys = {}, std::string_view brushes = {});
inline std::string world_text(std::string_view brushes = {}, Keys keys = {}) {
  return entity_text("worldspawn", keys, brushes);
}

/// A map of wedges that share an apex off the grid and make a cone, 800 wide and 400.1 high.
std::string spire_text(int wedges);
/// Bars 8 thick and 16 apart, half of which cross the other half.
std::string lattice_brushes(int bars);

Result<Level> make_level(const Map& map, const LevelOptions& options = {});
/// These throw if the text does not parse, and the second also if the level does not build.
Result<Level> try_level(std::string text, const LevelOptions& options = {},
                        std::optional<Game> game = {}, const Limits& limits = {});
Level level_of(std::string text, const LevelOptions& options = {}, std::optional<Game> game = {});

double area_of(const Mesh& mesh);
/// What a closed mesh holds.
double volume_of(const Mesh& mesh);

/// The first promise that `level` breaks, or an empty string.
std::string fault_in(const Level& level);

} // namespace quakemap::test
