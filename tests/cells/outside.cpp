// What a sealed level keeps.

#include "scenes.hpp"
#include "sight_oracle.hpp"
#include "support/test.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/core/threads.hpp>

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// In tiles' sides.
double sealed_area(const std::string& text, LevelOptions options = {}) {
  options.seal = true;
  return area_of(level_of(text, options).models()[0].mesh) / (tile * tile);
}

} // namespace

TEST_CASE("a sealed room keeps just its inside, closed, and all its hulls") {
  const std::string text = plan_text({"####", "#@.#", "####"});
  const Level level = level_of(text, {.seal = true});
  CHECK(fault_in(level) == no_fault);
  CHECK(area_of(level.models()[0].mesh) == 10 * tile * tile);
  CHECK(volume_of(level.models()[0].mesh) == -2 * tile * tile * tile);
  CHECK(level.models()[0].collider.hulls().size() == 12);
  CHECK(sealed_area(text, {.keep_hidden = true}) <
        area_of(level_of(text, {.keep_hidden = true}).models()[0].mesh) / (tile * tile) / 2);
  CHECK(level_of(text, {.meshes = false, .visibility = true}).cells().seal() == SealStatus::sealed);
}

TEST_CASE("a pocket goes, unless an entity is in it or a window shows it") {
  CHECK(sealed_area(plan_text({"#####", "#@#.#", "#####"})) == 6);
  CHECK(sealed_area(plan_text({"#####", "#@#*#", "#####"})) == 12);
  CHECK(sealed_area(plan_text({"#####", "#@W.#", "#####"})) == 16);
  CHECK(sealed_area(plan_text({"####", "#@W.", "####"})) == 11);
}

TEST_CASE("detail, water and patches outside go too, and brush entities stay") {
  const std::string patches = patch_text({160, 160, 30}, "in") + patch_text({0, 0, 300}, "out");
  const std::string text = plan_text({"###...", "#@#d~D", "###..."}, patches);
  CHECK(sealed_area(text) == 6.25);
  CHECK(area_of(level_of(text, {.seal = true}).models()[1].mesh) == 6 * tile * tile);
}

TEST_CASE("a point is inside, outside or in solid, in any space") {
  const Space space{
      .scale = 0.25, .up = Axis::y, .forward = Axis::z, .handedness = Handedness::left};
  const Cells cells =
      level_of(plan_text({"#######", "#@d~#.#", "#######"}), {.space = space, .seal = true})
          .cells();
  std::string regions;
  for (int column = -1; column < 7; ++column) {
    regions += "?ios"[static_cast<std::size_t>(cells.region_of(space.point(middle_of(column, 1))))];
  }
  CHECK(regions == "osiiisos");
  CHECK(cells.region_of({std::nan(""), 0, 0}) == Region::unknown);
}

TEST_CASE("rays meet the same in a sealed maze, also turned and rounded") {
  const std::string plain = plan_text(maze(3, 2));
  for (const std::string& text : {plain, turned_text(plain, 6), turned_text(plain, 3)}) {
    const Level sealed = level_of(text, {.seal = true});
    REQUIRE(sealed.cells().seal() == SealStatus::sealed);
    CHECK(fault_in_removal(level_of(text), sealed, 30) == no_fault);
    CHECK(area_of(sealed.models()[0].mesh) < 0.6 * area_of(level_of(text).models()[0].mesh));
  }
}

TEST_CASE("the ray oracle notices a missing room") {
  const std::string text = plan_text({"#####", "#@..#", "#####"});
  const Level hollowed =
      level_of(text, {.rules = {{.texture = "ceiling", .drawn = false}}, .seal = true});
  CHECK(fault_in_removal(level_of(text), hollowed, 5) != no_fault);
}

TEST_CASE("rebuilds and threads give the bytes of a fresh build", "[threads]") {
  const LevelOptions serial{.lightmap_uvs = true, .visibility = true};
  LevelOptions threaded = serial;
  threaded.parallel_for = standard_threads(3);
  FloorPlan plan = maze(3, 3);
  Level level = level_of(plan_text(plan), threaded);
  Dice dice(4);
  int sealed = 0;
  for (int edit = 0; edit < 12; ++edit) {
    // Every fourth edit opens the outer wall, and the next closes it.
    plan[1][0] = edit % 4 == 2 ? '.' : '#';
    plan[2 + dice.below(4)][1 + dice.below(5)] = "#.*DWd"[edit % 6];
    const Map map = must(compiled::parse(plan_text(plan)));
    const Result<Level> again = compiled::rebuild_level(level, map, threaded);
    const Result<Level> fresh = compiled::build_level(map, serial);
    level = *again;
    CHECK(again.diagnostics() == fresh.diagnostics());
    CHECK(level.models()[0].mesh == fresh->models()[0].mesh);
    CHECK(level.atlas() == fresh->atlas());
    CHECK(level.cells().point_file() == fresh->cells().point_file());
    CHECK(std::ranges::equal(level.cells().doors(), fresh->cells().doors()));
    CHECK(std::ranges::equal(storage_of(level.cells()).runs, storage_of(fresh->cells()).runs));
    sealed += int{level.cells().seal() == SealStatus::sealed};
  }
  CHECK(sealed == 9);
}
