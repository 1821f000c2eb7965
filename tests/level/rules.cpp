#include "scenes.hpp"
#include "support/test.hpp"

#include <quakemap/core/detail/pattern.hpp>
#include <quakemap/level/detail/classifier.hpp>
#include <quakemap/map/parse.hpp>

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// What becomes of a 16-unit cube that stands on a plain one in the world.
struct Fate {
  int faces_drawn;
  bool hides;
  Contents contents;

  bool operator==(const Fate&) const = default;
};

std::ostream& operator<<(std::ostream& out, const Fate& fate) {
  return out << fate.faces_drawn << " faces, hides " << fate.hides << ", contents "
             << static_cast<std::uint32_t>(fate.contents);
}

Fate fate_of(Game game, const Coat& coat, std::string_view classname = "func_group",
             const LevelOptions& options = {}) {
  const Level level =
      level_of(world_text(box_text({0, 0, -16}, {16, 16, 0}, {"base"})) +
                   entity_text(classname, {}, box_text({0, 0, 0}, {16, 16, 16}, coat)),
               options, game);
  std::array<int, 2> triangles{};
  Contents contents = Contents::none;
  for (const Model& model : level.models()) {
    for (const MeshBatch& batch : model.mesh.batches) {
      for (const std::uint32_t id : batch.sources) ++triangles[level.source_of(id).entity.index()];
    }
    for (const Hull hull : model.collider.hulls()) {
      if (hull.map_entity() == 1) contents = hull.contents();
    }
  }
  return {triangles[1] / 2, triangles[0] == 10, contents};
}

constexpr Fate plain{5, true, Contents::solid};
constexpr Fate caulked{0, true, Contents::solid};
constexpr Fate gone{0, false, Contents::none};
constexpr Fate open_sky{5, true, Contents::solid | Contents::sky};
constexpr Fate unseen(Contents contents) { return {0, false, contents}; }
constexpr Fate see_through(Contents contents) { return {5, false, contents}; }

} // namespace

TEST_CASE("a pattern is held against the last parts of a name") {
  using detail::fits_texture;
  CHECK(fits_texture("caulk", "textures/common/CAULK"));
  CHECK(fits_texture("common/*clip*", "textures\\common\\full_clip"));
  CHECK(fits_texture("a*b*c", "abcbc"));
  CHECK(fits_texture("\\**", "*water"));
  CHECK(fits_texture("*", ""));
  CHECK_FALSE(fits_texture("\\**", "water"));
  CHECK_FALSE(fits_texture("clip", "eclipse"));
  CHECK_FALSE(fits_texture("sky*", "skyline/brick"));
  CHECK_FALSE(fits_texture("common/*", "uncommon/brick"));
  CHECK_FALSE(fits_texture("common/*", "brick"));
  CHECK(fits_texture("glass/**", "textures/glass/old/green"));
  CHECK(fits_texture("city/**/sign", "city/sign"));
  CHECK(fits_texture("city/**/sign", "city/sign/a/sign"));
  CHECK_FALSE(fits_texture("glass/*", "glass/old/green"));
  CHECK_FALSE(fits_texture("glass/**", "house/glass"));
  CHECK_FALSE(fits_texture("city/**/sign", "city/sign/post"));
}

TEST_CASE("Quake's and Half-Life's special names") {
  const Game game = GENERATE(Game::quake, Game::hexen2, Game::half_life);
  CHECK(fate_of(game, {"stone"}) == plain);
  CHECK(fate_of(game, {"__TB_empty"}) == plain);
  CHECK(fate_of(game, {"SKY4"}) == open_sky);
  CHECK(fate_of(game, {"{grate"}) == see_through(Contents::solid));
  CHECK(fate_of(game, {"*04water1"}) == see_through(Contents::water));
  CHECK(fate_of(game, {"!pond"}) == see_through(Contents::water));
  CHECK(fate_of(game, {"*slime0"}) == see_through(Contents::slime));
  CHECK(fate_of(game, {"*LAVA1"}) == see_through(Contents::lava));
  CHECK(fate_of(game, {"*lavaskip"}) == unseen(Contents::lava));
  CHECK(fate_of(game, {"clip"}) == unseen(Contents::clip));
  CHECK(fate_of(game, {"skip"}) == (game == Game::half_life ? gone : caulked));
  CHECK(fate_of(game, {"NULL"}) == caulked);
  CHECK(fate_of(game, {"hint"}) == gone);
  CHECK(fate_of(game, {"@veil"}) ==
        (game == Game::half_life ? see_through(Contents::none) : plain));
}

TEST_CASE("Quake II's flags") {
  const auto with = [](std::string_view flags) { return fate_of(Game::quake2, {"e1/a", flags}); };
  CHECK(with("0 0 0") == plain);
  CHECK(with("134217728 1 300") == plain);
  CHECK(with("2 0 0") == see_through(Contents::solid));
  CHECK(with("0 16 0") == see_through(Contents::solid));
  CHECK(with("32 40 0") == see_through(Contents::water));
  CHECK(with("64 0 0") == see_through(Contents::none));
  CHECK(with("65536 0 0") == unseen(Contents::player_clip));
  CHECK(with("196608 128 0") == unseen(Contents::clip));
  CHECK(with("65544 0 0") == see_through(Contents::lava | Contents::player_clip));
  CHECK(with("0 128 0") == caulked);
  CHECK(with("0 133 0") == open_sky);
  CHECK(with("0 256 0") == gone);
}

TEST_CASE("a Quake II face without flags has its texture's") {
  const LevelOptions options{.texture_header = [](std::string_view name) {
    return TextureHeader{.width = 64, .height = 64, .contents = name == "e1/goo" ? 16U : 0U};
  }};
  CHECK(fate_of(Game::quake2, {"e1/goo"}, "func_group", options) == see_through(Contents::slime));
  CHECK(fate_of(Game::quake2, {"e1/goo", "0 0 0"}, "func_group", options) == plain);
}

TEST_CASE("the customary materials of Quake III and Doom 3") {
  const Game game = GENERATE(Game::quake3, Game::doom3);
  CHECK(fate_of(game, {"base/wall", "134217760 4 0"}) == plain);
  CHECK(fate_of(game, {"textures/common/caulk"}) == caulked);
  CHECK(fate_of(game, {"common/nodraw"}) == gone);
  CHECK(fate_of(game, {"common/full_clip"}) == unseen(Contents::solid));
  CHECK(fate_of(game, {"common/monster_clip"}) == unseen(Contents::monster_clip));
  CHECK(fate_of(game, {"common/playerclip"}) == unseen(Contents::player_clip));
  CHECK(fate_of(game, {"common/weapclip"}) == unseen(Contents::solid));
  CHECK(fate_of(game, {"common/watercaulk"}) == unseen(Contents::water));
  CHECK(fate_of(game, {"liquids/lavahell"}) == see_through(Contents::lava));
  CHECK(fate_of(game, {"skies/dusk"}) == open_sky);
  CHECK(fate_of(game, {"editor/visportal"}) == gone);
}

TEST_CASE("a classname decides with the texture") {
  const auto as = [](std::string_view classname, std::string_view texture = "stone") {
    return fate_of(Game::quake, {texture}, classname);
  };
  CHECK(as("func_detail") == plain);
  CHECK(as("func_detail_fence") == see_through(Contents::solid));
  CHECK(as("func_detail_illusionary") == see_through(Contents::none));
  CHECK(as("func_detail_illusionary", "clip") == unseen(Contents::clip));
  CHECK(as("trigger_once", "*water") == unseen(Contents::trigger));
  CHECK(as("func_wall") == Fate{6, false, Contents::solid});
  CHECK(as("func_illusionary") == Fate{6, false, Contents::none});
}

TEST_CASE("a trigger's texture makes no trigger of a wall") {
  for (const Game game : {Game::quake, Game::half_life}) {
    CHECK(fate_of(game, {"trigger"}) == plain);
    CHECK(fate_of(game, {"AAATRIGGER"}, "func_wall") == Fate{6, false, Contents::solid});
    CHECK(fate_of(game, {"AAATRIGGER"}, "func_buyzone") == unseen(Contents::trigger));
    CHECK(fate_of(game, {"trigger"}, "spawn_zone") == unseen(Contents::trigger));
  }
  CHECK(fate_of(Game::quake2, {"e1u1/trigger"}) == caulked);
  CHECK(fate_of(Game::quake3, {"common/trigger"}) == caulked);
  CHECK(fate_of(Game::doom3, {"textures/common/trigonce"}) ==
        unseen(Contents::solid | Contents::trigger));
}

TEST_CASE("ZHLT's tools") {
  const auto with = [](std::string_view name) { return fate_of(Game::half_life, {name}); };
  for (const char* name : {"BEVELHINT", "SOLIDHINT", "BEVELBRUSH", "CONTENTSOLID", "NULL2"}) {
    CHECK(with(name) == caulked);
  }
  for (const char* name : {"CLIPBEVEL", "CLIPHULL1", "CLIP_WOOD"}) {
    CHECK(with(name) == unseen(Contents::clip));
  }
  for (const char* name : {"SPLITFACE", "BOUNDINGBOX", "CONTENTEMPTY", "NOCLIP"}) {
    CHECK(with(name) == gone);
  }
  CHECK(with("CONTENTWATER") == unseen(Contents::water));
  CHECK(with("env_sky") == open_sky);
  CHECK(fate_of(Game::quake, {"clipboard"}) == plain);
}

TEST_CASE("the flags that Quake II and Daikatana do not share") {
  const auto in_quake2 = [](const char* flags) { return fate_of(Game::quake2, {"e1/a", flags}); };
  CHECK(in_quake2("4 0 0") == see_through(Contents::none));
  CHECK(in_quake2("0 33554432 0") == see_through(Contents::solid));
  CHECK(in_quake2("256 0 0") == plain);
  const auto with = [](const char* flags) { return fate_of(Game::daikatana, {"e1/a", flags}); };
  CHECK(with("0 33554432 0") == plain);
  CHECK(with("256 0 0") == see_through(Contents::none));
  CHECK(with("257 0 0") == see_through(Contents::none));
  CHECK(with("288 0 0") == see_through(Contents::water));
  CHECK(with("1073741824 0 0") == unseen(Contents::monster_clip));
}

TEST_CASE("the tools and liquids of Quake III's kin") {
  const auto with = [](std::string_view name) { return fate_of(Game::quake3, {name}); };
  CHECK(with("system/caulk") == caulked);
  CHECK(with("system/physics_clip") == unseen(Contents::solid));
  CHECK(with("system/blocknpc") == unseen(Contents::monster_clip));
  CHECK(with("system/caulk_acid") == unseen(Contents::slime));
  for (const char* name : {"system/areaportal", "system/do_not_enter", "system/caulk_nonsolid"}) {
    CHECK(with(name) == gone);
  }
  CHECK(with("common/nodrawwater") == unseen(Contents::water));
  CHECK(with("liquids_water/water1") == see_through(Contents::water));
  CHECK(with("liquids_lava/glow") == see_through(Contents::lava));
}

// In these the second texture is on the last face.
TEST_CASE("in Quake the first face with any contents decides for a brush") {
  const auto with = [](std::string_view first, std::string_view last) {
    return fate_of(Game::quake, {first, "", last});
  };
  CHECK(with("skip", "hint") == gone);
  CHECK(with("skip", "stone") == Fate{1, true, Contents::solid});
  CHECK(with("skip", "{grate") == Fate{1, false, Contents::solid});
  for (const char* last : {"*water", "clip", "sky1", "origin"}) CHECK(with("stone", last) == plain);
  CHECK(with("*water", "stone") == see_through(Contents::water));
  CHECK(with("*water", "*lava") == see_through(Contents::water));
  CHECK(with("clip", "stone") == unseen(Contents::clip));
  CHECK(with("sky1", "stone") == open_sky);
}

TEST_CASE("in Half-Life NULL gives way and CONTENT decides") {
  CHECK(fate_of(Game::half_life, {"stone", "", "!pond"}) == plain);
  CHECK(fate_of(Game::half_life, {"stone", "", "NOCLIP"}) == Fate{4, false, Contents::none});
  CHECK(fate_of(Game::half_life, {"NULL", "", "!pond"}) == Fate{1, false, Contents::water});
  CHECK(fate_of(Game::half_life, {"stone", "", "CONTENTWATER"}) == Fate{4, false, Contents::water});
}

TEST_CASE("in Quake III a side that is not solid decides for a brush") {
  const auto with = [](std::string_view first, std::string_view last) {
    return fate_of(Game::quake3, {first, "", last});
  };
  CHECK(with("base/floor", "common/trigger") == Fate{4, true, Contents::solid});
  CHECK(with("common/caulk", "liquids/sea") == Fate{1, false, Contents::water});
  CHECK(with("common/nodraw", "base/floor") == Fate{1, false, Contents::none});
  CHECK(with("common/nodraw", "common/playerclip") == unseen(Contents::player_clip));
  CHECK(with("common/playerclip", "liquids/sea") == Fate{1, false, Contents::water});
}

TEST_CASE("in Doom 3 the contents of a brush's sides combine") {
  CHECK(fate_of(Game::doom3, {"base/floor", "", "common/player_clip"}) ==
        Fate{4, false, Contents::solid | Contents::player_clip});
  CHECK(fate_of(Game::doom3, {"common/nodraw", "", "base/floor"}) ==
        Fate{1, false, Contents::solid});
}

TEST_CASE("a user's liquid on any face fills the brush in every game") {
  const Game game = GENERATE(Game::quake, Game::quake3, Game::doom3, Game::custom);
  const LevelOptions options{
      .rules = {{.texture = "pond", .hides = false, .contents = Contents::water}}};
  CHECK(fate_of(game, {"stone", "", "pond"}, "func_group", options) ==
        see_through(Contents::water));
}

TEST_CASE("a brush seals as its game's compiler has it") {
  constexpr auto sealing = detail::BrushRole::sealing;
  constexpr auto is_detail = detail::BrushRole::detail;
  constexpr auto is_clear = detail::BrushRole::see_through;
  const auto role_of = [](Game game, const Coat& coat, std::string_view classname = "func_group",
                          const LevelOptions& options = {}) {
    const Map map =
        must(parse(entity_text(classname, {}, box_text({}, {8, 8, 8}, coat)), {.game = game}));
    detail::LevelReporter reporter(map);
    const detail::GroupTree tree(map, false, reporter);
    std::vector<LevelTexture> textures;
    std::vector<detail::Side> sides;
    detail::Classifier classifier(game, options, tree, textures);
    return classifier.classify(classifier.class_of(map.entities()[0]), map.brushes()[0], sides)
        .role;
  };
  for (const char* name : {"stone", "sky1", "skip", "trigger", "{fence"}) {
    CHECK(role_of(Game::quake, {name}) == sealing);
  }
  for (const char* name : {"*water", "clip", "hint"})
    CHECK(role_of(Game::quake, {name}) != sealing);
  CHECK(role_of(Game::quake, {"stone", "", "*water"}) == sealing);
  CHECK(role_of(Game::half_life, {"stone", "", "NOCLIP"}) == sealing);
  CHECK(role_of(Game::quake, {"antiregion"}) != sealing);
  CHECK(role_of(Game::quake, {}, "func_detail_wall") == is_detail);
  CHECK(role_of(Game::quake, {"{fence"}, "func_detail") == is_clear);
  CHECK(role_of(Game::quake, {}, "func_illusionary_visblocker") == is_clear);
  CHECK(role_of(Game::quake2, {"e1/a", "134217728 0 0"}) == is_detail);
  CHECK(role_of(Game::quake2, {"e1/a", "0 16 0"}) == is_clear);
  CHECK(role_of(Game::quake3, {"base/a", "134217728 0 0"}) == is_detail);
  CHECK(role_of(Game::quake3, {"common/caulk", "", "base/glass"}) == is_clear);
  CHECK(role_of(Game::doom3, {"common/caulk"}) == sealing);
  CHECK(role_of(Game::doom3, {"common/nodrawsolid"}) == is_clear);
  const LevelOptions own{.rules = {{.texture = "trim", .seals = false},
                                   {.texture = "pane", .hides = false, .seals = true}}};
  CHECK(role_of(Game::quake, {"stone", "", "trim"}, "func_group", own) == is_detail);
  CHECK(role_of(Game::custom, {"pane"}, "func_group", own) == sealing);
}

TEST_CASE("liquids and mirrored brushes are seen from inside") {
  const auto two_sided = [](std::string_view classname, Keys keys, std::string_view texture) {
    const std::string brush = box_text({}, {8, 8, 8}, {texture});
    return level_of(world_text() + entity_text(classname, keys, brush)).textures()[0].two_sided;
  };
  CHECK(two_sided("func_detail_illusionary", {{"_mirrorinside", "1"}}, "{bush"));
  CHECK(two_sided("func_illusionary_visblocker", {}, "veil"));
  CHECK(two_sided("func_group", {}, "*water"));
  CHECK_FALSE(two_sided("func_group", {{"_mirrorinside", "0"}}, "*water"));
  CHECK_FALSE(two_sided("func_detail_illusionary", {}, "{bush"));
}

TEST_CASE("a material replaces the guess from a name, and gives way to a class") {
  const LevelOptions options{
      .materials = {{.texture = "liquids/ice"},
                    {.texture = "base/mist", .hides = false, .contents = Contents::none}}};
  CHECK(fate_of(Game::quake3, {"liquids/ice"}, "func_group", options) == plain);
  CHECK(fate_of(Game::doom3, {"textures/Base/Mist"}, "func_group", options) ==
        see_through(Contents::none));
  CHECK(fate_of(Game::quake3, {"base/mist"}, "trigger_push", options) == unseen(Contents::trigger));
}

TEST_CASE("a user's rules outweigh the preset") {
  constexpr auto ladder = static_cast<Contents>(1U << 16U);
  LevelOptions options;
  options.rules = {{.texture = "glass*", .hides = false},
                   {.texture = "rungs", .more_contents = ladder},
                   {.texture = "clip", .classname = "func_group", .drawn = true},
                   {.classname = "func_static", .merged = true}};
  CHECK(fate_of(Game::quake, {"Glass2"}, "func_group", options) == see_through(Contents::solid));
  CHECK(fate_of(Game::quake, {"rungs"}, "func_group", options).contents ==
        (Contents::solid | ladder));
  CHECK(fate_of(Game::quake, {"clip"}, "func_group", options) == see_through(Contents::clip));
  CHECK(fate_of(Game::quake, {"clip"}, "func_detail", options) == unseen(Contents::clip));
  CHECK(fate_of(Game::quake, {"stone"}, "func_static", options) == plain);
  options.use_preset = false;
  CHECK(fate_of(Game::quake, {"clip"}, "func_static", options) == plain);
}

TEST_CASE("faces go between two brushes of one liquid and stay between two liquids") {
  const auto area_beside = [](std::string_view texture) {
    return area_of(level_of(world_text(box_text({0, 0, 0}, {1, 1, 1}, {"*water1"}) +
                                       box_text({1, 0, 0}, {2, 1, 1}, {texture})))
                       .models()[0]
                       .mesh);
  };
  CHECK(area_beside("*water2") == 10);
  CHECK(area_beside("*lava") == 12);
}

TEST_CASE("Quake III's glass is blended and its grates are masked") {
  const auto look_of = [](std::string_view name) {
    const Map map =
        must(parse(world_text(box_text({0, 0, 0}, {8, 8, 8}, {name})), {.game = Game::quake3}));
    return must(make_level(map)).textures()[0].transparency;
  };
  CHECK(look_of("base/glass01") == Transparency::translucent);
  CHECK(look_of("base/floor_grate") == Transparency::masked);
  CHECK(look_of("base/wall") == Transparency::opaque);
}
