#pragma once

// The presets of Quake and Hexen II, after ericw-tools, and of Half-Life, after ZHLT and SDHLT.

#include <quakemap/level/detail/preset_table.hpp>
#include <quakemap/map/dialect.hpp>

namespace quakemap::detail {

/// ZHLT's tool textures. Quake's preset has them too, since a Valve220 file does not always show
/// which game it is for. None of them could be a wall's name.
inline void add_zhlt_names(RuleTable& table) {
  table.textures({"bevel", "bevelbrush", "bevelhint", "solidhint", "contentsolid"},
                 {.drawn = false});
  table.textures({"cliphull*", "clipbevel*"}, unseen_rule(Contents::clip));
  table.textures({"noclip", "nullnoclip", "contentempty"}, unseen_rule(Contents::none));
  table.textures({"contentwater"}, unseen_rule(Contents::water));
  table.textures({"contentsky"}, {.drawn = false, .contents = Contents::solid | Contents::sky});
  table.textures({"splitface", "boundingbox"}, {.ignored = true});
}

/// Half-Life's compilers look only at how a texture's name starts.
inline void add_half_life_rules(RuleTable& table) {
  table.textures({"null*", "bevel*"}, {.drawn = false});
  table.textures({"clip*"}, unseen_rule(Contents::clip));
  table.textures({"skip*", "noclip*"}, unseen_rule(Contents::none));
  table.textures({"origin*"}, {.origin = true});
  table.textures({"hint*"}, {.ignored = true});
  // Such a brush is solid to the compiler, and only left out of the clipping hulls.
  table.textures({"noclip*", "nullnoclip*"}, {.contents = Contents::none, .seals = true});
  table.textures({"env_sky*"}, sky_rule());
  table.textures({"@*", "translucent*"}, see_through_rule(Contents::none));
  table.classes({"func_water"}, see_through_rule(Contents::water));
  table.classes({"func_ladder"}, unseen_rule(Contents::trigger));
  table.classes({"func_monsterclip"}, unseen_rule(Contents::monster_clip));
  table.classes({"info_hullshape"}, {.ignored = true});
}

inline void add_quake_rules(RuleTable& table, Game game) {
  // To the compilers a fence is a wall like any other.
  table.textures({"{*"}, {.seals = true});
  table.textures({"\\**", "!*"}, see_through_rule(Contents::water));
  table.textures({"\\*slime*", "!slime*"}, {.contents = Contents::slime});
  table.textures({"\\*lava*", "!lava*"}, {.contents = Contents::lava});
  table.textures({"\\**skip", "!*skip"}, {.drawn = false});
  table.textures({"sky*"}, sky_rule());
  table.textures({"region", "antiregion"}, {.ignored = true});
  add_zhlt_names(table);
  for (const char* name : {"trigger", "aaatrigger"}) {
    add_trigger_texture(table, name, {.drawn = true, .hides = true, .contents = Contents::solid});
    // Quake's mods use these two classes both as invisible volumes and as visible objects.
    SurfaceRule volume = unseen_rule(Contents::trigger);
    volume.texture = name;
    table.classes({"func_ladder", "func_monsterclip"}, volume);
  }
  if (game == Game::hexen2) {
    table.textures({"\\*rtex078", "\\*lowlight"}, {.transparency = Transparency::translucent});
  }
  if (game == Game::half_life) add_half_life_rules(table);
  // Volumes of Half-Life and Counter-Strike that are not called triggers.
  table.classes({"func_friction", "func_mortar_field", "func_*controls", "func_buyzone",
                 "func_bomb_target", "func_hostage_rescue", "func_escapezone",
                 "func_vip_safetyzone", "game_zone_player", "env_bubbles"},
                unseen_rule(Contents::trigger));
}

} // namespace quakemap::detail
