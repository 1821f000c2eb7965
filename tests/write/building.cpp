#include "common.hpp"

#include <array>
#include <limits>
#include <random>

using namespace quakemap;
using namespace quakemap::test;

namespace {

const double not_a_number = std::numeric_limits<double>::quiet_NaN();

Result<Map> build_world(const BrushDefinition& brush, Dialect dialect = Dialect::quake_valve220) {
  return build_map(std::vector<EntityDefinition>{{{{"classname", "worldspawn"}}, {brush}}},
                   dialect);
}

Result<Map> build_pair(const std::string& key, const std::string& value,
                       Dialect dialect = Dialect::quake) {
  return build_map(std::vector<EntityDefinition>{{{{key, value}, {"after", "1"}}}}, dialect);
}

double written_volume(const BrushDefinition& brush) {
  return must(build_polyhedron(must(build_world(brush)).brushes()[0])).volume();
}

bool has_integer_points(const BrushDefinition& brush) {
  bool whole = true;
  for (const FaceDefinition& face : brush.faces) {
    for (const Vec3 p : *face.points)
      whole &= p == Vec3{std::floor(p.x), std::floor(p.y), std::floor(p.z)};
  }
  return whole;
}

} // namespace

TEST_CASE("a prism along a negative axis is refused") {
  const std::array<Vec2, 3> outline{{{0, 0}, {8, 0}, {0, 8}}};
  CHECK(summary(make_prism(outline, 0, 8, "a", Axis::minus_z).diagnostics()) ==
        "invalid-argument@0");
}

TEST_CASE("numbers are short and have no exponent") {
  CHECK(format_number(-0.0) == "0");
  CHECK(format_number(-64) == "-64");
  CHECK(format_number(0.1) == "0.1");
  CHECK(format_number(0.1 + 0.2) == "0.30000000000000004");
  CHECK(format_number(-1.25e-7) == "-0.000000125");
  CHECK(format_number(1e-5) == "0.00001");
  CHECK(format_number(1.5e20) == "150000000000000000000");
  CHECK(format_number(1e-300) == "1e-300");
  CHECK(format_vector({1, -2.5, 3}) == "1 -2.5 3");

  std::mt19937_64 random(1);
  int wrong = 0;
  for (int i = 0; i < 20000; ++i) {
    const auto number =
        std::ldexp(static_cast<double>(static_cast<std::int64_t>(random())), i % 250 - 170);
    wrong += int{parse_number(format_number(number)) != number ||
                 contains(format_number(number), "e") !=
                     (std::fabs(number) < 1e-40 || std::fabs(number) >= 1e41)};
  }
  CHECK(wrong == 0);
}

TEST_CASE("a built map is laid out as TrenchBroom does") {
  const Map map = must(build_world(must(make_box({{0, 0, 0}, {64, 32, 16}}, "rock"))));
  CHECK(map.text().starts_with(
      "// Game: Quake\n// Format: Valve\n// entity 0\n{\n\"classname\" \"worldspawn\"\n"
      "\"mapversion\" \"220\"\n// brush 0\n{\n"
      "( 0 0 0 ) ( 0 32 0 ) ( 0 0 16 ) rock [ 0 1 0 0 ] [ 0 0 -1 0 ] 0 1 1\n"));
  CHECK(must(build_polyhedron(map.brushes()[0])).bounds() == Bounds{{0, 0, 0}, {64, 32, 16}});
}

TEST_CASE("a built map reads as its dialect and keeps its place and UVs") {
  BrushDefinition box = must(make_box({{0, 0, 0}, {64, 32, 16}}, "a/b"));
  box.faces[5].alignment = {Projection::axial, {8, -4}, 30, {0.5, 2}};
  const std::vector<EntityDefinition> entities{
      {{{"classname", "worldspawn"}}}, {{{"classname", "func_door"}, {"origin", "5 6 7"}}, {box}}};
  REQUIRE(writable_dialects().size() == 12);
  for (const Dialect dialect : writable_dialects()) {
    INFO(to_string(dialect));
    const Result<Map> map =
        build_map(entities, dialect, {[](std::string_view) { return TextureHeader{128, 32}; }});
    REQUIRE(summary(map.diagnostics()).empty());
    CHECK(map->dialect() == dialect);
    CHECK(must(build_polyhedron(map->brushes()[0])).bounds() == Bounds{{0, 0, 0}, {64, 32, 16}});
    Vec2 uv = top_of(*map).uv({40, 24, 16});
    if (top_of(*map).uv_map().unit == UvUnit::repeats) uv = {uv.x * 128, uv.y * 32};
    CHECK(near(uv, {101.282032, -4.392305}, 1e-6));
  }
  CHECK(summary(build_map(entities, Dialect::quark).diagnostics()) == "invalid-argument@0");
}

TEST_CASE("a prism takes its outline either way round and along any axis") {
  std::vector<Vec2> outline{{0, 0}, {32, 0}, {64, 0}, {64, 0}, {0, 32}, {0, 0}};
  for (int lap = 0; lap < 2; ++lap, std::reverse(outline.begin(), outline.end())) {
    for (const auto& [axis, corner] :
         {std::pair{Axis::x, Vec3{10, 64, 32}}, {Axis::y, {64, 10, 32}}, {Axis::z, {64, 32, 10}}}) {
      const BrushDefinition prism = must(make_prism(outline, 0, 10, "a", axis));
      CHECK(prism.faces.size() == 5);
      CHECK(has_integer_points(prism));
      CHECK(near(written_volume(prism), 10240, 1e-9));
      CHECK(must(build_polyhedron(must(build_world(prism)).brushes()[0])).bounds().max == corner);
    }
  }
}

TEST_CASE("shapes with no volume or a dent are refused") {
  using Outline = std::vector<Vec2>;
  CHECK_FALSE(make_prism(Outline{}, 0, 1, "a"));
  CHECK_FALSE(make_prism(Outline{{0, 0}, {1, 1}, {2, 2}}, 0, 1, "a"));
  CHECK_FALSE(make_prism(Outline{{0, 0}, {8, 0}, {1, 1}, {0, 8}}, 0, 1, "a"));
  CHECK_FALSE(make_prism(Outline{{0, 10}, {6, -8}, {-10, 3}, {10, 3}, {-6, -8}}, 0, 1, "a"));
  CHECK_FALSE(make_prism(Outline{{0, 0}, {8, 0}, {0, 8}}, 1, 1, "a"));
  CHECK_FALSE(make_prism(Outline{{0, 0}, {8, 0}, {0, not_a_number}}, 0, 1, "a"));
  CHECK_FALSE(make_box({}, "a"));
  CHECK_FALSE(make_box({{0, 0, 0}, {1, 1, not_a_number}}, "a"));
  CHECK(summary(make_brush(std::array{Plane{{0, 0, 1}, 0}}, "a").diagnostics()) == "open-brush@0");
  CHECK(summary(build_world({}).diagnostics()) == "invalid-argument@0");
  CHECK(summary(build_world(must(make_box({{0, 0, 0}, {1, 1, 1e9}}, "a"))).diagnostics()) ==
        "limit-exceeded@0");
  BrushDefinition box = must(make_box({{0, 0, 0}, {1, 1, 1}}, "a"));
  box.faces[2].alignment.offset.x = not_a_number;
  CHECK(summary(build_world(box).diagnostics()) == "invalid-argument@0");
}

TEST_CASE("integer planes get integer points that lie exactly on them") {
  std::mt19937 random(2);
  const auto point = [&random](unsigned reach) {
    const auto whole = [&] { return static_cast<double>(random() % (2 * reach + 1)) - reach; };
    return Vec3{whole(), whole(), whole()};
  };
  for (unsigned round = 0; round < 400; ++round) {
    const Vec3 center = point(4000);
    std::vector<Plane> planes;
    for (const FaceDefinition& face :
         must(make_box({center - Vec3{99, 99, 99}, center + Vec3{99, 99, 99}}, "")).faces) {
      planes.push_back(face.plane);
    }
    const Vec3 normal = point(1U << (round % 20));
    if (normal == Vec3{}) continue;
    planes.push_back({normal, dot(normal, center + point(40))});
    const BrushDefinition brush = must(make_brush(planes, "a"));
    CHECK(has_integer_points(brush));
    for (const Vec3 p : *brush.faces[6].points) CHECK(dot(normal, p) == planes[6].distance);
    CHECK(near(written_volume(brush), must(build_polyhedron(planes)).volume(), 1e-3));
  }
}

TEST_CASE("planes that pass through no integer point stay where they are") {
  const std::vector<Plane> planes{
      {{-1, 0, 0}, 0}, {{0, -1, 0}, 0}, {{0, 0, -1}, 0}, {{2, 2, 2}, 21}};
  CHECK(near(written_volume(must(make_brush(planes, "a"))), 10.5 * 10.5 * 10.5 / 6, 1e-9));
}

TEST_CASE("values are escaped or refused") {
  const auto written = [](const std::string& value) {
    return std::string(must(build_pair("k", value)).entities()[0].value("k").value_or("absent"));
  };
  CHECK(written("say \"hi\"") == "say \\\"hi\\\"");
  CHECK(written("say \\\"hi\\\"") == "say \\\"hi\\\"");
  CHECK(written("a\r\nb\n}") == "a\\nb\\n}");
  CHECK(written("c:\\wads\\") == "c:\\wads\\");
  CHECK(summary(build_pair("k", "a\"b").diagnostics()) == "unwritable-text@0");
  CHECK_FALSE(build_pair("k", "a\"}"));
  CHECK_FALSE(build_pair("k", std::string("a\0b", 3)));
  CHECK_FALSE(build_pair("k", "a\"b", Dialect::doom3));
  CHECK_FALSE(build_pair("a\" \"b", "v"));
  CHECK_FALSE(build_pair("a\nb", "v"));
}

TEST_CASE("no key or value or texture name becomes structure") {
  std::mt19937 random(3);
  const auto nasty = [&random] {
    constexpr std::string_view alphabet = "\"\"\\\\{}()[]/*;# \n\t1a";
    std::string text;
    for (auto n = random() % 7; n > 0; --n) text += alphabet[random() % alphabet.size()];
    return text;
  };
  int accepted = 0;
  for (std::size_t round = 0; round < 3000; ++round) {
    const std::string text = nasty();
    INFO(text);
    const Dialect dialect = writable_dialects()[round % 12];
    const Result<Map> named = build_world(must(make_box({{0, 0, 0}, {8, 8, 8}}, text)), dialect);
    const bool no_escapes = dialect == Dialect::doom3 || dialect == Dialect::quake4;
    REQUIRE(static_cast<bool>(named) ==
            !(contains(text, "\n") || (no_escapes && contains(text, "\""))));
    if (named) CHECK((named->brushes()[0].faces().size() == 6 && top_of(*named).texture() == text));
    const Result<Map> keyed =
        round % 5 == 0 ? build_pair(text, "v", dialect) : build_pair("k", text, dialect);
    if (!keyed) continue;
    ++accepted;
    CHECK((keyed->entities().size() == 1 && keyed->entities()[0].properties()[1].key == "after"));
  }
  CHECK(accepted > 2000);
}

TEST_CASE("copies of entities build the same map") {
  for (const char* name : {"doom3", "doom3-valve220", "quake3-brushdef", "daikatana", "hexen2"}) {
    INFO(name);
    const Map map = dialect_sample(name);
    std::vector<EntityDefinition> entities;
    for (const Entity entity : map.entities()) entities.push_back(definition_of(entity));
    const Map copy = must(build_map(entities, map.dialect()));
    for (const Entity entity : map.entities()) {
      const EntityDefinition again = definition_of(copy.entities()[entity.index()]);
      CHECK(again.brushes == entities[entity.index()].brushes);
      CHECK(again.patches == entities[entity.index()].patches);
    }
  }
}

TEST_CASE("a patch needs a dialect that has them and a whole grid") {
  std::vector<EntityDefinition> entities{
      {.patches = {dialect_sample("quake3").patches()[0].definition()}}};
  CHECK(summary(build_map(entities, Dialect::quake).diagnostics()) == "invalid-argument@0");
  entities[0].patches[0].grid.points.pop_back();
  CHECK(summary(build_map(entities, Dialect::quake3).diagnostics()) == "bad-patch@0");
}
