#include "scenes.hpp"
#include "support/test.hpp"

using namespace quakemap;
using namespace quakemap::test;

namespace {

Pose pose_with(Keys keys, std::string_view classname = "info_null") {
  return level_of(entity_text(classname, keys)).entities()[0].pose;
}

std::string layer_text(std::string_view id, bool omitted, std::string_view brushes = {}) {
  return entity_text("func_group",
                     {{"_tb_type", "_tb_layer"},
                      {"_tb_id", id},
                      {"_tb_name", id},
                      {"_tb_layer_omit_from_export", omitted ? "1" : "0"}},
                     brushes);
}

std::string group_text(std::string_view id, std::string_view parent_key, std::string_view parent) {
  return entity_text(
      "func_group",
      {{"_tb_type", "_tb_group"}, {"_tb_id", id}, {"_tb_name", id}, {parent_key, parent}});
}

std::string classnames(const Level& level) {
  std::string names;
  for (const LevelEntity& entity : level.entities()) {
    names += std::string(names.empty() ? "" : " ").append(entity.source.classname());
  }
  return names;
}

std::vector<std::size_t> targets_of(const Link& link) {
  return {link.targets.begin(), link.targets.end()};
}

} // namespace

TEST_CASE("keys turn a point entity") {
  CHECK(pose_with({{"origin", "1 2 3"}}) == Pose{{1, 2, 3}});
  CHECK(pose_with({{"angle", "90"}}) == Pose{{}, {0, 1, 0}, {-1, 0, 0}, {0, 0, 1}});
  CHECK(pose_with({{"angle", "-1"}}).x_axis == Vec3{0, 0, 1});
  CHECK(pose_with({{"angle", "-2"}}).x_axis == Vec3{0, 0, -1});
  CHECK(pose_with({{"angles", "0 0 0"}, {"angle", "180"}}).x_axis == Vec3{-1, 0, 0});
  CHECK(pose_with({{"angles", "0 0 90"}}) == Pose{{}, {1, 0, 0}, {0, 0, 1}, {0, -1, 0}});
  CHECK(pose_with({{"angles", "90 90 90"}}) == Pose{{}, {0, 0, -1}, {0, 1, 0}, {1, 0, 0}});
  const double c = std::sqrt(0.75);
  CHECK(near(pose_with({{"angles", "30 90 0"}}).x_axis, {0, c, -0.5}, 1e-15));
  CHECK(near(pose_with({{"mangle", "30 90 0"}}).x_axis, {0, c, -0.5}, 1e-15));
  CHECK(near(pose_with({{"mangle", "90 30 0"}}, "light_globe").x_axis, {0, c, 0.5}, 1e-15));
  CHECK(near(pose_with({{"rotation", "0.866 0.5 0 -0.5 0.866 0 0 0 1"}, {"angle", "5"}}).y_axis,
             {-0.5, c, 0}, 1e-4));
}

TEST_CASE("a value of the wrong form is a warning at that value") {
  const Result<Level> level = try_level(entity_text("info_null", {{"origin", "1,5 2 3"},
                                                                  {"rotation", "2 0 0 0 2 0 2 0 0"},
                                                                  {"angles", ""},
                                                                  {"angle", "1e300"}}));
  CHECK(summary(level.diagnostics()) == "bad-property@3 bad-property@4 bad-property@6");
  const Diagnostic& first = level.diagnostics()[0];
  CHECK(first.location.column == 11);
  CHECK(first.excerpt.substr(first.excerpt_offset) == "1,5 2 3\"");
  CHECK(level->entities()[0].pose == Pose{});
}

TEST_CASE("omitting a layer omits all that is in it") {
  const std::string cube = box_text({0, 0, 0}, {8, 8, 8});
  const std::string rest = entity_text("deep", {{"_tb_group", "inner"}}, cube) +
                           group_text("inner", "_tb_group", "outer") + layer_text("a", true, cube) +
                           group_text("outer", "_tb_layer", "a") + layer_text("b", false) +
                           group_text("props", "_tb_layer", "b") +
                           entity_text("prop", {{"_tb_group", "props"}}) + entity_text("loose");
  const Level level = level_of(world_text() + rest);
  CHECK(classnames(level) == "worldspawn prop loose");
  CHECK(level.models()[0].bounds.empty());
  REQUIRE(level.groups().size() == 2);
  CHECK(level.groups()[0].is_layer);
  CHECK(level.groups()[1].name == "props");
  CHECK(level.groups()[1].parent == 0U);
  CHECK(level.entities()[1].group == 1U);
  CHECK_FALSE(level.entities()[2].group);

  const Level everything = level_of(world_text() + rest, {.keep_omitted_layers = true});
  CHECK(classnames(everything) == "worldspawn deep prop loose");
  CHECK(everything.groups().size() == 5);

  const Level no_default = level_of(world_text(cube, {{"_tb_layer_omit_from_export", "1"}}) + rest);
  CHECK(classnames(no_default) == "worldspawn prop");
  CHECK(no_default.models()[0].bounds.empty());
}

TEST_CASE("a layer and a group may have the same id") {
  const Result<Level> level =
      try_level(world_text() + group_text("7", "_tb_layer", "") + layer_text("7", true) +
                entity_text("grouped", {{"_tb_group", "007"}}) +
                entity_text("omitted", {{"_tb_layer", "7"}}) +
                entity_text("both", {{"_tb_group", "7"}, {"_tb_layer", "7"}}));
  CHECK(level.diagnostics().empty());
  CHECK(classnames(*level) == "worldspawn grouped");
  CHECK(level->entities()[1].group == 0U);
}

TEST_CASE("a broken tree of groups is a warning and loses nothing") {
  const Result<Level> level = try_level(
      world_text() + group_text("1", "_tb_group", "2") + group_text("2", "_tb_group", "1") +
      group_text("2", "_tb_layer", "") + entity_text("ringed", {{"_tb_group", "1"}}) +
      entity_text("lost", {{"_tb_layer", "9"}}));
  CHECK(summary(level.diagnostics()) == "bad-group@21 bad-group@31 bad-group@16");
  CHECK(classnames(*level) == "worldspawn ringed lost");
  CHECK(fault_in(*level).empty());
}

TEST_CASE("groups nest to any depth") {
  std::string text = world_text() + entity_text("deep", {{"_tb_group", "0"}});
  constexpr int depth = 30000;
  for (int i = 0; i < depth; ++i) {
    const char* parent = i + 1 < depth ? "_tb_group" : "_tb_layer";
    text += group_text(std::to_string(i), parent, std::to_string(i + 1));
  }
  CHECK(classnames(level_of(text + layer_text(std::to_string(depth), true))) == "worldspawn");
}

TEST_CASE("a link leads to every entity of its name") {
  const Result<Level> level =
      try_level(world_text() + layer_text("1", true) + entity_text("a", {{"targetname", "t"}}) +
                entity_text("b", {{"targetname", "t"}, {"_tb_layer", "1"}}) +
                entity_text("c", {{"target", "old"},
                                  {"target", "t"},
                                  {"killtarget2", "T"},
                                  {"target3", ""},
                                  {"target_count", "4"},
                                  {"targetname", "t"}}));
  CHECK(summary(level.diagnostics()) == "dangling-target@24");
  const std::span<const Link> links = level->entities()[2].links;
  REQUIRE(links.size() == 2);
  CHECK(links[0].key == "target");
  CHECK(targets_of(links[0]) == std::vector<std::size_t>{1, 2});
  CHECK(links[1].name == "T");
  CHECK(links[1].targets.empty());
}

TEST_CASE("entities are found by name, and links can stay in their copy of a linked group") {
  const auto booth = [](std::string_view id, std::string_view link) {
    return entity_text("func_group",
                       {{"_tb_type", "_tb_group"}, {"_tb_id", id}, {"_tb_linked_group_id", link}}) +
           entity_text("button", {{"target", "door"}, {"target2", "bell"}, {"_tb_group", id}}) +
           entity_text("door", {{"targetname", "door"}, {"_tb_group", id}});
  };
  const std::string text = world_text() + booth("1", "{a}") + booth("2", "{a}") +
                           booth("3", "{b}") +
                           entity_text("bell", {{"targetname", "bell"}, {"target", "door"}});
  using Indices = std::vector<std::size_t>;
  CHECK(targets_of(level_of(text).entities()[1].links[0]) == Indices{2, 4, 6});

  const Level level = level_of(text, {.local_links = true});
  CHECK(targets_of(level.entities()[1].links[0]) == Indices{2});
  CHECK(targets_of(level.entities()[3].links[0]) == Indices{4});
  CHECK(targets_of(level.entities()[3].links[1]) == Indices{7});
  CHECK(targets_of(level.entities()[5].links[0]) == Indices{2, 4, 6});
  CHECK(targets_of(level.entities()[7].links[0]) == Indices{2, 4, 6});
  CHECK(level.find_named("door").size() == 3);
  CHECK(level.find_named("DOOR").empty());
  CHECK(level_of(text, {}, Game::quake3).find_named("DOOR").size() == 3);
}

TEST_CASE("Doom 3 links go by name and without case") {
  const Level level = level_of("Version 2\n" + entity_text("a", {{"target0", "Lift"}}) +
                               entity_text("b", {{"name", "lift"}}));
  CHECK(targets_of(level.entities()[0].links[0]) == std::vector<std::size_t>{1});
}

TEST_CASE("links to one name share their targets") {
  const std::string relay = entity_text("relay", {{"target", "t"}, {"targetname", "t"}});
  const Level level = level_of(relay + relay);
  CHECK(level.entities()[0].links[0].targets.data() == level.entities()[1].links[0].targets.data());
}

TEST_CASE("the player starts at the best of the starts") {
  const auto start_of = [](const std::string& text) {
    const Level level = level_of(text);
    return std::string(level.player_start() ? level.player_start()->source.classname() : "none");
  };
  std::string text = entity_text("info_player_intermission");
  CHECK(start_of(text) == "none");
  for (const char* better : {"info_player_coop", "info_player_deathmatch", "info_player_start"}) {
    CHECK(start_of(text += entity_text(better)) == better);
  }
}
