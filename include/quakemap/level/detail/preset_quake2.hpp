#pragma once

// The presets of Quake II, after ericw-tools, and of Daikatana, after TrenchBroom's game file.

#include <quakemap/level/detail/preset_table.hpp>
#include <quakemap/map/dialect.hpp>

#include <cstdint>

namespace quakemap::detail {

/// Quake III's maps have this bit too.
inline constexpr std::uint32_t detail_contents_flag = 0x8000000;

inline void add_quake2_contents(RuleTable& table, bool is_daikatana) {
  const auto in_daikatana = [is_daikatana](std::uint32_t bits) { return is_daikatana ? bits : 0; };
  constexpr std::uint32_t solid = 0x1;
  constexpr std::uint32_t window = 0x2;
  constexpr std::uint32_t aux = 0x4;
  constexpr std::uint32_t lava = 0x8;
  constexpr std::uint32_t slime = 0x10;
  constexpr std::uint32_t water = 0x20;
  constexpr std::uint32_t mist = 0x40;
  constexpr std::uint32_t area_portal = 0x8000;
  constexpr std::uint32_t player_clip = 0x10000;
  constexpr std::uint32_t origin = 0x1000000;
  constexpr std::uint32_t see_through = 0x10000000;
  const std::uint32_t clear = in_daikatana(0x80);
  const std::uint32_t not_solid = in_daikatana(0x100);
  const std::uint32_t fog = in_daikatana(0x400);
  const std::uint32_t nitro = in_daikatana(0x800);
  const std::uint32_t monster_clip = 0x20000 | in_daikatana(0x40000000);
  const std::uint32_t projectile_clip = is_daikatana ? 0 : 0x4000;

  // A clip brush is invisible only if it has no other contents.
  table.contents_flags(player_clip | monster_clip | projectile_clip | fog,
                       unseen_rule(Contents::none));
  table.contents_flags(window | aux | lava | slime | water | mist | clear | not_solid | nitro,
                       {.drawn = true, .hides = false});
  table.contents_flags(aux, {.contents = Contents::none});
  table.contents_flags(mist, {.contents = Contents::none, .two_sided = true});
  const auto add_liquids = [&] {
    table.contents_flags(water, {.contents = Contents::water});
    table.contents_flags(slime | nitro, {.contents = Contents::slime});
    table.contents_flags(lava, {.contents = Contents::lava});
  };
  if (!is_daikatana) add_liquids();
  table.contents_flags(solid | window, {.contents = Contents::solid});
  if (is_daikatana) {
    // `notsolid` overrides `solid`, but must not remove a liquid's contents.
    table.contents_flags(not_solid, {.contents = Contents::none});
    add_liquids();
  }
  table.contents_flags(player_clip, {.more_contents = Contents::player_clip});
  table.contents_flags(monster_clip, {.more_contents = Contents::monster_clip});
  table.contents_flags(see_through, {.hides = false});
  table.contents_flags(detail_contents_flag, {.seals = false});
  table.contents_flags(origin, {.origin = true});
  table.contents_flags(area_portal, {.ignored = true});
}

inline void add_quake2_rules(RuleTable& table, Game game) {
  const bool is_daikatana = game == Game::daikatana;
  table.textures({"sky", "sky1"}, sky_rule());
  table.textures({"region", "antiregion"}, {.ignored = true});
  add_trigger_texture(table, "trigger", {.hides = true, .contents = Contents::solid});
  add_quake2_contents(table, is_daikatana);

  constexpr std::uint32_t sky = 0x4;
  constexpr std::uint32_t nodraw = 0x80;
  constexpr std::uint32_t hint = 0x100;
  constexpr std::uint32_t skip = 0x200;
  // Daikatana's are `midtexture` and `alphachan`. It uses Quake II's alpha test bit for sand.
  const std::uint32_t masked = is_daikatana ? 0x80000 : 0x2000000;
  const std::uint32_t blended = is_daikatana ? 0x40030 : 0x30;
  table.surface_flags(masked, {.hides = false, .transparency = Transparency::masked});
  table.surface_flags(blended, {.hides = false, .transparency = Transparency::translucent});
  table.surface_flags(nodraw, {.drawn = false});
  table.surface_flags(sky, sky_rule());
  table.surface_flags(skip, unseen_rule(Contents::none));
  table.surface_flags(hint, {.ignored = true});
}

} // namespace quakemap::detail
