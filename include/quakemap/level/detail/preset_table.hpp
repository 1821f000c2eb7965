#pragma once

// The rows of preset_rules() that games share, and the means to write the others.

#include <quakemap/level/rules.hpp>

#include <cstdint>
#include <initializer_list>
#include <vector>

namespace quakemap::detail {

class RuleTable {
public:
  using Patterns = std::initializer_list<const char*>;

  void textures(Patterns patterns, const SurfaceRule& effect) {
    for (const char* pattern : patterns) rules.emplace_back(effect).texture = std::string(pattern);
  }

  void classes(Patterns patterns, const SurfaceRule& effect) {
    for (const char* pattern : patterns)
      rules.emplace_back(effect).classname = std::string(pattern);
  }

  void key(const char* key, const char* value, const SurfaceRule& effect) {
    rules.emplace_back(effect).keys = {{key, value}};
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

/// No compiler makes a trigger from a texture: in the world and in doors, walls and the like the
/// texture is treated as `as_wall`. An unknown class is most likely a mod's own kind of trigger.
inline void add_trigger_texture(RuleTable& table, const char* pattern, SurfaceRule as_wall) {
  table.textures({pattern}, unseen_rule(Contents::trigger));
  as_wall.texture = pattern;
  table.classes({"worldspawn", "func_*"}, as_wall);
  as_wall.contents = Contents::none;
  table.classes({"func_*illusionary*"}, as_wall);
}

/// ericw-tools' classes, which every game's mappers use. Textures outweigh these rows.
inline void add_group_rules(RuleTable& table) {
  table.classes({"func_group", "func_detail*"}, {.merged = true});
  table.classes({"func_detail_fence"}, {.hides = false});
  table.classes({"func_detail_illusionary"}, see_through_rule(Contents::none));
  table.key("_mirrorinside", "*", {.two_sided = true});
  table.key("_mirrorinside", "0", {.two_sided = false});
}

/// The tool textures that mean the same in all of id's games and their descendants.
inline void add_tool_rules(RuleTable& table) {
  table.classes({"func_illusionary*"}, {.contents = Contents::none});
  table.classes({"func_illusionary_visblocker"},
                {.hides = false, .merged = true, .two_sided = true});
  table.classes({"func_areaportal*"}, {.ignored = true});
  table.key("_omitbrushes", "1", {.ignored = true});
  table.key("zhlt_noclip", "1", {.contents = Contents::none, .seals = true});
  table.key("zhlt_invisible", "1", {.drawn = false});
  table.textures({"{*"}, {.hides = false, .transparency = Transparency::masked});
  table.textures({"skip", "null", "nodraw", "caulk"}, {.drawn = false});
  table.textures({"clip"}, unseen_rule(Contents::clip));
  table.textures({"origin"}, {.origin = true});
  table.textures({"hint", "hintskip"}, {.ignored = true});
}

inline void add_custom_rules(RuleTable& table) {
  table.textures({"origin"}, {.origin = true});
  table.classes({"*"}, {.light = false});
  table.classes({"light", "light_point", "light_spot", "light_environment"}, {.light = true});
}

/// The entity classes that override whatever textures their brushes have.
inline void add_overriding_classes(RuleTable& table) {
  table.classes({"func_detail*", "func_illusionary_visblocker"}, {.seals = false});
  table.classes({"trigger_*"}, unseen_rule(Contents::trigger));
}

} // namespace quakemap::detail
