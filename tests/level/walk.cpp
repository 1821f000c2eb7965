// The viewer's rules of play, through `walk --simulate`.

#include "scenes.hpp"
#include "support/test.hpp"

#include <quakemap/map/values.hpp>

using namespace quakemap;
using namespace quakemap::test;

namespace {

Outcome run_walk(const std::string& text, const std::string& seconds) {
  const TemporaryFolder folder;
  write_text(folder / "a.map", text);
  return run("walk", {(folder / "a.map").string(), "--simulate", seconds});
}

/// Where a player ends who starts over a wide floor at z = 0.
Vec3 walk_end(const std::string& entities, double seconds, std::string_view angle = "0") {
  const Outcome outcome =
      run_walk(world_text(box_text({-2000, -2000, -16}, {2000, 2000, 0})) + entities +
                   entity_text("info_player_start", {{"origin", "0 0 40"}, {"angle", angle}}),
               std::to_string(seconds));
  REQUIRE(outcome.err.empty());
  REQUIRE(outcome.exit_code == 0);
  return parse_vector(outcome.out).value();
}

std::string barrier(double height, std::string_view classname = "func_group", Keys keys = {},
                    std::string_view texture = "stone") {
  return entity_text(classname, keys, box_text({200, -500, 0}, {400, 500, height}, {texture}));
}

} // namespace

TEST_CASE("the player falls and runs at 320 units a second") {
  CHECK(near(walk_end("", 0), {0, 0, 40}, 0.01));
  CHECK(near(walk_end("", 2.004, "90"), {0, 641.28, 24}, 0.01));
}

TEST_CASE("the player takes steps of 18 units and slides along walls") {
  CHECK(near(walk_end(barrier(18), 1), {320, 0, 42}, 0.01));
  CHECK(near(walk_end(barrier(19), 1), {184, 0, 24}, 0.01));
  CHECK(near(walk_end(barrier(99), 2, "30"), {184, 320, 24}, 0.1));
  CHECK(near(walk_end(barrier(99, "func_wall", {}, "clip"), 1), {184, 0, 24}, 0.01));
  CHECK(near(walk_end(barrier(99, "trigger_once"), 1), {320, 0, 24}, 0.01));
}

TEST_CASE("doors open as the player comes near") {
  CHECK(near(walk_end(barrier(99, "func_door", {{"angle", "-1"}}), 0.7), {184, 0, 24}, 0.01));
  CHECK(walk_end(barrier(99, "func_door", {{"angle", "-1"}}), 3).x > 500);
  const std::string gate = entity_text("func_door_rotating", {{"origin", "200 100 0"}},
                                       box_text({200, -60, 0}, {204, 100, 99}));
  const Vec3 end = walk_end(gate, 3);
  CHECK(end.x > 500);
}

TEST_CASE("the sample level can be walked from its start into the hall") {
  const Outcome outcome = run("walk", {sample("courtyard.map").string(), "--simulate", "5"});
  CHECK(outcome.err.empty());
  // In the far corner, 1/128 unit from the walls and the floor.
  CHECK(outcome.out == "-175.992 719.992 72.008\n");
}

TEST_CASE("walk refuses a broken map and bad arguments") {
  const Outcome cut_off = run_walk("{\n\"classname\" \"worldspawn\"\n", "1");
  CHECK(cut_off.exit_code == 1);
  CHECK(cut_off.out.empty());
  CHECK(cut_off.err.find("[unexpected-end]") != std::string::npos);
  for (const char* seconds : {"-1", "nan", "soon", "1e99"}) {
    CHECK(run_walk(world_text(), seconds).exit_code == 2);
  }
}

TEST_CASE("a start at the feet is lifted and one in a wall is reported") {
  const auto start_at = [](std::string_view origin) {
    return run_walk(world_text(box_text({-500, -500, -200}, {500, 500, 0})) +
                        entity_text("info_player_start", {{"origin", origin}}),
                    "1");
  };
  CHECK(near(parse_vector(start_at("0 0 0").out).value(), {320, 0, 24}, 0.01));
  CHECK(start_at("0 0 0").err.empty());
  CHECK(start_at("0 0 -100").err.find("inside a solid") != std::string::npos);
}

TEST_CASE("walk heeds a rules file") {
  const auto height_with = [](std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {sample("lantern/garden.map").string(), "--game", "custom",
                                       "--simulate", "2"});
    return parse_vector(run("walk", arguments).out).value().z;
  };
  // The way leads through the pond, which without the rules is solid.
  CHECK(height_with({"--rules", sample("lantern/GameConfig.rules").string()}) < 0);
  CHECK(height_with({}) > 0);
}
