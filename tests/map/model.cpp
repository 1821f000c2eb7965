#include "map/samples.hpp"
#include "support/invariants.hpp"
#include "support/test.hpp"

#include <quakemap/quakemap.hpp>

#include <clocale>
#include <ranges>

using namespace quakemap;

static_assert(std::ranges::forward_range<EntityRange> && std::ranges::sized_range<FaceRange>);

TEST_CASE("the sample level loads clean and every brush is sound") {
  const auto map = load(test::sample("courtyard.map"));
  REQUIRE(static_cast<bool>(map));
  CHECK(map.diagnostics().empty());
  CHECK(map->dialect() == Dialect::quake_valve220);
  CHECK(map->find("info_player_start").value().vector("origin") == Vec3{264, -336, 24});
  CHECK(map->find_all("light").size() > 3);
  CHECK_FALSE(map->find("monster_dog").has_value());
  REQUIRE(map->brushes().size() == 188);
  for (const Brush brush : map->brushes()) {
    CHECK(test::broken_invariant(test::must(build_polyhedron(brush)), brush.planes()).empty());
  }
}

TEST_CASE("typed look-up takes the last of a repeated key") {
  const Map map =
      test::must(parse(R"({ "n" "1" "n" " -2.5e1 " "v" "1 2.5  3" "c" "255 51 0 200" "d" ".5 1 0"
    "f" "-1" "bad" "1,5" "text" "a\nb \"c\" \\ \d" })"));
  const Entity entity = map.entities()[0];
  CHECK(entity.properties().size() == 8);
  CHECK(entity.classname().empty());
  CHECK(entity.number("n") == -25);
  CHECK(entity.vector("v") == Vec3{1, 2.5, 3});
  CHECK(entity.color("c") == Vec3{1, 0.2, 0});
  CHECK(entity.color("d") == Vec3{0.5, 1, 0});
  CHECK(entity.flags("f") == 0xFFFFFFFF);
  CHECK(unescape(entity.value("text").value()) == "a\nb \"c\" \\ \\d");
  CHECK(entity.value("bad") == "1,5");
  CHECK_FALSE((entity.number("bad") || entity.number("v") || entity.vector("c") ||
               entity.number("absent")));
  CHECK_FALSE((parse_flags("1.5") || parse_flags("4294967296") || parse_vector("1-2 3") ||
               parse_color("-1 0 0")));
}

TEST_CASE("views survive a move of the map and the end of the caller's text") {
  std::string text = test::world_text(test::box_text());
  Map map = test::must(parse(text));
  const Face top = map.brushes()[0].faces()[5];
  text.assign(text.size(), 'x');
  const Map moved = std::move(map);
  CHECK(top.texture() == "stone");
  CHECK(top.line() == 9);
  CHECK(top.source().text == "( 0 0 16 ) ( 0 1 16 ) ( 1 0 16 ) stone 0 0 0 1 1");
  CHECK(top.definition().points.value()[2] == Vec3{1, 0, 16});
  CHECK(moved.entities().size() == 1);
}

TEST_CASE("borrowing shares the caller's text") {
  const std::string text = test::world_text("");
  CHECK((test::must(parse_borrowed(text)).text().data() == text.data()));
}

TEST_CASE("a bad brush or face is a located warning that costs only itself") {
  const std::string top = "( 0 0 16 ) ( 0 1 16 ) ( 1 0 16 ) a 0 0 0 1 1";
  const std::string in_line = "( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 ) a 0 0 0 1 1";
  const std::string flat = "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) a 0 0 0 1 1";
  const auto map = parse(test::world_text(test::box_text("") + test::box_text(flat) +
                                          test::box_text(top + "\n  " + top) +
                                          test::box_text(in_line + '\n' + top)));
  REQUIRE(test::summary(map.diagnostics()) == "degenerate-plane@34");
  const Measurements totals = measure(*map);
  REQUIRE(test::summary(totals.diagnostics) == "open-brush@3 empty-brush@11 duplicate-plane@26");
  CHECK(totals.invalid_brushes == 2);
  CHECK(totals.volume == 65536);
  const Diagnostic& duplicate = totals.diagnostics[2];
  CHECK((duplicate.entity == 0U && duplicate.brush == 2U && duplicate.face == 6U));
  CHECK(duplicate.location.column == 3);
}

TEST_CASE("a file that cannot be read says why") {
  const test::TemporaryFolder folder;
  CHECK(test::summary(load(folder / "absent.map").diagnostics()) == "file-error@0");
  CHECK(test::summary(load(folder.path()).diagnostics()) == "file-error@0");
  test::write_text(folder / "empty.map", "");
  CHECK(test::summary(load(folder / "empty.map").diagnostics()) == "empty-map@1");
}

TEST_CASE("a path may hold any characters") {
  const test::TemporaryFolder folder;
  const std::filesystem::path path = folder.path() / u8"\u00e9t\u00e9 \u5730\u56f3.map";
  test::write_text(path, test::world_text(test::box_text()));
  CHECK(test::must(load(path)).brushes().size() == 1);
}

TEST_CASE("a decimal-comma locale changes nothing") {
  if (std::setlocale(LC_ALL, "de_DE.UTF-8") == nullptr) {
    std::puts("SKIPPED because the German locale is not installed");
    return;
  }
  const auto map = parse(test::world_text(
      "\"wait\" \"0.5\"\n" + test::box_text("( 0 0 2.5e0 ) ( 0 1 2.5 ) ( 1 0 2.5 ) a 0 0 0 1 1")));
  const std::optional<double> wait = map ? map->entities()[0].number("wait") : std::nullopt;
  REQUIRE(std::setlocale(LC_ALL, "C") != nullptr);
  REQUIRE(wait == 0.5);
  CHECK(measure(*map).volume == 5120);
}

TEST_CASE("texture names match without case or folder") {
  CHECK(same_texture("Textures\\Yard\\TILE", "yard/tile"));
  CHECK(same_texture("", ""));
  CHECK_FALSE(same_texture("yard/tile", "yard/tiles"));
  CHECK_FALSE(same_texture("textures_a", "a"));
}

TEST_CASE("the WADs are under either key") {
  CHECK(parse(test::world_text("\"_wad\" \"b\"\n\"wad\" \"a\"\n"))->wad_key() == "a");
  CHECK(parse(test::world_text("\"_wad\" \"b\"\n"))->wad_key() == "b");
  CHECK(parse("{ }")->wad_key().empty());
}
