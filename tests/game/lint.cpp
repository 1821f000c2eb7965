#include "support/test.hpp"
#include "texts.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/game/lint.hpp>

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// "line:column message" for each warning about one entity.
std::string lint_of(const std::string& entity, std::string_view classes, std::string_view name) {
  std::string text;
  for (const Diagnostic& item : lint_entities(must(compiled::parse("{\n" + entity + "\n}")),
                                              must(parse_entity_classes(classes, name)))) {
    text += std::to_string(item.location.line) + ':' + std::to_string(item.location.column) + ' ' +
            item.message;
  }
  return text;
}

} // namespace

TEST_CASE("lint finds unknown classes and keys, and values of the wrong type") {
  const auto lint = [](const std::string& keys, const std::string& classname = "lamp") {
    return lint_of("\"classname\" \"" + classname + "\"\n" + keys, R"(@PointClass = lamp [
      speed(float) count(integer) lit(boolean) _color(color1) _glow2(float)
      mode(choices) = [ "steady" : "Steady" "flicker" : "Flicker" ]
      wait(choices) : : 4 = [ -1 : "Never" 0 : "At once" ] ])",
                   "a.fgd");
  };
  CHECK(lint(R"("speed" "1e3" "count" "3" "lit" "true" "_color" "1 0 0" "mode" "steady" "wait" "2.5"
                "origin" "0 0 0" "_tb_group" "1" "_phong" "1" "_glow3" "1" "count" "")") ==
        no_fault);
  CHECK(lint("", "func_detail") == no_fault);
  CHECK(lint("", "lmap") == "2:14 the game has no class 'lmap'; did you mean 'lamp'?");
  CHECK(lint("", "dragon") == "2:14 the game has no class 'dragon'");
  CHECK(lint(cube_text("a")) == "2:14 'lamp' is a point class, but this has brushes");
  CHECK(lint(R"("Speed" "1")") == "3:2 'lamp' has no key 'Speed'; did you mean 'speed'?");
  CHECK(lint(R"("_colour" "1")") == "3:2 'lamp' has no key '_colour'; did you mean '_color'?");
  CHECK(lint(R"("volume" "1")") == "3:2 'lamp' has no key 'volume'");
  CHECK(lint(R"("speed" "1,5")") == "3:10 the speed '1,5' is not a number");
  CHECK(lint(R"("count" "1.5")") == "3:10 the count '1.5' is not a whole number");
  CHECK(lint(R"("wait" "soon")") == "3:9 the wait 'soon' is not a number");
  CHECK(lint(R"("mode" "flickr")") ==
        "3:9 the mode 'flickr' is not one of 'steady', 'flicker'; did you mean 'flicker'?");
}

TEST_CASE("lint names the form that a value lacks") {
  const auto lint = [](const std::string& keys) {
    return lint_of("\"classname\" \"lamp\"\n" + keys, R"(@PointClass = lamp [
      lit(boolean) tint(color255) _light(color255) way(vector) spawnflags(flags) = [ 1 : "A" : 0 ]
      n(choices) = [ 1 : "" 2 : "" 3 : "" 4 : "" 5 : "" 6 : "" 7 : "" 8 : "" 9 : "" ] ])",
                   "a.fgd");
  };
  CHECK(lint(R"("_light" "200" "way" "0 0 1" "n" "9" "tint" " ")") == no_fault);
  CHECK(lint(R"("lit" "dim")") == "3:8 the lit 'dim' is not 0, 1, true or false");
  CHECK(lint(R"("tint" "200")") == "3:9 the tint '200' is not a colour");
  CHECK(lint(R"("_light" "red")") == "3:11 the _light 'red' is not a colour");
  CHECK(lint(R"("way" "up")") == "3:8 the way 'up' is not three numbers");
  CHECK(lint(R"("spawnflags" "a")") == "3:15 the spawnflags 'a' is not a sum of flags");
  CHECK(lint(R"("n" "10")").ends_with("'7', '8' and others"));
  CHECK(lint_of(R"("classname" "door" "model" "*1")", "@SolidClass = door [ model(string) ]",
                "a.fgd") == no_fault);
}

TEST_CASE("against a .def, only a key that looks like a slip is unknown") {
  const auto lint = [](const std::string& keys) {
    return lint_of("\"classname\" \"lamp\"\n" + keys,
                   "/*QUAKED lamp (1 1 0) (0 0 0) (8 8 8)\n\"speed\" of its flicker\n*/", "a.def");
  };
  CHECK(lint(R"("volume" "1" "target" "a" "target2" "b")") == no_fault);
  CHECK(lint(R"("sped" "1")") == "3:2 'lamp' has no key 'sped'; did you mean 'speed'?");
}

TEST_CASE("lint names the rules that match nothing") {
  const Map map = must(compiled::parse("{\n\"classname\" \"worldspawn\"\n" +
                                       cube_text("glass/a/b") + "}\n{ \"classname\" \"lamp\" }"));
  const RulesFile file = must(parse_rules(R"({ "texture" "glass/**" "hides" "0" }
{ "texture" "glass/*" "hides" "0" }
{ "classname" "lamp" "light" "1" }
{ "classname" "lamp" "texture" "b" "drawn" "0" })"));
  CHECK(summary(lint_rules(map, file)) == "unused-rule@2 unused-rule@4");
}

TEST_CASE("an unknown game's map is pointed to Game::custom") {
  const auto lint = [](const std::string& name, std::optional<Game> game) {
    const std::string text = "\n// Game: " + name + "\n{ \"classname\" \"worldspawn\" }";
    return summary(lint_game(must(compiled::parse(text, {.game = game}))));
  };
  CHECK(lint("MyFPS", {}) == "unknown-game@2");
  CHECK(lint("MyFPS", Game::custom) == no_fault);
  CHECK(lint("Quake 2", {}) == no_fault);
}
