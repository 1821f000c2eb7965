// The verdict, and what a mapper is told of a leak.

#include "scenes.hpp"
#include "sight_oracle.hpp"
#include "support/test.hpp"

#include <quakemap/level/lint_placement.hpp>

#include <fmt/format.h>

using namespace quakemap;
using namespace quakemap::test;

namespace {

SealStatus seal_of(const std::string& text, std::optional<Game> game = {},
                   LevelOptions options = {}) {
  options.seal = true;
  return level_of(text, options, game).cells().seal();
}

std::string closed_room() { return plan_text({"###", "#@#", "###"}); }

/// The room, with this brush for one wall.
std::string room_with_wall(const Coat& coat) {
  return plan_text({"###", "#@.", "###"}, box_text({256, 128, 0}, {384, 256, 128}, coat));
}

} // namespace

TEST_CASE("a level is sealed, leaks or has no one in it") {
  CHECK(level_of(closed_room()).cells().seal() == SealStatus::not_tried);
  CHECK(seal_of(closed_room()) == SealStatus::sealed);
  CHECK(seal_of(plan_text({"###", "#@.", "###"})) == SealStatus::leaking);
  CHECK(seal_of(plan_text({"###.", "#@#*", "###."})) == SealStatus::leaking);
  CHECK(summary(try_level(plan_text({"###", "#.#", "###"}), {.seal = true}).diagnostics()) ==
        "no-occupant@1");
  CHECK(seal_of(world_text()) == SealStatus::unoccupied);
  CHECK(seal_of(entity_text("light", {{"origin", "1 2 3"}})) == SealStatus::leaking);
  // Walls that meet only along an edge leave no way through.
  CHECK(seal_of(plan_text({".#.", "#@#", ".#."})) == SealStatus::sealed);
}

TEST_CASE("what seals follows the game and the rules") {
  for (const char* passable : {"#@D", "#@d", "#@~", "#@P"}) {
    CHECK(seal_of(plan_text({"###", passable, "###"})) == SealStatus::leaking);
  }
  for (const char* texture : {"sky1", "skip", "{fence"})
    CHECK(seal_of(room_with_wall({texture})) == SealStatus::sealed);
  for (const char* texture : {"clip", "hint"})
    CHECK(seal_of(room_with_wall({texture})) == SealStatus::leaking);
  CHECK(seal_of(room_with_wall({"wall", "1 0 0"}), Game::quake2) == SealStatus::sealed);
  CHECK(seal_of(room_with_wall({"wall", "2 0 0"}), Game::quake2) == SealStatus::leaking);
  CHECK(seal_of(room_with_wall({"wall", "134217728 0 0"}), Game::quake3) == SealStatus::leaking);
  CHECK(seal_of(room_with_wall({"common/caulk"}), Game::quake3) == SealStatus::sealed);
  CHECK(seal_of(room_with_wall({"sfx/jumppad"}), Game::quake3) == SealStatus::sealed);
  CHECK(seal_of(room_with_wall({"cloth"}), {}, {.rules = {{.texture = "cloth", .seals = false}}}) ==
        SealStatus::leaking);
  CHECK(seal_of(room_with_wall({"cloth"}), Game::quake3,
                {.materials = {{.texture = "cloth", .hides = false}}}) == SealStatus::leaking);
}

TEST_CASE("the flood starts from the entities that the game's compiler takes") {
  const auto with = [](Keys keys, Game game) {
    return seal_of(closed_room() + entity_text("light", keys), game);
  };
  CHECK(with({{"origin", "-99 0 0"}}, Game::quake) == SealStatus::leaking);
  CHECK(with({{"origin", "-99 0 0"}, {"_nofill", "1"}}, Game::quake) == SealStatus::sealed);
  CHECK(with({{"origin", "-99 0 0"}, {"noFlood", "1"}}, Game::doom3) == SealStatus::sealed);
  CHECK(with({{"origin", "-99 0 0"}, {"texture", "fogs/basicFog"}}, Game::doom3) ==
        SealStatus::sealed);
  CHECK(with({}, Game::custom) == SealStatus::sealed);
  // On the roof.
  CHECK(with({{"origin", "64 64 144"}}, Game::quake) == SealStatus::sealed);
  CHECK(with({{"origin", "64 64 144"}}, Game::quake3) == SealStatus::leaking);
  const std::string at_zero = world_text() + entity_text("light", {{"origin", "0 0 0"}});
  CHECK(seal_of(at_zero, Game::quake) == SealStatus::unoccupied);
  CHECK(seal_of(at_zero, Game::custom) == SealStatus::leaking);
}

TEST_CASE("a hole is always found, with a clear trail and the brushes round it") {
  Dice dice(5);
  for (int round = 0; round < 24; ++round) {
    const Vec2 low{dice.between(4, 180), dice.between(4, 180)};
    const double size = round % 2 == 0 ? 2 : 64;
    const std::string text =
        holed_room(low, low + Vec2{dice.between(0.3, size), dice.between(0.3, size)});
    INFO(text);
    const bool turned = round % 3 == 0;
    const Result<Level> level = try_level(turned ? turned_text(text, 8) : text, {.seal = true});
    REQUIRE(summary(level.diagnostics()) == "leak@76");
    CHECK(fault_in_trail(*level) == no_fault);
    const Leak leak = *level->cells().leak();
    CHECK(leak.entity == 1);
    CHECK(leak.trail.size() <= 5);
    REQUIRE(leak.brushes.size() >= 2);
    CHECK(std::ranges::max(leak.brushes) < 4);
    CHECK(level.diagnostics()[0].message.find(std::to_string(3 + 8 * leak.brushes[0])) !=
          std::string::npos);
  }
}

TEST_CASE("a leaking level is built whole, and its trail winds through a maze") {
  FloorPlan plan = maze(6, 1);
  plan[11].back() = '.';
  const Level level = level_of(plan_text(plan), {.visibility = true});
  CHECK(level.models()[0].mesh == level_of(plan_text(plan)).models()[0].mesh);
  CHECK(fault_in_trail(level) == no_fault);
  CHECK(level.cells().leak()->trail.size() > 4);
  CHECK(level.cells().leak()->trail.size() < 16);
}

TEST_CASE("a point file is in map space, whatever the level's") {
  const std::string text = world_text(box_text({0, 0, 0}, {64, 64, 16})) +
                           entity_text("light", {{"origin", "-0.5 30 20.25"}});
  const Level level = level_of(text, {.space = {.scale = 0.03125, .up = Axis::y}, .seal = true});
  CHECK(level.cells().point_file() == "-0.5000 30.0000 20.2500\n-0.5000 30.0000 80.0000\n");
  CHECK(level.cells().leak()->trail[0] == level.entities()[1].pose.origin);
  CHECK(level_of(closed_room(), {.seal = true}).cells().point_file().empty());
}

TEST_CASE("a slit that qbsp closes is closed with a warning, and a wider one leaks") {
  const Result<Level> thin = try_level(holed_room({100, 8}, {100.15, 200}), {.seal = true});
  CHECK(thin->cells().seal() == SealStatus::sealed);
  REQUIRE(thin.diagnostics().size() == 1);
  CHECK(thin.diagnostics()[0].code == Code::hairline_gap);
  CHECK(thin.diagnostics()[0].brush < 2U);
  CHECK(near(area_of(thin->models()[0].mesh), 6 * 256 * 256, 7000));
  CHECK(seal_of(holed_room({100, 8}, {100.25, 200})) == SealStatus::leaking);
}

TEST_CASE("past max_cells only sealing is refused") {
  const std::string text = plan_text(pillars(4));
  const Result<Level> level = try_level(text, {.visibility = true, .max_cells = 20});
  CHECK(summary(level.diagnostics()) == "limit-exceeded@1");
  CHECK(level.diagnostics()[0].message.find("max_cells (20)") != std::string::npos);
  CHECK(level->cells().seal() == SealStatus::refused);
  CHECK(level->cells().region_of(middle_of(1, 1)) == Region::unknown);
  CHECK(level->models()[0].mesh == level_of(text).models()[0].mesh);
  CHECK(seal_of(text, {}, {.max_cells = 100}) == SealStatus::sealed);
}

TEST_CASE("entities in solid or outside are named, and those that only a leak exposes are not") {
  const auto misplaced = [](const FloorPlan& plan, std::initializer_list<Vec3> origins) {
    std::string text = plan_text(plan);
    for (const Vec3 at : origins)
      text += entity_text("item", {{"origin", fmt::format("{} {} {}", at.x, at.y, at.z)}});
    std::string codes;
    for (const Diagnostic& found : lint_placement(level_of(text, {.seal = true}))) {
      codes += fmt::format("{}#{} ", to_string(found.code), found.entity.value());
    }
    return codes;
  };
  CHECK(misplaced({"###", "#@#", "###"}, {middle_of(0, 0), {192, 192, 0}, {-50, 0, 0}}) ==
        "entity-in-solid#2 entity-outside#4 ");
  CHECK(misplaced({"######", "#@#...", "######"}, {middle_of(3, 1), middle_of(4, 1)}).empty());
  CHECK(
      lint_placement(level_of(closed_room() + entity_text("item", {{"origin", "9 9 9"}}))).empty());
}
