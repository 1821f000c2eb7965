#include "scenes.hpp"
#include "support/test.hpp"

#include <quakemap/collision/trace.hpp>

#include <limits>

using namespace quakemap;
using namespace quakemap::test;

namespace {

const std::string slab = box_text({0, 0, 0}, {64, 32, 16});
const std::string leaf = box_text({256, 128, 0}, {320, 136, 96}, {"wood"});
const std::string hinge = box_text({248, 124, 40}, {264, 140, 56}, {"origin"});

std::vector<Space> all_spaces() {
  std::vector<Space> spaces;
  for (int i = 0; i < 6 * 6 * 2; ++i) {
    const Space space{.scale = 0.25,
                      .up = static_cast<Axis>(i % 6),
                      .forward = static_cast<Axis>(i / 6 % 6),
                      .handedness = static_cast<Handedness>(i / 36)};
    if (space.valid()) spaces.push_back(space);
  }
  return spaces;
}

/// A bar along X from its origin at 100 0 0, in Doom 3's own notation.
std::string doom3_bar(std::string_view classname, Keys keys) {
  std::string brush = "{\nbrushDef3\n{\n";
  for (const char* plane :
       {"-1 0 0 0", "1 0 0 -64", "0 -1 0 -4", "0 1 0 -4", "0 0 -1 -4", "0 0 1 -4"}) {
    brush += "( " + std::string(plane) + " ) ( ( 0.5 0 0 ) ( 0 0.5 0 ) ) \"a/b\" 0 0 0\n";
  }
  return "Version 2\n" + world_text() +
         entity_text(classname, keys, "\"origin\" \"100 0 0\"\n" + brush + "}\n}\n");
}

} // namespace

TEST_CASE("a pivot is the origin brush or else the origin key or else the centre") {
  const auto pivot_of = [](Keys keys, const std::string& brushes) {
    const Level level = level_of(world_text(slab) + entity_text("func_door", keys, brushes));
    const Pose pose = level.entities()[1].pose;
    const Model& door = level.models()[1];
    CHECK(pose == Pose{pose.origin});
    CHECK(door.bounds == Bounds{Vec3{256, 128, 0} - pose.origin, Vec3{320, 136, 96} - pose.origin});
    CHECK(door.mesh.bounds == door.bounds);
    CHECK(door.collider.bounds() == door.bounds);
    CHECK(door.collider.hulls().size() == 1);
    return pose.origin;
  };
  CHECK(pivot_of({{"origin", "1 2 3"}}, hinge + leaf) == Vec3{256, 132, 48});
  CHECK(pivot_of({{"origin", "1 2 3"}, {"angle", "90"}}, leaf) == Vec3{1, 2, 3});
  CHECK(pivot_of({{"angles", "0 90 0"}}, leaf) == Vec3{288, 132, 48});
}

TEST_CASE("an origin brush in the world is a warning and is left out") {
  const Result<Level> level = try_level(world_text(slab + hinge));
  CHECK(summary(level.diagnostics()) == "bad-origin-brush@11");
  CHECK(level.diagnostics()[0].brush == 1U);
  CHECK(level->models()[0].bounds == Bounds{{0, 0, 0}, {64, 32, 16}});
}

TEST_CASE("a bad brush is one warning and costs only itself") {
  const std::string inside_out = box_text({8, 8, 8}, {0, 0, 0});
  const Result<Level> level =
      try_level(world_text(inside_out + slab) + entity_text("func_wall", {}, inside_out));
  CHECK(summary(level.diagnostics()) == "empty-brush@3 empty-brush@22");
  CHECK(volume_of(level->models()[0].mesh) == 64 * 32 * 16);
  CHECK(level->models().size() == 1);
  CHECK_FALSE(level->entities()[1].model);
}

TEST_CASE("a repeated face is one warning") {
  const std::string first_face = slab.substr(2, slab.find('\n', 2) - 1);
  const Result<Level> level = try_level(world_text("{\n" + first_face + slab.substr(2)));
  CHECK(summary(level.diagnostics()) == "duplicate-plane@5");
}

TEST_CASE("groups and detail and further worldspawns merge into the world") {
  const Level level =
      level_of(entity_text("func_group", {}, box_text({0, 0, 16}, {64, 32, 32})) +
               world_text(slab) + world_text(box_text({0, 0, 32}, {64, 32, 48})) +
               entity_text("func_detail_wall", {}, box_text({0, 0, 48}, {64, 32, 64})));
  REQUIRE(level.entities().size() == 1);
  CHECK(level.entities()[0].source.index() == 1);
  CHECK(area_of(level.models()[0].mesh) == 2 * (64 * 32 + 64 * 64 + 32 * 64));
  const std::optional<Hit> hit = trace_ray(level.colliders(), {8, 8, 100}, {8, 8, 0}).hit;
  REQUIRE(hit);
  CHECK(level.map().entities()[hit->map_entity].classname() == "func_detail_wall");
}

TEST_CASE("without a worldspawn nothing is merged or lost") {
  const Level level = level_of(entity_text("func_group", {}, slab));
  CHECK(level.find("worldspawn") == nullptr);
  REQUIRE(level.models().size() == 1);
  CHECK(volume_of(level.models()[0].mesh) == 64 * 32 * 16);
  CHECK(level_of("").entities().empty());
}

TEST_CASE("Doom 3 turns a model about its origin in every space") {
  const std::string text = GENERATE(doom3_bar("func_static", {{"rotation", "0 1 0 -1 0 0 0 0 1"}}),
                                    doom3_bar("func_static", {{"angle", "90"}}),
                                    doom3_bar("func_group", {{"angle", "90"}}));
  for (const Space& space : all_spaces()) {
    const Level level = level_of(text, {.space = space});
    const Trace trace =
        trace_ray(level.colliders(), space.point({100, 200, 0}), space.point({100, 0, 0}));
    REQUIRE(trace.hit);
    CHECK(near(trace.position, space.point({100, 64, 0}), 1e-9));
    CHECK(trace.hit->face == 1);
  }
}

TEST_CASE("a Doom 3 door is turned only if it has a movedir") {
  const Level slides = level_of(doom3_bar("func_door", {{"angle", "90"}}));
  CHECK(slides.entities()[1].pose == Pose{{100, 0, 0}});
  CHECK(slides.entities()[1].direction == Vec3{0, 1, 0});
  const Level turned = level_of(doom3_bar("func_door", {{"angle", "90"}, {"movedir", "-1"}}));
  CHECK(turned.entities()[1].pose.x_axis == Vec3{0, 1, 0});
  CHECK(turned.entities()[1].direction == Vec3{0, 0, 1});
}

TEST_CASE("a rotation that also scales keeps its turn") {
  const Result<Level> level =
      try_level(doom3_bar("func_static", {{"rotation", "0 -1.25 0 2.5 0 0 0 0 1"}}));
  CHECK(summary(level.diagnostics()) == "bad-property@7");
  CHECK(level->entities()[1].pose == Pose{{100, 0, 0}, {0, -1, 0}, {1, 0, 0}, {0, 0, 1}});
}

TEST_CASE("a rotate entity pivots at its target") {
  const std::string axle = entity_text("info_rotate", {{"targetname", "a"}, {"origin", "8 0 0"}});
  const std::string cube = box_text({8, 0, 0}, {40, 8, 8});
  const Level level = level_of(entity_text("rotate_object", {{"target", "a"}}, cube) +
                               entity_text("func_door", {{"target", "a"}}, cube) + axle);
  CHECK(level.entities()[0].pose == Pose{{8, 0, 0}});
  CHECK(level.models()[0].bounds == Bounds{{0, 0, 0}, {32, 8, 8}});
  CHECK(level.entities()[1].pose == Pose{{24, 4, 4}});
}

TEST_CASE("a model far from its pivot keeps its triangles or gets a warning") {
  const Result<Level> door = try_level(
      entity_text("func_door", {{"origin", "1e9 0 0"}}, box_text({0, 0, 0}, {2, 64, 64})));
  CHECK(summary(door.diagnostics()) == "far-model@3");
  CHECK(door->entities()[0].pose == Pose{{1, 32, 32}});
  CHECK(near(volume_of(door->models()[0].mesh), 2 * 64 * 64, 1e-6));
  const Result<Level> world = try_level(world_text(box_text({1e7, 0, 0}, {1e7 + 2, 64, 64})));
  CHECK(summary(world.diagnostics()) == "far-model@1");
}

TEST_CASE("one space holds for meshes and hulls and entities and lights") {
  const std::string text =
      world_text(slab) + entity_text("func_door", {{"angle", "-1"}}, leaf + hinge) +
      entity_text("light", {{"origin", "1 2 3"}, {"mangle", "30 -20 10"}, {"light", "200"}});
  const Level in_map = level_of(text);
  REQUIRE(all_spaces().size() == 48);
  for (const Space& space : all_spaces()) {
    const Level level = level_of(text, {.space = space});
    Bounds door;
    door.add(space.point({0, -4, -48}));
    door.add(space.point({64, 4, 48}));
    CHECK(level.models()[1].bounds == door);
    CHECK(level.models()[1].mesh.bounds == door);
    CHECK(level.models()[1].collider.bounds() == door);
    CHECK(level.entities()[1].pose == Pose{space.point({256, 132, 48})});
    CHECK(level.entities()[1].direction == space.direction({0, 0, 1}));
    CHECK(near(level.entities()[2].pose.to_world(space.point({4, 5, 6})),
               space.point(in_map.entities()[2].pose.to_world({4, 5, 6})), 1e-12));
    const Vec3 lit = illumination(in_map.lights()[0], {80, 50, -30}, {0, 0, 1});
    CHECK(lit.x > 0.1);
    CHECK(near(
        illumination(level.lights()[0], space.point({80, 50, -30}), space.direction({0, 0, 1})),
        lit, 1e-12));
  }
  CHECK(volume_of(level_of(text, {.space = {.winding = Winding::clockwise}}).models()[0].mesh) ==
        -64 * 32 * 16);
}

TEST_CASE("texture sizes are asked once for each drawn name") {
  std::vector<std::string> asked;
  const auto header = [&asked](std::string_view name) -> std::optional<TextureHeader> {
    asked.emplace_back(name);
    if (name == "Tile") return TextureHeader{128, 16};
    return name == "flat" ? std::optional(TextureHeader{}) : std::nullopt;
  };
  const Level level = level_of(world_text(box_text({0, 0, 0}, {32, 32, 32}, {"Tile", "", "TILE"}) +
                                          box_text({64, 0, 0}, {96, 32, 32}, {"skip", "", "{net"}) +
                                          box_text({128, 0, 0}, {160, 32, 32}, {"flat"})),
                               {.texture_header = header});
  CHECK(asked == std::vector<std::string>{"Tile", "{net", "flat"});
  REQUIRE(level.textures().size() == 3);
  CHECK(level.textures()[0].found);
  CHECK(level.textures()[1].transparency == Transparency::masked);
  CHECK(level.source_of(level.textures()[1].source).line == 17);
  CHECK_FALSE(level.textures()[2].found);
  for (const MeshBatch& batch : level.models()[0].mesh.batches) {
    const Vec2 size = batch.texture == 0 ? Vec2{128, 16} : Vec2{64, 64};
    for (const MeshVertex& vertex : batch.vertices) {
      if (vertex.normal[2] != 1) continue;
      CHECK(Vec2{std::remainder(vertex.uv[0] - vertex.position[0] / size.x, 1),
                 std::remainder(vertex.uv[1] + vertex.position[1] / size.y, 1)} == Vec2{});
    }
  }
}

TEST_CASE("patches are drawn and collide by the same rules") {
  const Level level =
      level_of(world_text(patch_text({0, 0, 0}, "a/arch") + patch_text({0, 0, 32}, "common/clip") +
                          patch_text({0, 0, 64}, "liquids/sea")) +
               entity_text("func_wall", {}, slab + patch_text({100, 0, 0}, "a/roof")));
  CHECK(area_of(level.models()[0].mesh) == 2 * 64 * 64);
  const TriangleSource roof = level.source_of(level.models()[1].mesh.batches.back().sources[0]);
  CHECK(roof.patch->texture() == "a/roof");
  CHECK(roof.entity.index() == 1);
  const auto stop = [&level](Contents mask) {
    return trace_ray(level.colliders(), {9, 40, 128}, {9, 40, -128}, mask).position.z;
  };
  CHECK(near(stop(Contents::all), 32, 1e-9));
  CHECK(near(stop(Contents::solid), 0, 1e-9));
}

TEST_CASE("the limit on triangles holds for all patches together") {
  const std::string patch = patch_text({}, "a/b");
  CHECK(try_level(world_text(patch + patch), {}, {}, {.max_patch_triangles = 4}));
  const Result<Level> level =
      try_level(world_text(patch + patch + patch + patch), {}, {}, {.max_patch_triangles = 4});
  CHECK_FALSE(level);
  CHECK(summary(level.diagnostics()) == "limit-exceeded@27");
}

TEST_CASE("smoothing follows the entity and then worldspawn and then the options") {
  const auto is_smooth = [](Keys world, Keys own, double angle = 0) {
    const Level level = level_of(world_text({}, world) + entity_text("func_detail", own, slab),
                                 {.smoothing_angle = angle});
    const auto& normal = level.models()[0].mesh.batches[0].vertices[0].normal;
    return normal[0] * normal[1] != 0;
  };
  CHECK_FALSE(is_smooth({}, {}));
  CHECK_FALSE(is_smooth({}, {{"_phong", "1"}}));
  CHECK(is_smooth({}, {{"_phong_angle", "95"}}));
  CHECK(is_smooth({{"_phong_angle", "1000"}}, {{"_phong", "1"}}));
  CHECK_FALSE(is_smooth({{"_phong_angle", "95"}}, {{"_phong", "0"}}));
  CHECK(is_smooth({}, {}, 95));
  CHECK_FALSE(is_smooth({{"_phong", "0"}}, {}, 95));
}

TEST_CASE("meshes and collision can each be left out") {
  const std::string text = world_text(slab + box_text({0, 0, 16}, {64, 32, 32}));
  const Level server = level_of(text, {.meshes = false});
  CHECK(server.models()[0].mesh.batches.empty());
  CHECK(server.textures().empty());
  CHECK(server.models()[0].collider.hulls().size() == 2);
  const Level exporter =
      level_of(text, {.collision = false, .keep_hidden = true, .chunk_size = 32});
  CHECK(exporter.models()[0].collider.empty());
  CHECK(area_of(exporter.models()[0].mesh) == 2 * 7168);
  CHECK(exporter.models()[0].mesh.chunks.size() > 1);
}

TEST_CASE("options that make no sense are refused") {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  for (const LevelOptions& options :
       {LevelOptions{.space = {.scale = 0}}, LevelOptions{.space = {.up = Axis::x}},
        LevelOptions{.chunk_size = -1}, LevelOptions{.smoothing_angle = nan},
        LevelOptions{.patch_error = 0}}) {
    const Result<Level> level = try_level(world_text(), options);
    CHECK_FALSE(level);
    CHECK(summary(level.diagnostics()) == "invalid-argument@0");
  }
}

TEST_CASE("a level is traced with its models moved or turned or removed") {
  const Level level = level_of(world_text(box_text({0, 300, 0}, {512, 316, 96})) +
                               entity_text("func_door_rotating", {}, hinge + leaf));
  std::vector<PosedCollider> world = level.colliders();
  const auto northwards = [&world] { return trace_ray(world, {258, 0, 48}, {258, 400, 48}); };
  CHECK(near(northwards().position.y, 128, 1e-9));
  CHECK(northwards().hit->model == 1);
  CHECK(northwards().hit->brush == 1);
  CHECK(northwards().hit->texture == "wood");
  world[1].pose = turned_pose(world[1].pose.origin, {0, 0, 1}, -90);
  CHECK(near(northwards().position.y, 68, 1e-9));
  world[1].pose.origin.z += 96;
  CHECK(near(northwards().position.y, 300, 1e-9));
  world = level.colliders();
  world[1].collider = nullptr;
  CHECK(northwards().hit->model == 0);
}
