// TrenchBroom's GameConfig.cfg.

#include "support/test.hpp"
#include "texts.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/game/game_config.hpp>

#include <nlohmann/json.hpp>

using namespace quakemap;
using namespace quakemap::test;

namespace {

constexpr std::string_view own_config = R"(// A comment.
{
  "version": 9, name: 'Moss & "Stone"',
  "fileformats": [{"format": "Valve"}, /* {"format": "Standard"}, */],
  "filesystem": {"searchpath": "data", "packageformat": {"extensions": ["ZIP"], "format": "zip"}},
  "materials": {"root": "art", "palette": "gfx\\colors.lmp", "shaderSearchPath": "looks"},
  "entities": {
    "definitions": ["one.fgd", "two.fgd"],
    "scale": {{ scale == undefined -> 32, [size, 2 * (size + -1)][0] }},
    "more": [modelscale, 1 + 2, "a" + 'b', -0.5, null]
  },
  "tags": {"brushface": [{"name": "Liquid", "attribs": ["transparent"], "match": "material",
                          "pattern": "\**"}]},
  "faceattribs": {"surfaceflags": [{"unused": true}, {"name": "slick"}], "contentflags": []}
}
)";

struct GameFolder : TemporaryFolder {
  void add(std::string_view name, std::string_view text) const {
    std::filesystem::create_directories((*this / name).parent_path());
    write_text(*this / name, text);
  }
};

Map world_with(std::string_view keys) {
  return must(compiled::parse("{\n\"classname\" \"worldspawn\"\n" + std::string(keys) + "\n}"));
}

} // namespace

TEST_CASE("a configuration gives its fields however it is saved") {
  for (const std::string& form : saved_forms_of(own_config)) {
    const GameConfig config = must(parse_game_config(form));
    CHECK(config.version == 9);
    CHECK(config.name == "Moss & \"Stone\"");
    CHECK(config.game == Game::custom);
    CHECK(config.formats == std::vector<std::string>{"Valve"});
    CHECK(config.search_path == "data");
    CHECK(config.archive_extensions == std::vector<std::string>{".zip"});
    CHECK(config.texture_root == "art");
    CHECK(config.palette == "gfx\\colors.lmp");
    CHECK(config.shader_folder == "looks");
    CHECK(config.definitions.size() == 2);
    CHECK(config.surface_flags == std::vector<std::string>{"", "slick"});
    CHECK(config.face_tags.at(0).patterns == std::vector<std::string>{"\\**"});
    CHECK(config.face_tags.at(0).transparent);
  }
}

TEST_CASE("an older configuration is read too") {
  const GameConfig config = must(parse_game_config(R"({version: 4, name: "Quake 3", textures: {
      package: {type: "directory", root: "tex"}, format: {format: "q3shader"}}})"));
  CHECK(config.game == Game::quake3);
  CHECK(config.texture_root == "tex");
  CHECK(config.shader_folder == "scripts");
}

TEST_CASE("a damaged configuration gets an error at its line") {
  for (const auto& [text, expected] : std::initializer_list<std::pair<std::string, const char*>>{
           {"{name: 'a'\n\"version\": 9}", "unexpected-token@2"},
           {"{version: 9\nname: 'a'}", "unexpected-token@2"},
           {"{name: 'a',\nb: [1, 2}", "unexpected-token@2"},
           {"{name:\n'a}\n", "unclosed-string@2"},
           {"{name: 'a',\n", "unexpected-end@2"},
           {"{name: 'a'}\n}", "unexpected-token@2"},
           {"{name: 'a',\nfilesystem: {searchpath: 5}}", "bad-config@2"},
           {"{}", "bad-config@1"},
           {std::string(100, '['), "limit-exceeded@1"}}) {
    INFO(text);
    const Result<GameConfig> config = parse_game_config(text);
    CHECK_FALSE(config);
    CHECK(summary(config.diagnostics()) == expected);
  }
}

TEST_CASE("the game's folder is found beside the configuration or above the map") {
  const GameFolder all;
  const std::string home = GENERATE("game/", "editor/games/moss/");
  all.add(home + "GameConfig.cfg", own_config);
  all.add(home + "One.fgd", "");
  all.add(home + "two.fgd", "");
  all.add(home + "GameConfig.rules", "");
  all.add("game/data/art/a", "base");
  all.add("game/data/maps/a.map", "");
  all.add("game/first/art/a", "first");
  all.add("game/second/art/a", "second");
  all.add("game/wads/kit.wad", "WAD2");
  all.add("outside/art/a", "outside");
  all.add("outside/own.fgd", "");
  const GameConfig config = must(load_game_config(all / (home + "GameConfig.cfg")));
  const auto find = [&](std::string_view keys) {
    return find_game_paths(config, world_with(keys), all / "game/data/maps");
  };
  const auto first_file = [&](std::string_view keys) {
    return must(must(open_files(find(keys)->files)).read("art/a"));
  };
  CHECK(summary(find("").diagnostics()).empty());
  CHECK(find("")->rules.filename() == "GameConfig.rules");
  CHECK(std::filesystem::equivalent(find("")->definitions, all / (home + "One.fgd")));
  CHECK(find(R"("_tb_def" "builtin:two.fgd")")->definitions.filename() == "two.fgd");
  CHECK(summary(find(R"("_tb_def" "external:../outside/own.fgd")").diagnostics()) ==
        "bad-config@0");
  CHECK(must(open_files(find(R"("wad" "wads\Kit.wad")")->files)).contains("kit.wad"));
  CHECK(first_file("") == "base");
  CHECK(first_file(R"("_tb_mod" "first;second")") == "second");
  CHECK(first_file(R"("_tb_mod" "../outside")") == "base");
}

TEST_CASE("dump_map --game-config alone finds scripts, rules, classes and flag names") {
  const GameFolder game;
  game.add("GameConfig.cfg", own_config);
  game.add("one.fgd", "@SolidClass = worldspawn []");
  game.add("GameConfig.rules", R"({ "surface_flags" "slick" "drawn" "0" })");
  game.add("data/looks/a.shader", "textures/pond { surfaceparm water }");
  std::string ice = cube_text("ice", 64);
  for (std::size_t at = 0; (at = ice.find(" 1 1\n", at)) != std::string::npos;) {
    ice.insert(at += 4, " 0 2 0");
  }
  game.add("data/a.map", "{\n\"classname\" \"worldspawn\"\n" + cube_text("pond") + ice +
                             "}\n{\n\"classname\" \"stranger\"\n}\n");
  const Outcome outcome = run("dump_map", {(game / "data/a.map").string(), "--level", "--lint",
                                           "--game-config", (game / "GameConfig.cfg").string()});
  const auto level = nlohmann::json::parse(outcome.out);
  CHECK(level.at("game") == "custom");
  CHECK(level.at("textures").size() == 1);
  CHECK(level["textures"].at(0).at("liquid") == true);
  CHECK(outcome.err.find("[unknown-class]") != std::string::npos);
}
