// Any text as a shader script, a material script and a game's configuration.

#include "support/fuzz.hpp"
#include "texts.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/game/game_config.hpp>
#include <quakemap/game/materials.hpp>

std::string check_input(std::string_view bytes) {
  using namespace quakemap;
  static const Map map = *compiled::parse(
      "{\n\"classname\" \"worldspawn\"\n" + test::cube_text("a") + "}", {.game = Game::quake3});
  // In a block of the map's own texture too, so that what is said there reaches a level.
  for (const std::string& text :
       {std::string(bytes), "textures/a {" + std::string(bytes) + "\n}"}) {
    for (const ScriptKind kind : {ScriptKind::shader, ScriptKind::mtr}) {
      const Result<Materials> all = parse_materials(text, kind);
      if (!all && !has_errors(all.diagnostics())) return "a script failed without an error";
      if (!all) continue;
      if (all->rules.size() > all->declared.size()) return "a rule has no shader";
      // Building is slow, and only a rule for the map's texture can change it.
      if (text.size() == bytes.size() || all->rules.empty() || all->rules[0].texture != "/a")
        continue;
      if (!compiled::build_level(map, {.materials = {all->rules[0]}}))
        return "a script fails a sound map";
    }
  }
  const Result<GameConfig> config = parse_game_config(bytes);
  if (static_cast<bool>(config) == has_errors(config.diagnostics())) return "an error, or a value";
  return config || config.diagnostics()[0].location.line > 0 ? "" : "an error has no place";
}
