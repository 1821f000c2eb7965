#pragma once

// The rows of preset_rules(), game by game.

#include <quakemap/level/rules.hpp>

#include <cstdint>
#include <initializer_list>
#include <vector>

namespace quakemap::detail {

class RuleTable {
public:
  using Patterns = std::initializer_list<const char*>;

  void textures(Patterns patterns, const SurfaceRule& effect) {
    for (const char* pattern : patterns) rules.emplace_back(effect).texture = pattern;
  }

  void classes(Patterns patterns, const SurfaceRule& effect) {
    for (const char* pattern : patterns) rules.emplace_back(effect).classname = pattern;
  }

  void contents_flags(std::uint32_t bits, const SurfaceRule& effect) {
    rules.emplace_back(effect).contents_flags = bits;
  }

  void surface_flags(std::uint32_t bits, const SurfaceRule& effect) {
    rules.emplace_back(effect).surface_flags = bits;
  }

  std::vector<SurfaceRule> rules;
};

inline SurfaceRule unseen_rule(Contents contents) {
  return {.drawn = false, .hides = false, .contents = contents};
}

inline SurfaceRule see_through_rule(Contents contents) {
  return {.hides = false, .contents = contents};
}

inline SurfaceRule sky_rule() {
  return {.drawn = true, .contents = Contents::solid | Contents::sky};
}

inline void add_common_rules(RuleTable& table) {
  table.classes({"func_group", "func_detail*"}, {.merged = true});
  table.classes({"func_detail_fence"}, {.hides = false});
  table.classes({"func_detail_illusionary"}, see_through_rule(Contents::none));
  table.classes({"func_illusionary*"}, {.contents = Contents::none});
  table.textures({"{*"}, {.hides = false, .transparency = Transparency::masked});
  table.textures({"skip", "null", "nodraw", "caulk"}, {.drawn = false});
  table.textures({"clip"}, unseen_rule(Contents::clip));
  table.textures({"trigger"}, unseen_rule(Contents::trigger));
  table.textures({"origin"}, {.origin = true});
  table.textures({"hint", "hintskip"}, {.ignored = true});
}

/// Half-Life's names are here too, since a Valve220 file seldom says which game it is for.
inline void add_quake_rules(RuleTable& table) {
  table.textures({"\\**", "!*"}, see_through_rule(Contents::water));
  table.textures({"\\*slime*", "!slime*"}, {.contents = Contents::slime});
  table.textures({"\\*lava*", "!lava*"}, {.contents = Contents::lava});
  table.textures({"\\**skip", "bevel"}, {.drawn = false});
  table.textures({"sky*"}, sky_rule());
  table.textures({"aaatrigger"}, unseen_rule(Contents::trigger));
  table.textures({"noclip"}, unseen_rule(Contents::none));
}

inline void add_half_life_rules(RuleTable& table) {
  table.textures({"@*", "translucent*"}, see_through_rule(Contents::none));
  table.classes({"func_water"}, see_through_rule(Contents::water));
  table.classes({"func_ladder"}, unseen_rule(Contents::trigger));
  table.classes({"func_monsterclip"}, unseen_rule(Contents::monster_clip));
}

inline void add_quake2_rules(RuleTable& table) {
  constexpr std::uint32_t solid = 0x1;
  constexpr std::uint32_t window = 0x2;
  constexpr std::uint32_t lava = 0x8;
  constexpr std::uint32_t slime = 0x10;
  constexpr std::uint32_t water = 0x20;
  constexpr std::uint32_t mist = 0x40;
  constexpr std::uint32_t area_portal = 0x8000;
  constexpr std::uint32_t player_clip = 0x10000;
  constexpr std::uint32_t monster_clip = 0x20000;
  constexpr std::uint32_t origin = 0x1000000;
  constexpr std::uint32_t see_through = 0x10000000;
  table.textures({"sky", "sky1"}, sky_rule());
  // Clip is invisible only where it is nothing else.
  table.contents_flags(player_clip | monster_clip, unseen_rule(Contents::none));
  table.contents_flags(window | lava | slime | water | mist, {.drawn = true, .hides = false});
  table.contents_flags(mist, {.contents = Contents::none});
  table.contents_flags(water, {.contents = Contents::water});
  table.contents_flags(slime, {.contents = Contents::slime});
  table.contents_flags(lava, {.contents = Contents::lava});
  table.contents_flags(solid | window, {.contents = Contents::solid});
  table.contents_flags(player_clip, {.more_contents = Contents::player_clip});
  table.contents_flags(monster_clip, {.more_contents = Contents::monster_clip});
  table.contents_flags(see_through, {.hides = false});
  table.contents_flags(origin, {.origin = true});
  table.contents_flags(area_portal, {.ignored = true});

  constexpr std::uint32_t sky = 0x4;
  constexpr std::uint32_t trans33_or_66 = 0x30;
  constexpr std::uint32_t nodraw = 0x80;
  constexpr std::uint32_t hint = 0x100;
  constexpr std::uint32_t skip = 0x200;
  table.surface_flags(trans33_or_66, {.hides = false, .transparency = Transparency::translucent});
  table.surface_flags(nodraw, {.drawn = false});
  table.surface_flags(sky, sky_rule());
  table.surface_flags(skip, unseen_rule(Contents::none));
  table.surface_flags(hint, {.ignored = true});
}

/// Shaders and materials decide in these games, and a map has only their names.
inline void add_material_rules(RuleTable& table) {
  table.textures({"sfx/*"}, {.hides = false});
  table.textures({"*glass*"}, {.hides = false, .transparency = Transparency::translucent});
  table.textures({"*grate*", "*fence*"}, {.hides = false, .transparency = Transparency::masked});
  table.textures({"decals/*"}, see_through_rule(Contents::none));
  table.textures({"skies/*", "common/*sky*"}, sky_rule());
  table.textures({"common/*caulk*"}, {.drawn = false});
  table.textures({"liquids/*", "common/*water*"}, see_through_rule(Contents::water));
  table.textures({"liquids/*slime*", "common/*slime*"}, see_through_rule(Contents::slime));
  table.textures({"liquids/*lava*", "common/*lava*"}, see_through_rule(Contents::lava));
  table.textures({"common/nodraw*", "common/skip", "sfx/*fog*"}, unseen_rule(Contents::none));
  table.textures({"common/*clip*", "common/ladder*", "common/climb"}, unseen_rule(Contents::clip));
  table.textures({"common/player*clip*"}, {.contents = Contents::player_clip});
  table.textures({"common/monster*clip*", "common/botclip"}, {.contents = Contents::monster_clip});
  table.textures({"common/nodrawsolid", "common/invisible", "common/slick", "common/cushion",
                  "common/weapclip", "common/collision*"},
                 unseen_rule(Contents::solid));
  table.textures({"common/trig*"}, unseen_rule(Contents::trigger));
  table.textures({"common/*hint*", "common/areaportal", "common/clusterportal", "common/antiportal",
                  "common/donotenter", "common/nodrop", "common/lightgrid", "editor/visportal"},
                 {.ignored = true});
}

} // namespace quakemap::detail
