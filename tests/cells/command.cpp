// dump_map's --seal, --pointfile and --vis.

#include "scenes.hpp"
#include "support/test.hpp"

#include <nlohmann/json.hpp>

using namespace quakemap;
using namespace quakemap::test;

namespace {

std::string zigzag() {
  return plan_text({"#########", "#@......#", "#######.#", "#######.#", "#.......#", "#.#######",
                    "#.#######", "#..D....#", "#########"});
}

std::string leaky() { return holed_room({100, 100}, {140, 140}); }

nlohmann::json level_json(const std::string& text, std::vector<std::string> flags) {
  flags.insert(flags.begin(), {"-", "--level"});
  const Outcome outcome = run("dump_map", flags, text);
  REQUIRE(outcome.exit_code == 0);
  return nlohmann::json::parse(outcome.out);
}

} // namespace

TEST_CASE("dump_map --level tells the verdict, the trail and each viewpoint's share") {
  CHECK(!level_json(zigzag(), {}).contains("seal"));
  CHECK(level_json(world_text(), {"--seal"})["seal"]["sealed"].is_null());
  const nlohmann::json leak = level_json(leaky(), {"--seal"});
  CHECK(leak["seal"]["sealed"] == false);
  CHECK(leak["seal"]["entity"] == 1);
  CHECK(leak["seal"]["trail"][0] == nlohmann::json::array({200, 128, 24}));
  CHECK(leak["diagnostics"][0]["code"] == "leak");

  const nlohmann::json seen =
      level_json(zigzag(), {"--vis", "--from", "192,192,64", "--from", "-99,0,0"});
  CHECK(seen["seal"]["sealed"] == true);
  CHECK(seen["views"][0]["share"] < 0.8);
  CHECK(seen["views"][0]["share"] > 0.2);
  CHECK(seen["views"][1]["share"] == 1);
  CHECK(seen["views"][1]["status"] == "eye-outside");
  CHECK(level_json(zigzag(), {"--seal", "--max-cells", "2"})["diagnostics"][0]["code"] ==
        "limit-exceeded");
}

TEST_CASE("dump_map --pointfile writes a trail, and removes it once the leak is closed") {
  const TemporaryFolder folder;
  const std::string file = (folder / "room.pts").string();
  const Outcome outcome = run("dump_map", {"-", "--pointfile", file, "--strict"}, leaky());
  CHECK(outcome.exit_code == 1);
  CHECK(outcome.err.find("[leak]") != std::string::npos);
  CHECK(read_text(file).starts_with("200.0000 128.0000 24.0000\n"));
  CHECK(run("dump_map", {"-", "--pointfile", file, "--strict"}, zigzag()).exit_code == 0);
  CHECK(!std::filesystem::exists(file));
  CHECK(
      run("dump_map", {"-", "--pointfile", (folder / "no/such.pts").string()}, leaky()).exit_code ==
      2);
  CHECK(run("dump_map", {"-", "--pointfile", (folder / "room.map").string()}, leaky()).exit_code ==
        2);
  CHECK(run("dump_map", {"-", "--seal", "--stats"}, leaky()).exit_code == 2);
}

TEST_CASE("dump_map --lint names misplaced entities, and tells of a leak only with --seal") {
  const std::string text = zigzag() + entity_text("light", {{"origin", "9 9 9"}}) +
                           entity_text("light", {{"origin", "-99 9 9"}});
  const std::string found = run("dump_map", {"-", "--lint"}, text).err;
  CHECK(found.find("[entity-in-solid]") != std::string::npos);
  CHECK(found.find("[entity-outside]") != std::string::npos);
  CHECK(found.find("[leak]") == std::string::npos);
  CHECK(run("dump_map", {"-", "--lint", "--seal"}, text).err.find("[leak]") != std::string::npos);
}

TEST_CASE("with --vis an .obj holds only the first viewpoint's set") {
  const TemporaryFolder folder;
  const auto obj_from = [&](const char* eye) {
    const std::string file = (folder / "set.obj").string();
    REQUIRE(run("dump_map", {"-", "--vis", "--from", eye, "-o", file}, zigzag()).exit_code == 0);
    return read_text(file);
  };
  const std::string all = obj_from("-99,0,0");
  const std::string part = obj_from("192,192,64");
  CHECK(all.find("o func_door") != std::string::npos);
  CHECK(part.find("o func_door") == std::string::npos);
  CHECK(part.find("o worldspawn") != std::string::npos);
  CHECK(std::ranges::count(part, '/') < std::ranges::count(all, '/') * 3 / 4);
}

TEST_CASE("a picture shows a trail, and a viewpoint's set from above") {
  const TemporaryFolder folder;
  const auto picture = [&](const std::string& text, std::vector<std::string> flags) {
    const std::string file = (folder / "view.png").string();
    flags.insert(flags.end(),
                 {"-", "-o", file, "--view", "overview", "--width", "40", "--height", "30"});
    REQUIRE(run("dump_map", flags, text).exit_code == 0);
    return read_text(file);
  };
  CHECK(picture(leaky(), {"--seal"}) != picture(leaky(), {}));
  CHECK(picture(zigzag(), {"--seal"}) == picture(zigzag(), {}));
  CHECK(picture(zigzag(), {"--vis", "--from", "192,192,64"}) != picture(zigzag(), {}));
}
