#pragma once

// The surface rules that each game's compilers and stock materials follow.

#include <quakemap/level/detail/preset_materials.hpp>
#include <quakemap/level/detail/preset_quake.hpp>
#include <quakemap/level/detail/preset_quake2.hpp>
#include <quakemap/level/detail/preset_table.hpp>
#include <quakemap/level/rules.hpp>
#include <quakemap/map/dialect.hpp>

#include <utility>
#include <vector>

namespace quakemap {

/// Returns the rules that build_level() starts from for a map of this game. Later releases may add
/// to them.
[[nodiscard]] inline std::vector<SurfaceRule> preset_rules(Game game) {
  detail::RuleTable table;
  detail::add_group_rules(table);
  if (game != Game::custom) detail::add_tool_rules(table);
  switch (game) {
  case Game::quake:
  case Game::hexen2:
  case Game::half_life: detail::add_quake_rules(table, game); break;
  case Game::quake2:
  case Game::daikatana: detail::add_quake2_rules(table, game); break;
  case Game::quake3:
  case Game::doom3:
  case Game::quake4: detail::add_material_rules(table, game); break;
  case Game::custom: detail::add_custom_rules(table); break;
  }
  detail::add_overriding_classes(table);
  return std::move(table.rules);
}

} // namespace quakemap
