#include "import/helpers.hpp"

#include <quakemap/core/detail/pattern.hpp>
#include <quakemap/level/presets.hpp>

#include <fmt/format.h>

#include <map>

using namespace quakemap;
using namespace quakemap::test;

namespace {

Map bare_world(std::string_view text) {
  return must(to_map(must(parse_bzw(text)), {.ground = false}));
}

} // namespace

TEST_CASE("each object of the showroom has the volume and place worked out for it") {
  struct Expected {
    double volume;
    std::size_t brushes;
    Bounds bounds;
  };
  const std::map<std::string, Expected> table{
      {"turned_box", {96, 1, {{-82, -84, 0}, {-78, -76, 3}}}},
      {"lifted_box", {64, 1, {{-62, -82, 5}, {-58, -78, 9}}}},
      {"sheared_box", {32, 1, {{-42, -82, 0}, {-34, -78, 6}}}},
      {"spun_box", {48, 1, {{-21, -86, 0}, {-19, -80, 4}}}},
      {"ghost", {64, 1, {{-2, -82, 0}, {2, -78, 4}}}},
      {"pyramid", {108, 1, {{-83, -53, 0}, {-77, -47, 9}}}},
      {"hanging_pyramid", {108, 1, {{-63, -53, 2}, {-57, -47, 11}}}},
      {"meshbox", {160, 1, {{-42, -54, 0}, {-38, -46, 5}}}},
      {"meshpyr", {48, 1, {{-23, -52, 0}, {-17, -48, 6}}}},
      {"drum", {120, 1, {{-84, -22, 0}, {-76, -18, 5}}}},
      {"bend", {42, 3, {{-60, -28, 0}, {-52, -20, 2}}}},
      {"cone", {96, 1, {{-44, -24, 0}, {-36, -16, 6}}}},
      {"cut_cone", {72, 9, {{-24, -24, 0}, {-16, -16, 6}}}},
      {"gem", {80, 1, {{-83, 6, 0}, {-77, 14, 10}}}},
      {"dome", {125 * (1 + std::sqrt(2.0) / 3), 1, {{-65, 5, 0}, {-55, 15, 5}}}},
      {"tetra", {36, 1, {{-40, 10, 0}, {-34, 16, 6}}}},
      {"wedge", {96, 1, {{-20, 10, 0}, {-12, 16, 4}}}},
      {"shelf", {6, 2, {{0, 10, 4.875}, {8, 18, 5}}}},
      {"gate", {192, 2, {{34, -52, 0}, {46, -48, 16}}}},
      {"red_base", {50, 1, {{60, 60, 0}, {80, 80, 0.125}}}},
      {"flags", {200, 1, {{35, 65, 0}, {45, 75, 2}}}},
      {"west", {132, 5, {{-60.5, 54, 0}, {-59.5, 66, 11}}}},
      {"east", {80, 2, {{-4, 59.5, 0}, {4, 60.5, 10}}}},
      {"water", {10000, 1, {{-100, -100, 0}, {100, 100, 0.25}}}}};
  const BzwWorld showroom = must(parse_bzw(read_text(sample("foreign/showroom.bzw")),
                                           {.include = include_from(sample("foreign"))}));
  double sum = 0;
  for (const auto& [name, expected] : table) {
    INFO(name);
    BzwWorld alone = showroom;
    alone.objects = {*std::ranges::find(showroom.objects, name, &BzwObject::name)};
    const Map map = must(to_map(alone, {.ground = false}));
    const Measurements totals = sound_totals(map);
    CAPTURE(totals.volume / 512, totals.bounds.min / 8, totals.bounds.max / 8);
    CHECK(near(totals.volume / 512, expected.volume, 1e-4));
    CHECK(map.brushes().size() == expected.brushes);
    CHECK(near(totals.bounds.min / 8, expected.bounds.min, 1e-5));
    CHECK(near(totals.bounds.max / 8, expected.bounds.max, 1e-5));
    sum += expected.volume;
  }

  const Result<Map> whole = import_map(sample("foreign/showroom.bzw"));
  CHECK(summary(whole.diagnostics()) == "unknown-block@266");
  const double floor_and_walls = 204 * 204 * 2 + (204 * 204 - 200 * 200) * 4;
  CHECK(near(sound_totals(*whole).volume / 512, sum + floor_and_walls, 1e-3));
}

TEST_CASE("the showroom's entities keep their properties and links") {
  const Map map = must(import_map(sample("foreign/showroom.bzw")));
  CHECK(map.entities()[0].value("flagHeight") == "10");
  CHECK(entity_with(map, "name", "ghost").classname() == "func_illusionary");
  CHECK(entity_with(map, "classname", "bz_base").value("color") == "1");
  CHECK(entity_with(map, "classname", "bz_zone").value("zoneflag") == "GM 2");
  CHECK(entity_with(map, "classname", "bz_weapon").vector("origin") == Vec3{80, 160, 240});
  CHECK(entity_with(map, "classname", "bz_weapon").value("angle") == "45");
  CHECK(entity_with(map, "classname", "bz_msgzone").value("message") == "'Room #1' is open");

  const auto exit_of = [&map](std::string_view side, std::string_view key) {
    return entity_with(map, "targetname", entity_with(map, "name", side).value(key).value_or(""));
  };
  CHECK(exit_of("west:f", "target").value("name") == "east:f");
  CHECK(exit_of("west:f", "target2").value("name") == "east:b");
  CHECK(exit_of("west:b", "target").value("name") == "west:f");
  CHECK(exit_of("east:b", "target").value("name") == "west:b");
  CHECK(exit_of("west:f", "target").vector("origin") == Vec3{0, 480 + 4 + 32, 24});
  CHECK(exit_of("west:f", "target").value("angle") == "90");
}

TEST_CASE("a flipped pyramid stands on its apex") {
  const Map map =
      bare_world(GENERATE("pyramid\nsize 1 1 -1\nend", "meshpyr\nsize 1 1 1\nflipz\nend"));
  const Polyhedron solid = must(build_polyhedron(map.brushes()[0]));
  CHECK(std::ranges::count(solid.vertices(), Vec3{}) == 1);
}

TEST_CASE("a sphere is the hull of its rings") {
  const unsigned rings = GENERATE(2U, 4U, 7U, 16U);
  const Map map = bare_world("sphere\ndivisions " + std::to_string(rings) + "\nend");
  const Polyhedron solid = must(build_polyhedron(map.brushes()[0]));
  CHECK(solid.polygons().size() == 8 * rings * rings);
  CHECK(solid.vertices().size() == 4 * rings * rings + 2);
  for (const Vec3 corner : solid.vertices())
    REQUIRE(near(length(corner - Vec3{0, 0, 80}), 80, 1e-3));
}

TEST_CASE("materials give textures to sides and through groups") {
  const std::string start = "material\nname a\ntexture x/one.png\nend\n"
                            "material\nname b\naddtexture two\naddtexture three\nend\n"
                            "material\nname plain\ncolor 1 0 0\nend\n"
                            "define d\nbox\nmatref a\nend\nenddef\n";
  const auto textures = [&](const char* text) { return textures_of(bare_world(start + text)); };
  CHECK(textures("box\nmatref plain\nend") == "boxwall roof ");
  CHECK(textures("box\nsides matref 1\nend") == "roof two ");
  CHECK(textures("arc\nratio 0.5\nmatref a\ninside texture own\nend") == "one own ");
  CHECK(textures("group d\nend") == "one ");
  CHECK(textures("group d\nmatswap a b\nend") == "two ");
  CHECK(textures("group d\nmatref b\nend") == "two ");
  const Map lid = bare_world(start + "box\nz+ matref a\nend");
  for (const Face face : lid.brushes()[0].faces())
    CHECK((face.texture() == "one") == (face.plane().normal.z > 0));
}

TEST_CASE("groups pass on their team and their name") {
  const Map map = bare_world("define d\nbase\ncolor 1\nend\nteleporter t\nend\nenddef\n"
                             "group d\nname left\nteam 3\nend\nteleporter\nend\n"
                             "link\nfrom 0\nto left:t:B\nend");
  CHECK(entity_with(map, "classname", "bz_base").value("color") == "3");
  const std::string_view target = *entity_with(map, "name", "/t0:f").value("target");
  CHECK(entity_with(map, "targetname", target).value("name") == "left:t:b");
}

TEST_CASE("a mirrored face is thickened behind its front") {
  const Map map = bare_world("mesh\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nscale 1 1 -5\n"
                             "face\nvertices 0 1 2\nendface\nend");
  CHECK(sound_totals(map).bounds == Bounds{{0, 0, 0}, {8, 8, 1}});
}

TEST_CASE("server options change the defaults") {
  const BzwWorld world =
      must(parse_bzw("box\nend\noptions\n-set _worldSize 200 -set _boxHeight 3\nend"));
  CHECK(world.half_size == 100);
  CHECK(must(parse_bzw("options\n-j -worldsize 200\nend")).half_size == 200);
  CHECK(world.objects.at(0).size == Vec3{30, 30, 3});
  CHECK(must(to_map(must(parse_bzw("world\nnoWalls\nend")))).brushes().size() == 1);
}

TEST_CASE("a teleporter's front is its own +X") {
  const Map map = bare_world("teleporter t\nend");
  const Bounds front =
      must(build_polyhedron(entity_with(map, "name", "t:f").brushes()[0])).bounds();
  CHECK(front.min.x == 0);
  CHECK(entity_with(map, "targetname", "teleporter_side_0").vector("origin")->x > front.max.x);
}

TEST_CASE("a group tilts a box only if it has a material or a transform") {
  const auto bounds = [](const std::string& lines, const std::string& spin) {
    return sound_totals(bare_world("define d\nbox\npos 0 0 5\nsize 1 2 3\n" + lines +
                                   "end\nenddef\ngroup d\nspin " + spin + " 1 0 0\nend"))
        .bounds;
  };
  CHECK(bounds("", "90") == Bounds{{-8, -56, 0}, {8, -24, 24}});
  CHECK(bounds("", "180") == Bounds{{-8, -16, -64}, {8, 16, -40}});
  CHECK(bounds("color 1 0 0\n", "90") == Bounds{{-8, -64, -16}, {8, -40, 16}});
}

TEST_CASE("a pyramid of negative height hangs below its position unless it is plain") {
  const Polyhedron solid =
      must(build_polyhedron(bare_world("pyramid\nsize 1 1 -2\ntexture a\nend").brushes()[0]));
  CHECK(solid.bounds() == Bounds{{-8, -8, -16}, {8, 8, 0}});
  CHECK(std::ranges::count(solid.vertices(), Vec3{}) == 1);
  CHECK(sound_totals(bare_world("meshpyr\nsize 1 1 -2\nend")).bounds ==
        Bounds{{-8, -8, -32}, {8, 8, -16}});
}

TEST_CASE("a material's number counts those of objects and equal ones once") {
  const std::string start = "box\nend\n"
                            "box\ntop texture lid\nend\n"
                            "material\ntexture a\ncolor 1 0 0\nend\n"
                            "material\ntexture a\ndiffuse 1.0 0 0 1\nend\n"
                            "material\ntexture b\nend\n"
                            "material\ntexture b\ncolor 1 1 1\nend\n"
                            "material\ntexture b\nnoradar\nend\n"
                            "mesh\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\ntexture c\n"
                            "face\nvertices 0 1 2\nendface\nend\n";
  std::string textures;
  for (const char number : std::string("0123456")) {
    const Map map = bare_world(start + "pyramid\nmatref " + number + "\nend");
    (textures += map.brushes()[3].faces()[0].texture()) += ' ';
  }
  CHECK(textures == "boxwall lid roof a b b c ");
}

TEST_CASE("different images have different names and a key leads back") {
  std::string text;
  for (const char* image : {"red/brick.png", "blue/brick.png", "red/brick", "red/Brick.png",
                            "\xD1\x81.png", "\xD1\x82.png", "far/roof.png", "roof.png"}) {
    text += std::string("box\ntexture ") + image + "\nend\n";
  }
  const Map map = bare_world(text);
  CHECK(textures_of(map) == "Brick_3 __ ___2 brick brick_2 roof roof_2 ");
  CHECK(map.entities()[0].value("bz_image_brick_2") == "blue/brick");
}

TEST_CASE("no image becomes a tool texture") {
  for (const Game game : {Game::quake, Game::half_life}) {
    for (const SurfaceRule& rule : preset_rules(game)) {
      if (rule.texture.empty()) continue;
      for (const std::string filler : {"", "x"}) {
        std::string image;
        for (const char c : rule.texture) image += c == '*' ? filler : std::string(1, c);
        const Map map = bare_world("box\ntexture " + image + "\nend");
        const std::string_view name = map.brushes()[0].faces()[0].texture();
        CAPTURE(rule.texture, name);
        CHECK_FALSE(quakemap::detail::fits_texture(rule.texture, name));
      }
    }
  }
}

TEST_CASE("a terrain's plates fill the layer under it without overlapping") {
  std::string text = "mesh\n";
  for (int i = 0; i < 25; ++i)
    text += fmt::format("vertex {} {} {}\n", i % 5, i / 5, i * i % 7 * 0.3);
  for (int i = 0; i < 20; ++i) {
    if (i % 5 == 4) continue;
    text +=
        fmt::format("face\nvertices {0} {1} {2}\nendface\nface\nvertices {0} {2} {3}\nendface\n", i,
                    i + 1, i + 6, i + 5);
  }
  const Measurements totals = sound_totals(bare_world(text + "end"));
  CHECK(near(totals.volume, 32 * 32, 1e-3));
  CHECK(near(totals.bounds.size(), {32, 32, 1.2 * 8 + 1}, 1e-4));
}

TEST_CASE("plates are mitred at a ridge") {
  const Map map =
      bare_world("mesh\nvertex 0 0 0\nvertex 0 1 0\nvertex -1 1 0\nvertex -1 0 0\n"
                 "vertex 0 0 -1\nvertex 0 1 -1\n" +
                 std::string(GENERATE("", "scale -1 1 1\n")) +
                 "face\nvertices 0 1 2 3\nendface\nface\nvertices 1 0 4 5\nendface\nend");
  CHECK(near(sound_totals(map).volume, (8 * 8 - 7 * 7) * 8, 1e-4));
}
