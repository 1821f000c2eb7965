#include "support/test.hpp"
#include "texts.hpp"

#include <nlohmann/json.hpp>

using namespace quakemap;
using namespace quakemap::test;

namespace {

const char* const world_start = "{\n\"classname\" \"worldspawn\"\n";

nlohmann::json level_json(std::vector<std::string> arguments, std::string_view input = {}) {
  arguments.emplace_back("--level");
  return nlohmann::json::parse(run("dump_map", arguments, input).out);
}

} // namespace

TEST_CASE("dump_map --level prints the world's model first, with its areas") {
  const nlohmann::json level = level_json(
      {"-"}, "{\n\"classname\" \"func_door\"\n" + cube_text("wood", 64) + "}\n" + world_start +
                 cube_text("stone") + cube_text("sky1", 16) + cube_text("*water", 48) + "}");
  CHECK(level.at("game") == "quake");
  CHECK(level.at("models").at(0).at("entity") == 1);
  CHECK(level["models"][0].at("hulls") == 3);
  CHECK(level["models"][0].at("area") ==
        nlohmann::json::parse(R"({"solid": 1280, "sky": 1280, "liquid": 1536})"));
  CHECK(level["models"].at(1).at("triangles") == 12);
  CHECK(level.at("entities").at(0).at("model") == 1);
  CHECK(level["entities"][0].at("origin") == nlohmann::json::array({72, 8, 8}));
  CHECK(level.at("textures").size() == 4);
  CHECK(level.at("diagnostics").empty());
  CHECK(level_json({"-"}, "PACK").at("diagnostics").at(0).at("code") == "not-a-map");
}

TEST_CASE("dump_map --rules and --entities reach --level and --lint") {
  const TemporaryFolder folder;
  const std::string rules = (folder / "my.rules").string();
  const std::string fgd = (folder / "my.fgd").string();
  write_text(
      rules,
      "{ \"texture\" \"pond\" \"contents\" \"water\" }\n{ \"texture\" \"lake\" \"tag\" \"a\" }");
  write_text(fgd, "@PointClass = relay [ next(target_destination) origin(vector) ]");
  const std::string map =
      world_start + cube_text("pond") +
      "}\n{ \"classname\" \"relay\" \"next\" \"x\" \"origin\" \"1\" \"nxt\" \"y\" }";
  CHECK(level_json({"-", "--rules", rules}, map).at("textures").at(0).at("liquid") == true);

  const nlohmann::json level =
      level_json({"-", "--lint", "--rules", rules, "--entities", fgd}, map);
  std::string codes;
  for (const auto& item : level.at("diagnostics"))
    codes += item.at("code").get<std::string>() + ' ';
  CHECK(codes == "dangling-target bad-property unknown-key unused-rule ");

  const Outcome linted = run("dump_map", {"-", "--lint", "--rules", rules}, map);
  CHECK(linted.exit_code == 0);
  CHECK(linted.out.empty());
  CHECK(linted.err.find("my.rules:2:1: warning") != std::string::npos);
  CHECK(run("dump_map", {"-", "--lint", "--strict"}, map).exit_code == 1);
  CHECK(run("dump_map", {"-", "--lint", "--entities", fgd + ".fgd"}, map).exit_code == 2);
  write_text(rules, "{ \"drwan\" \"0\" }");
  CHECK(run("dump_map", {"-", "--level", "--rules", rules}, map).exit_code == 1);
}

TEST_CASE("dump_map --stats counts the classes of that file alone") {
  const TemporaryFolder folder;
  const std::string fgd = (folder / "my.fgd").string();
  write_text(fgd, "@include \"absent.fgd\"\n@PointClass base(Far) = a []\n@SolidClass = b []");
  const Outcome outcome = run("dump_map", {fgd, "--stats", "--strict"});
  CHECK(outcome.exit_code == 0);
  CHECK(outcome.out == "{\"point\": 1, \"solid\": 1, \"base\": 0}\n");
  CHECK(run("dump_map", {fgd, "--check"}).exit_code == 1);
}

TEST_CASE("a game of one's own keeps its name and its long texture names when converted") {
  const TemporaryFolder folder;
  const std::string out = (folder / "out.map").string();
  const std::string map =
      std::string("// Game: Mine\n") + world_start + cube_text("a_very_long/texture_name") + "}";
  std::vector<std::string> arguments{"-", "--strict", "-o", out, "--to", "quake-valve220"};
  CHECK(run("dump_map", arguments, map).exit_code == 1);
  arguments.insert(arguments.end(), {"--game", "custom"});
  CHECK(run("dump_map", arguments, map).exit_code == 0);
  CHECK(read_text(out).starts_with("// Game: Mine\n"));
}

TEST_CASE("a face without a texture is no missing file") {
  const TemporaryFolder folder;
  const Outcome outcome = run("dump_map", {"-", "--lint", "--textures", folder.path().string()},
                              world_start + cube_text("__TB_empty") + cube_text("gone", 32) + "}");
  CHECK(outcome.err.find("__TB_empty") == std::string::npos);
  CHECK(outcome.err.find("'gone' is not in the texture paths") != std::string::npos);
}

TEST_CASE("with one flag the sample game has nothing to lint, and follows its rules") {
  const nlohmann::json level =
      level_json({sample("lantern/garden.map").string(), "--lint", "--game-config",
                  sample("lantern/GameConfig.cfg").string()});
  CHECK(level.at("diagnostics") == nlohmann::json::array());
  std::string looks;
  for (const auto& texture : level.at("textures")) {
    if (texture.at("transparency") != "opaque")
      looks += texture.at("name").get<std::string>() + ' ';
  }
  CHECK(looks == "liquids/pond metal/ladder glass/pane plants/ivy ");
  CHECK(level.at("models").at(0).at("area").at("liquid") == 192 * 128);
  CHECK(std::count_if(level.at("lights").begin(), level["lights"].end(),
                      [](const auto& light) { return light.at("kind") == "point"; }) == 5);
}
