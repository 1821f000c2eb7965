#include "scenes.hpp"
#include "support/test.hpp"

#include <quakemap/compiled.hpp>

using namespace quakemap;
using namespace quakemap::test;

namespace {

std::string block_of(std::string_view texture, double x = 0) {
  return box_text({x, 0, 0}, {x + 16, 16, 16}, {texture});
}

} // namespace

TEST_CASE("no game's texture names mean anything in a game of one's own") {
  const char* name =
      GENERATE("city/skyscraper", "signs/hint", "props/clip", "*star", "{brace", "common/caulk");
  const Level level = level_of(world_text(block_of(name)), {}, Game::custom);
  CHECK(area_of(level.models()[0].mesh) == 6 * 256);
  CHECK(level.models()[0].collider.hulls()[0].contents() == Contents::solid);
  CHECK(level.textures()[0].transparency == Transparency::opaque);
}

TEST_CASE("a game of one's own has groups, origin brushes, triggers and plain lights") {
  const Level level =
      level_of(world_text() + entity_text("func_detail", {}, block_of("a")) +
                   entity_text("door", {}, block_of("a") + block_of("tools/origin", 64)) +
                   entity_text("trigger_music", {}, block_of("a")) + entity_text("light_switch") +
                   entity_text("light"),
               {}, Game::custom);
  REQUIRE(level.models().size() == 3);
  CHECK(level.find("door")->pose.origin == Vec3{72, 8, 8});
  CHECK(level.models()[2].collider.hulls()[0].contents() == Contents::trigger);
  REQUIRE(level.lights().size() == 1);
  CHECK(level.entities()[level.lights()[0].entity].source.classname() == "light");
}

TEST_CASE("an image's alpha counts only in a game of one's own") {
  LevelOptions options{.texture_header = [](std::string_view name) {
    return TextureHeader{.transparency =
                             name == "ivy" ? Transparency::masked : Transparency::opaque};
  }};
  const auto area_in = [&options](Game game) {
    const std::string text = world_text(block_of("ivy") + block_of("wall", 16));
    return area_of(level_of(text, options, game).models()[0].mesh);
  };
  CHECK(area_in(Game::custom) == 11 * 256);
  CHECK(area_in(Game::quake3) == 10 * 256);
  options.rules = {{.texture = "ivy", .transparency = Transparency::opaque}};
  CHECK(area_in(Game::custom) == 10 * 256);
}

TEST_CASE("a rule can look at an entity's keys and its layer") {
  const std::string text =
      world_text(block_of("a")) +
      entity_text("func_group", {{"_tb_type", "_tb_layer"}, {"_tb_id", "1"}, {"_tb_name", "Notes"}},
                  block_of("b", 32)) +
      entity_text("func_group", {{"_tb_type", "_tb_group"}, {"_tb_id", "2"}, {"_tb_layer", "1"}}) +
      entity_text("prop", {{"_tb_group", "2"}}, block_of("c")) +
      entity_text("prop", {{"ghost", "yes"}}, block_of("d")) +
      entity_text("prop", {}, block_of("e"));
  const auto drawn_without = [&text](SurfaceRule rule) {
    rule.drawn = false;
    const Level level = level_of(text, {.rules = {rule}}, Game::custom);
    std::string names;
    for (const LevelTexture& texture : level.textures()) names += texture.name;
    return names;
  };
  CHECK(drawn_without({.layer = "notes"}) == "ade");
  CHECK(drawn_without({.layer = "Default Layer"}) == "bc");
  CHECK(drawn_without({.keys = {{"ghost", "y*"}}}) == "abce");
  CHECK(drawn_without({.classname = "prop", .keys = {{"ghost", ""}, {"_tb_group", ""}}}) == "abcd");
}

TEST_CASE("a face's tag comes back from a trace and from a triangle") {
  const Level level = level_of(world_text(block_of("a", -64)) +
                                   entity_text("func_group", {},
                                               patch_text({64, 0, 0}, "grass") +
                                                   box_text({}, {16, 16, 16}, {"a", "", "iron"})),
                               {.rules = {{.texture = "iron", .drawn = false, .tag = "metal"},
                                          {.texture = "grass", .tag = "soft"}}},
                               Game::custom);
  const std::vector<PosedCollider> world = level.colliders();
  const auto tag_from = [&](Vec3 start, Vec3 end) {
    return std::string(
        level.surface_of(compiled::trace_ray(world, start, end).hit.value()).value().tag);
  };
  CHECK(tag_from({8, 8, 64}, {8, 8, 0}) == "metal");
  CHECK(tag_from({8, -64, 8}, {8, 8, 8}).empty());
  CHECK(tag_from({80, 8, 64}, {80, 8, -64}) == "soft");
  CHECK(level.tag_of(level.source_of(level.textures()[1].source)) == "soft");
}

TEST_CASE("rules say which classes are lights and which keys are links") {
  const Result<Level> level =
      try_level(world_text() + entity_text("button", {{"on_press", "x"}, {"on_leave", "nobody"}}) +
                    entity_text("sign", {{"on_press", "text"}}) +
                    entity_text("lamp", {{"id", "x"}, {"targetname", "x"}}) +
                    entity_text("light", {{"id", "x"}}),
                {.rules = {{.classname = "lamp", .light = true},
                           {.classname = "light", .light = false},
                           {.classname = "button", .links = {"on_*"}},
                           {.names = {"id"}}}});
  REQUIRE(level->lights().size() == 1);
  CHECK(level->lights()[0].entity == 3);
  CHECK(level->find("button")->links[0].targets.size() == 2);
  CHECK(level->find("sign")->links.empty());
  REQUIRE(level.diagnostics().size() == 1);
  CHECK(level.diagnostics()[0].code == Code::dangling_target);
}
