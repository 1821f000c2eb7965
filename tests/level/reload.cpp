#include "scenes.hpp"
#include "support/dice.hpp"
#include "support/test.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/level/watch.hpp>

#include <fmt/format.h>

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// Such as "0=0 1~2 +1 -3", for kept, changed, added and removed.
std::string listed(const Changes& changes) {
  std::string text;
  for (const auto [before, after] : changes.kept) text += fmt::format(" {}={}", before, after);
  for (const auto [before, after] : changes.changed) text += fmt::format(" {}~{}", before, after);
  for (const std::size_t index : changes.added) text += fmt::format(" +{}", index);
  for (const std::size_t index : changes.removed) text += fmt::format(" -{}", index);
  return text.erase(0, 1);
}

/// Entities, then models.
std::string changes_between(const std::string& before, const std::string& after) {
  const LevelChanges changes = compiled::compare_levels(level_of(before), level_of(after));
  return listed(changes.entities) + " | " + listed(changes.models);
}

std::string cube_at(double x, const Coat& coat = {}) {
  return box_text({x, 0, 0}, {x + 16, 16, 16}, coat);
}

} // namespace

TEST_CASE("a save that only renumbers changes nothing") {
  const std::string door =
      entity_text("func_door", {{"a", "1"}, {"b", "2"}}, cube_at(64, {"wood"}));
  const std::string same_door =
      entity_text("func_door", {{"b", "2"}, {"_tb_layer", ""}, {"a", "1"}}, cube_at(64, {"wood"}));
  const std::string wall = entity_text("func_wall", {}, cube_at(128, {"brick"}));
  CHECK(changes_between(world_text(cube_at(0) + cube_at(32, {"tile"})) + door + wall,
                        "// saved again\n" + world_text(cube_at(32, {"tile"})) + wall + same_door +
                            entity_text("func_group", {}, cube_at(0))) ==
        "0=0 2=1 1=2 | 0=0 2=1 1=2");
}

TEST_CASE("an edited entity is recognised") {
  const std::string door = entity_text("func_door", {{"speed", "1"}}, cube_at(0));
  const auto into = [&door](Keys keys, const std::string& brushes) {
    return changes_between(door, entity_text("func_door", keys, brushes));
  };
  CHECK(into({{"speed", "2"}}, cube_at(0)) == "0~0 | 0=0");
  CHECK(into({{"speed", "1"}, {"angle", "90"}}, cube_at(0)) == "0~0 | 0=0");
  CHECK(into({{"speed", "1"}}, cube_at(0, {"stone", "", "wood"})) == "0~0 | 0~0");
  CHECK(into({{"speed", "1"}}, cube_at(0) + cube_at(16)) == "0~0 | 0~0");
  CHECK(into({{"speed", "1"}}, "") == "0~0 | -0");
  CHECK(into({{"speed", "2"}}, cube_at(100)) == "+0 -0 | +0 -0");
  CHECK(changes_between(door, entity_text("func_wall", {{"speed", "1"}}, cube_at(0))) ==
        "+0 -0 | +0 -0");
  CHECK(changes_between(
            entity_text("ogre", {{"targetname", "x"}}),
            entity_text("ogre", {{"origin", "1 1 1"}, {"targetname", "y"}}) +
                entity_text("ogre", {{"origin", "2 2 2"}, {"targetname", "x"}, {"hp", "9"}})) ==
        "0~1 +0 | ");
}

TEST_CASE("a model that only moves is kept") {
  const auto trigger_at = [](double x) { return entity_text("trigger_once", {}, cube_at(x)); };
  CHECK(changes_between(trigger_at(0), trigger_at(40)) == "0~0 | 0=0");
}

TEST_CASE("a change that only collision or only a texture shows is seen") {
  const std::string clipped = world_text(cube_at(0, {"clip"}) + cube_at(64));
  CHECK(changes_between(clipped, world_text(cube_at(0, {"trigger"}) + cube_at(64))) == "0~0 | 0~0");
  std::string shifted = clipped;
  shifted.replace(shifted.find("stone 0"), 7, "stone 8");
  CHECK(changes_between(clipped, shifted) == "0~0 | 0~0");
  CHECK(changes_between(clipped, world_text(cube_at(0, {"clip"}) + cube_at(64),
                                            {{"message", "Hi"}})) == "0~0 | 0=0");
}

TEST_CASE("random edits are told apart after a shuffle") {
  Dice dice(7);
  for (int round = 0; round < 20; ++round) {
    std::string before;
    std::vector<std::string> after;
    std::array<std::size_t, 4> counts{};
    for (int i = 0; i < 40; ++i) {
      const std::string origin = std::to_string(i) + " 0 0";
      const std::string lamp = entity_text("light", {{"origin", origin}});
      const std::size_t edit = dice.below(counts.size());
      ++counts[edit];
      if (edit != 2) before += lamp;
      if (edit == 0) after.push_back(lamp);
      if (edit == 1) after.push_back(entity_text("light", {{"origin", origin}, {"light", "9"}}));
      if (edit == 2) after.push_back(entity_text("light", {{"origin", origin}, {"style", "1"}}));
    }
    std::string shuffled;
    for (; !after.empty(); after.pop_back()) {
      std::swap(after.back(), after[dice.below(after.size())]);
      shuffled += after.back();
    }
    const Level earlier = level_of(before);
    const Level later = level_of(shuffled);
    const Changes found = compiled::compare_levels(earlier, later).entities;
    REQUIRE(std::array{found.kept.size(), found.changed.size(), found.added.size(),
                       found.removed.size()} == counts);
    for (const Match match : found.changed) {
      REQUIRE(earlier.entities()[match.before].pose == later.entities()[match.after].pose);
    }
  }
}

TEST_CASE("a watcher reports each save once it has settled") {
  const TemporaryFolder folder;
  const std::filesystem::path path = folder / "level.map";
  write_text(path, world_text());
  MapWatcher watcher(path, {.settle_time = {}});
  MapWatcher patient(path, {.settle_time = std::chrono::hours(1)});
  CHECK_FALSE(watcher.changed());

  write_text(path, world_text(cube_at(0)));
  CHECK(watcher.changed());
  CHECK_FALSE(watcher.changed());
  CHECK_FALSE(patient.changed());
  CHECK_FALSE(patient.changed());
  CHECK(must(watcher.load()).brushes().size() == 1);

  // An editor may put an older file of the same size in its place.
  write_text(folder / "new.map", world_text(cube_at(1)));
  last_write_time(folder / "new.map", last_write_time(path) - std::chrono::hours(1));
  rename(folder / "new.map", path);
  CHECK(watcher.changed());

  remove(path);
  CHECK(watcher.changed());
  CHECK_FALSE(watcher.changed());
  CHECK(summary(watcher.load().diagnostics()) == "file-error@0");
}

TEST_CASE("no broken save passes for a level") {
  const TemporaryFolder folder;
  const std::filesystem::path path = folder / "level.map";
  const MapWatcher watcher(path, {.parse = {.recover = GENERATE(false, true)}});
  const std::string whole = "// Game: Quake\n" + world_text(cube_at(0));
  for (std::size_t size = 0; size + 1 < whole.size(); ++size) {
    write_text(path, whole.substr(0, size));
    const Result<Map> map = watcher.load();
    REQUIRE_FALSE(map);
    REQUIRE(has_errors(map.diagnostics()));
  }
  for (const std::string& text : {std::string(), entity_text("light")}) {
    write_text(path, text);
    CHECK(summary(watcher.load().diagnostics()) == "empty-map@1");
  }
}
