#include "map/oracle.hpp"
#include "map/samples.hpp"
#include "support/test.hpp"

#include <quakemap/quakemap.hpp>

#include <map>

using namespace quakemap;

TEST_CASE("every dialect's sample is recognised and gives the same scene") {
  const std::map<std::string, std::pair<Dialect, std::size_t>> derivatives{
      {"sin", {Dialect::other, 1}},
      {"call-of-duty", {Dialect::other, 4}},
      {"meshdef", {Dialect::quake4, 1}}};
  const auto files = test::files_in(test::sample("dialects"));
  CHECK(files.size() == 19);
  for (const auto& file : files) {
    const std::string name = file.stem().string();
    INFO(name);
    const auto map = load(file);
    REQUIRE(static_cast<bool>(map));
    const auto [dialect, warnings] = derivatives.contains(name)
                                         ? derivatives.at(name)
                                         : std::pair{parse_dialect(name).value(), std::size_t{0}};
    CHECK(map->dialect() == dialect);
    CHECK(map.diagnostics().size() == warnings);
    REQUIRE(map->entities().size() == 3);
    CHECK(map->entities()[0].classname() == "worldspawn");
    CHECK(map->patches().size() ==
          std::size_t{name.starts_with("quake3") || name.starts_with("doom3") || name == "quake4"});
    const Measurements totals = measure(*map);
    CHECK(totals.faces == 17);
    CHECK(test::near(totals.volume, 98304, 1e-3));
    CHECK(test::must(build_polyhedron(map->entities()[1].brushes()[0])).bounds() ==
          Bounds{{0, 64, 0}, {32, 72, 64}});
    CHECK(test::broken_promise(map->bytes()).empty());
  }
}

TEST_CASE("the caller names the game where the file cannot tell") {
  const std::string text = test::world_text(test::box_text());
  CHECK(test::must(parse(text)).game() == Game::quake);
  CHECK(test::must(parse(text, {.game = Game::quake3})).dialect() == Dialect::quake3);
  CHECK(test::must(parse("// Game: Quake 2\n// Format: Quake2\n" + text)).dialect() ==
        Dialect::quake2);
  CHECK(test::must(parse("// Game: Half-Life\n// Format: Valve\n" + text)).game() ==
        Game::half_life);
  const std::string valve = "( 0 0 16 ) ( 0 1 16 ) ( 1 0 16 ) a [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1";
  CHECK(test::must(parse(test::world_text(test::box_text(valve)))).dialect() == Dialect::mixed);
}

TEST_CASE("what a file holds tells games apart that share a format") {
  const auto game_of = [](std::string_view tail, const std::string& entities = {},
                          const std::string& header = {}) {
    return test::must(parse(header + "{ { ( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) " + std::string(tail) +
                            " } }" + entities))
        .game();
  };
  const std::string colored = R"({ "classname" "light" "_light" "255 255 128 200" })";
  const std::string plain = R"({ "classname" "light" "light" "200" })";
  CHECK(game_of("wall 0 0 0 1 1", colored) == Game::half_life);
  CHECK(game_of("wall 0 0 0 1 1", colored, "// Game: Mod\n// Format: Valve\n") == Game::half_life);
  CHECK(game_of("wall 0 0 0 1 1", colored, "// Game: Quake\n// Format: Valve\n") == Game::quake);
  CHECK(game_of("wall 0 0 0 1 1", colored + plain + plain) == Game::quake);
  CHECK(game_of("wall 0 0 0 1 1", R"({ "wad" "c:/valve/halflife.wad" })") == Game::half_life);
  CHECK(game_of("AAATRIGGER 0 0 0 1 1") == Game::half_life);
  CHECK(game_of("system/clip 0 0 0 1 1") == Game::quake3);
  CHECK(game_of("base/wall 0 0 0 0.5 0.5 0 0 0") == Game::quake3);
  CHECK(game_of("base/wall 0 0 0 1 1 0 0 0") == Game::quake2);
  CHECK(game_of("base/wall 0 0 0 0.5 0.5") == Game::quake2);
  CHECK(game_of("base/wall 0 0 0 0.5 0.5 0 1 300") == Game::quake2);
  CHECK(game_of("e1u1/wall 0 0 0 0.5 0.5 0 0 0") == Game::quake2);
}

TEST_CASE("real maps are taken for their own game") {
  NEEDS_REFERENCE_FILES();
  for (const auto& file : test::files_in(test::reference_file("corpus"))) {
    const std::string folder = file.parent_path().filename().string();
    if (!folder.starts_with("quake")) continue;
    const Map map = test::must(load(file));
    if (map.brushes().empty()) continue;
    const std::string name = file.filename().string();
    INFO(folder << '/' << name);
    if (folder.starts_with("quake2")) CHECK(map.game() == Game::quake2);
    if (folder.starts_with("quake3")) CHECK(map.game() == Game::quake3);
    if (folder != "quake" && folder != "quake-valve220") continue;
    const bool half_life =
        name.starts_with("nzp") || name.starts_with("nuclide") || name.starts_with("mess");
    CHECK(to_string(map.game()) == (half_life ? "half-life" : "quake"));
  }
}

TEST_CASE("Doom 3 adds an entity's origin to plane equations alone") {
  const std::string body =
      R"({ brushDef3 { "note" "kept" ( 0 0 1 -8 ) ( ( 0.03125 0 0 ) ( 0 0.015625 0.5 ) ) "a" 0 0 0 } }
    { ( 0 0 8 ) ( 0 1 8 ) ( 1 0 8 ) a [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1 } "origin" "100 40 16" })";
  const Map map = test::must(parse(R"(Version 2 { "classname" "worldspawn" )" + body +
                                   R"({ "classname" "func_static" )" + body));
  CHECK(map.brushes()[0].planes()[0].distance == 8);
  CHECK(map.brushes()[2].planes()[0].distance == 24);
  CHECK(map.brushes()[2].faces()[0].uv({104, 48, 24}) == Vec2{1.5, 2.125});
  CHECK(map.brushes()[3].planes()[0].distance == 8);
  CHECK(map.brushes()[3].faces()[0].uv({104, 48, 8}) == Vec2{4, 8});
  CHECK(map.brushes()[2].keyword() == "brushDef3");
  REQUIRE(map.brushes()[2].properties().size() == 1);
  CHECK(map.brushes()[2].properties()[0].value == "kept");
  CHECK(map.brushes()[3].properties().empty());

  const auto commas = parse("Version 2 {" + test::replace_all(body, "100 40", "100,5 40"));
  CHECK(test::summary(commas.diagnostics()) == "bad-property@1");
}

TEST_CASE("a patchDef3 brings its own subdivisions") {
  const Map map = test::must(parse(test::dialect_text("doom3")));
  const auto own = map.patches()[0].definition().subdivisions.value();
  CHECK(test::must(tessellate(map.patches()[0])).width == own[0] + 1);
  CHECK(test::must(tessellate(map.patches()[0], {.width_segments = 9})).width == 10);
  const auto refused = tessellate(map.patches()[0], {.limits = {.max_patch_triangles = 1}});
  CHECK(refused.diagnostics().at(0).location.line == map.patches()[0].line());
}

TEST_CASE("a displacement belongs to the face before it") {
  const Map map = test::must(parse(test::dialect_text("valve400")));
  std::vector<std::size_t> sizes;
  for (const Brush brush : map.brushes()) {
    for (const Face face : brush.faces()) {
      if (face.displacement() != nullptr) sizes.push_back(face.displacement()->distances.size());
    }
  }
  CHECK(sizes == std::vector<std::size_t>{25});
}

TEST_CASE("unknown blocks are kept with one warning for each kind") {
  const std::string block = "{\nterrain\n{\n{fence \"}\" ( 1 { 2 } )\n}\n}";
  const auto map =
      parse(test::world_text(block + '\n' + test::box_text() + block + "\nlayers { \"a\" }\n"));
  REQUIRE(test::summary(map.diagnostics()) == "unknown-block@3 unknown-block@23");
  const std::span<const Block> blocks = map->entities()[0].unknown_blocks();
  REQUIRE(blocks.size() == 3);
  CHECK(blocks[1].keyword == "terrain");
  CHECK(blocks[1].source.text == block);
  CHECK(map->brushes().size() == 1);
}
