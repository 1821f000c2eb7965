#include "support/fuzz.hpp"
#include "texts.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/game/lint.hpp>

std::string check_input(std::string_view bytes) {
  using namespace quakemap;
  static const Map map =
      *compiled::parse("{\n\"classname\" \"worldspawn\"\n" + test::cube_text("glass/pane") + "}",
                       {.game = Game::custom});
  const Result<RulesFile> file = parse_rules(bytes, {.surface_flag_names = {"slick"}});
  if (!file) return has_errors(file.diagnostics()) ? "" : "it failed without an error";
  if (file->locations.size() != file->rules.size()) return "a rule has no place";
  if (has_errors(lint_rules(map, *file))) return "lint gave an error";
  return compiled::build_level(map, {.rules = file->rules}) ? "" : "the rules fail a sound map";
}
