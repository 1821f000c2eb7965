#include "import/helpers.hpp"

#include <random>

using namespace quakemap;
using namespace quakemap::test;

namespace {

XMotoLevel hills() { return must(parse_xmoto(read_text(sample("foreign/hills.lvl")))); }

int winding_round(Vec2 p, const std::vector<XMotoVertex>& outline) {
  int winding = 0;
  Vec2 a = outline.back().position;
  for (const XMotoVertex& vertex : outline) {
    const Vec2 b = vertex.position;
    if ((a.y <= p.y) != (b.y <= p.y) && a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x) > p.x) {
      winding += b.y > a.y ? 1 : -1;
    }
    a = b;
  }
  return winding;
}

int brushes_round(Vec3 point, const Map& map) {
  const auto behind = [point](const Plane& plane) {
    return dot(plane.normal, point) < plane.distance;
  };
  int count = 0;
  for (const Brush brush : map.brushes()) count += std::ranges::all_of(brush.planes(), behind);
  return count;
}

} // namespace

TEST_CASE("a level is read as typed data") {
  const XMotoLevel level = hills();
  CHECK(level.id == "hills");
  CHECK(level.info.name == "Hills & \"hollows\"");
  CHECK(level.info.border_texture == "Bricks");
  CHECK(level.script == "function OnLoad() return 1 < 2 end");
  CHECK(level.limits.bottom == -6);
  REQUIRE(level.layers.size() == 2);
  CHECK(level.layers[0].offset == Vec2{0.5, 0.25});
  REQUIRE(level.blocks.size() == 7);
  CHECK(level.blocks[0].vertices[2].position == Vec2{11, 7});
  CHECK(level.blocks[0].vertices[2].edge == "Grass");
  CHECK(level.blocks[0].place.location.line == 22);
  CHECK(level.blocks[0].place.location.column == 3);
  CHECK(level.blocks[1].texture == "default");
  CHECK(level.blocks[3].dynamic);
  REQUIRE(level.entities.size() == 4);
  CHECK(level.entities[0].radius == 0.2);
  CHECK(level.entities[1].parameters[0].second == "Arrow");
  CHECK(level.zones.at(0).boxes.at(1).top == 2);
}

TEST_CASE("each block becomes few prisms in its entity and layer") {
  struct Expected {
    double area;
    std::size_t prisms;
    std::string_view classname;
    double y;
  };
  const std::vector<Expected> table{
      {207, 5, "worldspawn", 0},        {4, 2, "worldspawn", 0},
      {32, 4, "worldspawn", 0},         {2, 1, "func_wall", 0},
      {40, 1, "func_illusionary", 128}, {3, 1, "func_illusionary", 256},
      {1, 1, "func_illusionary", -128}};
  const XMotoLevel level = hills();
  for (std::size_t i = 0; i < table.size(); ++i) {
    CAPTURE(level.blocks[i].id);
    const XMotoLevel alone{.layers = level.layers, .blocks = {level.blocks[i]}};
    const Map map = must(to_map(alone, {.border = false}));
    CHECK(near(area_of(alone), table[i].area, 1e-9));
    CHECK(map.brushes().size() <= table[i].prisms);
    CHECK(map.entities()[map.entities().size() - 1].classname() == table[i].classname);
    CHECK(measure(map).bounds.center().y == table[i].y);
  }
}

TEST_CASE("a level's border and entities and info reach the map") {
  const Result<Map> map = import_map(sample("foreign/hills.lvl"));
  REQUIRE(map);
  CHECK(summary(map.diagnostics()).empty());
  const double border = 80 * 60 - 40 * 20;
  CHECK(near(sound_totals(*map).volume / (128 * 32 * 32), 289 + 14 + border, 1e-9));
  CHECK(textures_of(*map) == "Bricks Dirt Grass Wood default trigger ");
  CHECK(map->entities()[0].value("message") == "Hills & 'hollows'");
  CHECK(unescape(*map->entities()[0].value("description")) == "Ride right.\nMind the gap.");
  CHECK(entity_with(*map, "classname", "info_player_start").vector("origin") == Vec3{-576, 0, -40});
  CHECK(entity_with(*map, "classname", "trigger_multiple").brushes().size() == 2);
  CHECK(entity_with(*map, "xmoto_id", "hinge").value("joint_type") == "pivot");
  const Entity sign = entity_with(*map, "classname", "xmoto_sprite");
  CHECK(sign.vector("origin") == Vec3{128, 0, 16});
  CHECK(sign.value("xmoto_origin") == "corner");
  CHECK(sign.value("angle") == "180");

  const Map small = must(to_map(hills(), {.scale = 2, .depth = 10}));
  CHECK(measure(small).bounds == Bounds{{-80, -15, -52}, {80, 25, 68}});
}

TEST_CASE("the prisms of a tangled outline cover once what it winds round") {
  std::mt19937 random(8); // NOLINT(*-msc*): the same cases each time
  int filled = 0;
  for (int round = 0; round < 150; ++round) {
    // Few places to stand make many touches, and many make general crossings.
    const unsigned places = round % 2 == 0 ? 6 : 6000;
    const auto coordinate = [&] { return 60.0 * static_cast<double>(random() % places) / places; };
    XMotoBlock block;
    block.vertices.resize(3 + random() % 20);
    for (XMotoVertex& vertex : block.vertices) vertex.position = {coordinate(), coordinate()};
    const Map map = must(to_map(XMotoLevel{.blocks = {block}}, {.border = false}));
    sound_totals(map);
    for (int probe = 0; probe < 100; ++probe) {
      const Vec2 p{static_cast<double>(random()) * 60 / 0x1p32,
                   static_cast<double>(random()) * 60 / 0x1p32};
      const int expected = winding_round(p, block.vertices) != 0 ? 1 : 0;
      // Corners are rounded to half a millimetre.
      const auto differs = [&](Vec2 step) {
        return (winding_round(p + step, block.vertices) != 0) != expected;
      };
      if (differs({0.001, 0}) || differs({-0.001, 0}) || differs({0, 0.001}) ||
          differs({0, -0.001}))
        continue;
      CAPTURE(round, p);
      REQUIRE(brushes_round({p.x * 32, 0, p.y * 32}, map) == expected);
      filled += expected;
    }
  }
  CHECK(filled > 3000);
}

TEST_CASE("a round block is cut so that no prism has over 64 faces") {
  XMotoBlock block;
  for (int i = 0; i < 300; ++i) block.vertices.push_back({detail::direction_of(i * 1.2) * 50});
  const Map map = must(to_map(XMotoLevel{.blocks = {block}}, {.border = false}));
  CHECK(map.brushes().size() <= 6);
  for (const Brush brush : map.brushes()) CHECK(brush.faces().size() <= 64);
}

TEST_CASE("an edge is looked up among the block's materials and no texture is a tool's") {
  const XMotoLevel level = must(parse_xmoto(R"(<level id="a"><block><usetexture id="Clip"/>
    <edges><material name="m" edge="Grass"/><material name="m" edge="Late"/></edges>
    <vertex x="0" y="0" edge="m"/><vertex x="0" y="2" edge="a b"/><vertex x="2" y="2" edge="a/b"/>
    <vertex x="2" y="0"/></block></level>)"));
  CHECK(textures_of(must(to_map(level, {.border = false}))) == "Grass a_b a_b_2 xmoto_Clip ");
}
