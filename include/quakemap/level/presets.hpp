#pragma once

// The surface rules that each game's compilers and stock materials follow.

#include <quakemap/level/detail/preset_table.hpp>
#include <quakemap/level/rules.hpp>
#include <quakemap/map/dialect.hpp>

#include <utility>
#include <vector>

namespace quakemap {

/// The rules that build_level() starts from for a map of this game. Later releases may add to them.
[[nodiscard]] inline std::vector<SurfaceRule> preset_rules(Game game) {
  detail::RuleTable table;
  detail::add_common_rules(table);
  if (game == Game::quake2 || game == Game::daikatana) {
    detail::add_quake2_rules(table);
  } else if (game == Game::quake3 || game == Game::doom3 || game == Game::quake4) {
    detail::add_material_rules(table);
  } else {
    detail::add_quake_rules(table);
    if (game == Game::half_life) detail::add_half_life_rules(table);
  }
  // These classes outweigh whatever their brushes are covered in.
  table.classes({"trigger_*"}, detail::unseen_rule(Contents::trigger));
  table.classes({"func_areaportal*"}, {.ignored = true});
  return std::move(table.rules);
}

} // namespace quakemap
