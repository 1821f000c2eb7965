#pragma once

// The presets of the games in which material scripts define surfaces, while a map has only their
// names. The tool textures are those of the stock scripts of Quake III, OpenArena, Xonotic,
// Tremulous, Enemy Territory, Jedi Academy, Doom 3 and Quake 4. The rest are guesses from how
// mappers name things.

#include <quakemap/level/detail/preset_quake2.hpp>
#include <quakemap/level/detail/preset_table.hpp>
#include <quakemap/map/dialect.hpp>

#include <string>

namespace quakemap::detail {

inline void add_material_guesses(RuleTable& table) {
  // Some are flames, but some are jump pads, which may be the only floor and so must seal.
  table.textures({"sfx/*"}, {.hides = false, .seals = true});
  table.textures({"*glass*"}, {.hides = false, .transparency = Transparency::translucent});
  table.textures({"*grate*", "*fence*"}, {.hides = false, .transparency = Transparency::masked});
  table.textures({"decals/*"}, see_through_rule(Contents::none));
  table.textures({"skies/*", "skies_*/*", "sky/*", "*_sky/*"}, sky_rule());
  table.textures({"liquid/*", "liquids/*", "liquids_*/*"}, see_through_rule(Contents::water));
  table.textures({"liquid/*slime*", "liquids/*slime*", "liquids_*/*slime*", "liquids_slime/*"},
                 {.contents = Contents::slime});
  table.textures({"liquid/*lava*", "liquids/*lava*", "liquids_*/*lava*", "liquids_lava/*"},
                 {.contents = Contents::lava});
  table.textures({"sfx/*fog*", "fogs/*", "*_fogs/*"}, unseen_rule(Contents::none));
}

/// The tools of one folder. Later rows are the exceptions to earlier ones.
inline void add_material_tools(RuleTable& table, const std::string& folder, Game game) {
  const auto tools = [&](RuleTable::Patterns names, const SurfaceRule& effect) {
    for (const char* name : names) table.rules.emplace_back(effect).texture = folder + name;
  };
  tools({"*sky*"}, sky_rule());
  tools({"nodraw*", "skip", "shadow*", "fog_*"}, unseen_rule(Contents::none));
  tools({"*caulk*", "*terrain*"}, {.drawn = false});
  tools({"*water*"}, see_through_rule(Contents::water));
  tools({"*slime*", "*slag*", "*acid*"}, see_through_rule(Contents::slime));
  tools({"*lava*"}, see_through_rule(Contents::lava));
  tools({"*nodraw*"}, {.drawn = false});
  tools({"*clip*", "ladder*", "climb"}, unseen_rule(Contents::clip));
  tools({"player*clip*", "clip_player*", "blockplayer"}, unseen_rule(Contents::player_clip));
  tools({"monster*clip*", "clip*monster*", "botclip", "blocknpc"},
        unseen_rule(Contents::monster_clip));
  // What stops only shots, vehicles, props or feet has no bit in Contents.
  tools({"*shot*clip", "clipshot", "moveable_clip", "clip_moveables", "ik_clip", "clip_ik",
         "vehicle_clip", "fly_clip"},
        unseen_rule(Contents::none));
  tools({"nodrawsolid", "nodraw_solid", "invisible", "slick*", "cushion*", "noimpact", "weap*clip*",
         "clipweap*", "full*clip", "clip*full", "missileclip", "clipmissile", "physics_clip",
         "conveyor", "*collision*"},
        unseen_rule(Contents::solid));
  tools({"*hint*", "areaportal", "cluster*portal", "antiportal", "do*not*enter", "*nodrop",
         "lightgrid", "alpha_*", "ai_no*", "visportal*", "aas*", "weatherzone", "inside",
         "outside"},
        {.ignored = true});
  if (game == Game::quake3) {
    // In q3map2 everything seals unless it is `trans`.
    tools({"nodrawnonsolid", "caulk_nonsolid"},
          {.drawn = false, .hides = false, .contents = Contents::none, .seals = true});
  }
}

inline void add_material_rules(RuleTable& table, Game game) {
  add_material_guesses(table);
  add_material_tools(table, "common/", game);
  table.textures({"editor/visportal*", "editor/aas*", "editor/notacticalfeatures"},
                 {.ignored = true});
  if (game == Game::quake3) {
    add_material_tools(table, "system/", game);
    table.textures({"editor/discard"}, {.drawn = false});
    table.textures({"editor/fullclip"}, unseen_rule(Contents::solid));
    table.textures({"editor/playerclip", "editor/ladder"}, unseen_rule(Contents::player_clip));
    add_trigger_texture(table, "trigger", {.hides = true, .contents = Contents::solid});
    table.textures({"system/trigger"}, unseen_rule(Contents::trigger));
    table.contents_flags(detail_contents_flag, {.seals = false});
  } else {
    add_trigger_texture(table, "common/trig*", {.contents = Contents::solid | Contents::trigger});
    table.classes({"func_aas_*", "func_portal"}, {.ignored = true});
    table.classes({"func_clipmodel"}, {.drawn = false});
  }
}

} // namespace quakemap::detail
