// The viewer's rules of play, through `walk --simulate`.

#include "scenes.hpp"
#include "support/test.hpp"

#include <quakemap/map/values.hpp>

using namespace quakemap;
using namespace quakemap::test;

namespace {

Outcome run_walk(const std::string& text, const std::string& seconds, bool capsule = false) {
  const TemporaryFolder folder;
  write_text(folder / "a.map", text);
  std::vector<std::string> arguments{(folder / "a.map").string(), "--simulate", seconds};
  if (capsule) arguments.emplace_back("--capsule");
  return run("walk", arguments);
}

/// Where a player ends who starts over a wide floor at z = 0.
Vec3 walk_end(const std::string& entities, double seconds, std::string_view angle = "0",
              bool capsule = false) {
  const Outcome outcome =
      run_walk(world_text(box_text({-2000, -2000, -16}, {2000, 2000, 0})) + entities +
                   entity_text("info_player_start", {{"origin", "0 0 40"}, {"angle", angle}}),
               std::to_string(seconds), capsule);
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

TEST_CASE("a capsule slips round a corner that stops a box, and takes the same steps") {
  const std::string post = entity_text("func_wall", {}, box_text({200, 12, 0}, {216, 99, 99}));
  CHECK(near(walk_end(post, 1), {184, 0, 24}, 0.01));
  CHECK(walk_end(post, 1, "0", true).x > 300);
  CHECK(near(walk_end(barrier(18), 1, "0", true), {320, 0, 42}, 0.1));
  CHECK(near(walk_end(barrier(19), 1, "0", true), {184, 0, 24}, 0.01));
}

TEST_CASE("a lift waits at the bottom and rises under the player") {
  const bool capsule = GENERATE(false, true);
  const std::string ledge =
      entity_text("func_wall", {}, box_text({400, -500, 0}, {1900, 500, 200}));
  const std::string lift = ledge + barrier(200, "func_plat");
  CHECK(near(walk_end(lift, 0.6, "0", capsule), {192, 0, capsule ? 29.86 : 32}, 0.1));
  CHECK(near(walk_end(lift, 1.4, "0", capsule), {384, 0, 144}, 3));
  CHECK(near(walk_end(lift, 3, "0", capsule).z, 224, 0.01));
  CHECK(near(walk_end(ledge, 3, "0", capsule).z, 24, 0.01));
}

TEST_CASE("a teleporter moves and turns the player, unless it waits to be fired") {
  const std::string exit =
      entity_text("info_teleport_destination",
                  {{"targetname", "far"}, {"origin", "-900 0 0"}, {"angle", "90"}});
  CHECK(near(walk_end(exit + barrier(99, "trigger_teleport", {{"target", "far"}}), 1),
             {-900, 136, 24}, 3));
  CHECK(near(
      walk_end(exit + barrier(99, "trigger_teleport", {{"target", "far"}, {"targetname", "off"}}),
               1),
      {320, 0, 24}, 0.01));
}

TEST_CASE("a push throws the player along its angle or over its target") {
  // At 1000 units a second, a rise lasts 1.25 seconds and 625 units from the trigger's top. In
  // steps of 1/120 second, each of which begins with gravity, it is 12 less.
  const std::string wind = barrier(8, "trigger_push", {{"angle", "-1"}, {"speed", "100"}});
  CHECK(near(walk_end(wind, 1.83).z, 32 + 625 - 12, 1));
  const std::string pad =
      entity_text("trigger_push", {{"target", "top"}}, box_text({200, -8, 0}, {208, 8, 8})) +
      entity_text("target_position", {{"targetname", "top"}, {"origin", "204 600 404"}});
  CHECK(near(walk_end(pad, 1.58), {186, 600, 428}, 12));
}

TEST_CASE("buttons and triggers fire their targets") {
  const auto with_door = [](const std::string& others, std::string_view wait = "-1") {
    return barrier(99, "func_door",
                   {{"angle", "-1"}, {"targetname", "gate"}, {"speed", "900"}, {"wait", wait}}) +
           others;
  };
  const auto button = [](double y, std::string_view key, std::string_view target) {
    return entity_text("func_button", {{key, target}, {"angle", "-2"}},
                       box_text({60, y - 16, -8}, {140, y + 16, 2}));
  };
  const auto passes = [](const std::string& entities) { return walk_end(entities, 2).x > 400; };
  CHECK(passes(with_door(button(0, "target", "gate"))));
  CHECK(!passes(with_door(button(300, "target", "gate"))));
  CHECK(
      passes(barrier(99, "func_wall", {{"targetname", "wall"}}) + button(0, "killtarget", "wall")));

  const auto relay = [](std::string_view classname, std::string_view delay) {
    return entity_text(
        classname,
        {{"targetname", "relay"}, {"target", "gate"}, {"target2", "relay"}, {"delay", delay}});
  };
  const std::string wire =
      entity_text("trigger_once", {{"target", "relay"}}, box_text({50, -9, 0}, {60, 9, 99}));
  CHECK(passes(with_door(wire + relay("trigger_relay", "0"))));
  CHECK(!passes(with_door(wire + relay("trigger_relay", "5"))));
  CHECK(passes(with_door(wire + button(0, "target", "relay") + relay("trigger_counter", "0"))));
  CHECK(!passes(with_door(wire + button(300, "target", "relay") + relay("trigger_counter", "0"))));
  // It is shut again before the player is there.
  CHECK(!passes(with_door(
      entity_text("trigger_once", {{"target", "gate"}}, box_text({0, -9, 0}, {9, 9, 99})), "0.1")));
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
