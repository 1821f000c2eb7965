#include "scenes.hpp"
#include "support/test.hpp"

#include <quakemap/core/detail/pattern.hpp>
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
  CHECK(fate_of(game, {"AAATRIGGER"}) == unseen(Contents::trigger));
  CHECK(fate_of(game, {"skip"}) == caulked);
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
  CHECK(fate_of(game, {"common/full_clip"}) == unseen(Contents::clip));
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

TEST_CASE("a brush with unlike faces") {
  CHECK(fate_of(Game::quake, {"skip", "", "hint"}) == gone);
  CHECK(fate_of(Game::quake, {"skip", "", "stone"}) == Fate{1, true, Contents::solid});
  CHECK(fate_of(Game::quake, {"skip", "", "{grate"}) == Fate{1, false, Contents::solid});
  CHECK(fate_of(Game::quake3, {"common/caulk", "", "liquids/sea"}) ==
        Fate{1, false, Contents::water});
  CHECK(fate_of(Game::quake3, {"common/nodraw", "", "base/floor"}) ==
        Fate{1, false, Contents::solid});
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
