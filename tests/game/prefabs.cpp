// misc_external_map.

#include "support/dice.hpp"
#include "support/test.hpp"
#include "texts.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/core/transform.hpp>
#include <quakemap/game/prefabs.hpp>
#include <quakemap/map/geometry.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// In five lines.
std::string use_of(std::string_view name, std::string_view keys = {}) {
  return fmt::format("{{\n\"classname\" \"misc_external_map\"\n\"_external_map\" \"{}\"\n"
                     "\"_external_map_classname\" \"func_wall\" {}\n}}\n",
                     name, keys);
}

/// The world takes one line, and eight more for a cube.
std::string map_text(std::string_view entities, std::string_view brushes = {}) {
  return fmt::format("{{ \"classname\" \"worldspawn\" {}}}\n{}", brushes, entities);
}

Result<Map> expand(std::string_view entities, std::vector<MemoryFile> prefabs,
                   PrefabOptions options = {}) {
  options.files = must(open_files({.sources = {files_in_memory(std::move(prefabs))}}));
  return expand_prefabs(must(compiled::parse(map_text(entities))), options);
}

std::string numbers_text(Vec3 v) { return fmt::format("{} {} {}", v.x, v.y, v.z); }

} // namespace

TEST_CASE("a prefab is scaled, turned and moved with its textures attached") {
  const std::string text =
      read_text(sample(GENERATE("dialects/quake.map", "dialects/quake2-valve220.map",
                                "dialects/quake3.map", "dialects/quake3-brushdef.map")));
  const Map prefab = must(compiled::parse(text));
  Dice dice(7);
  for (int round = 0; round < 8; ++round) {
    const Vec3 angles = round < 3 ? dice.whole_point(2) * 90 : dice.real_point(180);
    const Vec3 scale{round % 2 == 0 ? 1 : -2.0, dice.between(0.5, 2), round % 3 == 0 ? -1 : 1.0};
    const Vec3 origin = dice.whole_point(500);
    const Transform by = translation(origin) * rotation({0, 0, 1}, angles.y) *
                         rotation({0, 1, 0}, angles.x) * rotation({1, 0, 0}, angles.z) *
                         scaling(scale);
    const std::string keys =
        fmt::format(R"("origin" "{}" "_external_map_angles" "{}" "_external_map_scale" "{}")",
                    numbers_text(origin), numbers_text(angles), numbers_text(scale));
    INFO(keys);
    const Result<Map> map = expand(use_of("P.map", keys), {{"maps/p.map", text}});
    REQUIRE(summary(map.diagnostics()).empty());
    const Entity wall = map->entities()[1];
    CHECK(wall.classname() == "func_wall");
    CHECK(wall.value("origin") == "0 0 0");
    CHECK(wall.patches().size() == prefab.patches().size());
    REQUIRE(wall.brushes().size() == prefab.brushes().size());
    for (std::size_t b = 0; b < wall.brushes().size(); ++b) {
      const Polyhedron before = must(build_polyhedron(prefab.brushes()[b]));
      const double volume = must(build_polyhedron(wall.brushes()[b])).volume();
      CHECK(near(volume / before.volume(), std::fabs(scale.x * scale.y), 1e-6));
      for (const auto polygon : before.polygons()) {
        const Face old_face = prefab.brushes()[b].faces()[polygon.face()];
        const Face face = wall.brushes()[b].faces()[polygon.face()];
        const Plane plane = normalized(face.plane());
        for (std::size_t corner = 0; corner < polygon.size(); ++corner) {
          const Vec3 point = polygon[corner];
          REQUIRE(near(dot(plane.normal, by(point)), plane.distance, 1e-3));
          REQUIRE(near(face.uv_map()(by(point)), old_face.uv_map()(point), 0.01));
        }
      }
    }
  }
}

TEST_CASE("the short keys are as in ericw-tools") {
  const auto bounds_with = [](std::string_view keys) {
    const Map map = must(expand(use_of("p", keys), {{"p", map_text("", cube_text("a", 16))}}));
    return must(build_polyhedron(map.brushes()[0])).bounds();
  };
  CHECK(bounds_with(R"("_external_map_angle" "90")").min == Vec3{-16, 16, 0});
  CHECK(bounds_with(R"("_external_map_angles" "90 0 0" "_external_map_angle" "90")").min ==
        Vec3{0, 0, -32});
  CHECK(bounds_with(R"("angle" "90" "_external_map_scale" "0")").max == Vec3{32, 16, 16});
  CHECK(bounds_with(R"("_external_map_scale" "2")").max == Vec3{64, 32, 32});
}

TEST_CASE("prefabs nest, and lines stay unless the map is to be saved") {
  const std::vector<MemoryFile> files{
      {"kit/outer.map",
       map_text(use_of("inner.map", R"("origin" "0 0 32")") +
                    use_of("../kit/inner.map", R"("_external_map_angles" "30 20 10")") +
                    "{ \"classname\" \"light\" }",
                cube_text("a"))},
      {"kit/inner.map", map_text("{ \"classname\" \"func_door\" " + cube_text("b") + "}")}};
  const std::string entities =
      use_of("kit\\outer.map", R"("origin" "100 0 0")") + "{ \"classname\" \"last\" }";
  const Map map = must(expand(entities, files));
  REQUIRE(map.entities().size() == 3);
  REQUIRE(map.entities()[1].brushes().size() == 3);
  CHECK(must(build_polyhedron(map.brushes()[1])).bounds().min == Vec3{100, 0, 32});
  CHECK(map.entities()[2].source().location.line == 7);

  const Map saved = must(expand(entities, files, {.keep_lines = false}));
  CHECK(saved.dialect() == Dialect::quake_valve220);
  CHECK(saved.brushes()[2].faces()[1].source().location.line ==
        saved.brushes()[2].faces()[0].source().location.line + 1);
}

TEST_CASE("a bad prefab is refused where it is named") {
  const std::vector<MemoryFile> files{{"cube", map_text("", cube_text("a"))},
                                      {"empty", map_text("")},
                                      {"cut", "{\n\n\"classname\""},
                                      {"a", map_text(use_of("b"))},
                                      {"b", map_text("\n" + use_of("A"))}};
  for (const auto& [entity, expected, file] :
       std::initializer_list<std::tuple<std::string, const char*, const char*>>{
           {use_of("gone"), "bad-prefab@4", ""},
           {use_of("../../cube"), "bad-prefab@4", ""},
           {use_of("empty"), "bad-prefab@4", ""},
           {use_of(""), "bad-prefab@2", ""},
           {use_of("cube", R"("_external_map_scale" "1 0 1")"), "bad-prefab@5", ""},
           {use_of("cube", R"("_external_map_angles" "up")"), "bad-prefab@5", ""},
           {use_of("cube", cube_text("a")), "bad-prefab@2", ""},
           {use_of("cut"), "unexpected-end@3", "cut"},
           {use_of("a"), "bad-prefab@5", "b"}}) {
    INFO(entity);
    const Result<Map> map = expand(entity, files);
    CHECK_FALSE(map);
    CHECK(summary(map.diagnostics()) == expected);
    CHECK(map.diagnostics().at(0).file == file);
  }
}

TEST_CASE("prefabs that go too deep or multiply too far are refused before any is copied") {
  std::vector<MemoryFile> files{{"0", map_text("", cube_text("a"))}};
  for (int i = 1; i < 70; ++i) {
    const std::string use = use_of(std::to_string(i - 1));
    files.push_back({std::to_string(i), map_text(use + use)});
  }
  CHECK(must(expand(use_of("3"), files, {.max_depth = 4, .max_faces = 48})).brushes().size() == 8);
  for (const Result<Map>& refused :
       {expand(use_of("2") + use_of("3"), files, {.max_depth = 3}),
        expand(use_of("3"), files, {.max_faces = 47}), expand(use_of("69"), files),
        expand(use_of("69"), files, {.max_depth = 99})}) {
    CHECK_FALSE(refused);
    CHECK(summary(refused.diagnostics()).starts_with("limit-exceeded"));
  }
}

TEST_CASE("dump_map --prefabs reads beside the map and in the given folders only") {
  const TemporaryFolder folder;
  std::filesystem::create_directories(folder / "maps/Kit");
  write_text(folder / "maps/Kit/Near.map", map_text("", cube_text("a")));
  write_text(folder / "far.map", map_text("", cube_text("a")));
  const auto count = [&](std::string_view name, std::vector<std::string> flags) {
    write_text(folder / "maps/a.map", map_text(use_of(name)));
    flags.insert(flags.begin(), {(folder / "maps/a.map").string(), "--stats"});
    const Outcome outcome = run("dump_map", flags);
    return outcome.exit_code == 0 ? nlohmann::json::parse(outcome.out).at("brushes").get<int>()
                                  : -outcome.exit_code;
  };
  CHECK(count("kit/near.map", {}) == 0);
  CHECK(count("kit/near.map", {"--prefabs"}) == 1);
  CHECK(count("a.map", {"--prefabs"}) == -1);
  CHECK(count("../far.map", {"--prefabs"}) == -1);
  CHECK(count((folder / "far.map").generic_string(), {"--prefabs"}) == -1);
  CHECK(count("../far.map", {"--prefabs", "--textures", folder.path().string()}) == 1);
}
