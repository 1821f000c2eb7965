#include "atlas_oracle.hpp"
#include "scenes.hpp"
#include "support/dice.hpp"
#include "support/test.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/mesh/build_atlas.hpp>

#include <fmt/format.h>

#include <map>
#include <numbers>
#include <set>

using namespace quakemap;
using namespace quakemap::test;

namespace {

LevelOptions with_atlas(const AtlasOptions& atlas = {}) {
  return {.collision = false, .lightmap_uvs = true, .atlas = atlas};
}

Level charted(const std::string& text, const LevelOptions& options = with_atlas()) {
  Level level = level_of(text, options);
  CHECK(PaintedAtlas(level).fault() == no_fault);
  return level;
}

/// The charts that have a triangle for whose every corner `wanted` holds.
template <class Wanted> std::vector<Chart> charts_where(const Level& level, Wanted wanted) {
  std::vector<Chart> found;
  for (const Chart& chart : level.atlas().charts) {
    const auto triangles =
        std::span(level.atlas().triangles).subspan(chart.first_triangle, chart.triangle_count);
    if (std::any_of(triangles.begin(), triangles.end(), [&](const detail::ChartTriangle& triangle) {
          const MeshBatch& batch = level.models()[chart.mesh].mesh.batches[triangle.batch];
          const auto corner = [&](std::size_t i) {
            return wanted(batch.vertices[batch.indices[3 * triangle.triangle + i]]);
          };
          return corner(0) && corner(1) && corner(2);
        })) {
      found.push_back(chart);
    }
  }
  return found;
}

bool is_floor(const MeshVertex& vertex) { return vertex.position[2] == 0 && vertex.normal[2] == 1; }

/// Eight by eight brushes of 40 units, in two textures, with their tops at z = 0.
std::string tiled_floor() {
  std::string brushes;
  for (int x = 0; x < 8; ++x) {
    for (int y = 0; y < 8; ++y) {
      brushes += box_text({x * 40.0, y * 40.0, -16}, {x * 40.0 + 40, y * 40.0 + 40, 0},
                          {(x + y) % 2 == 0 ? "stone" : "wood"});
    }
  }
  return brushes;
}

/// A brush whose sides touch the sphere of this radius about the origin.
std::string brush_around(const std::vector<Vec3>& normals, double radius) {
  std::string text = "{\n";
  for (const Vec3 normal : normals) {
    const Vec3 u =
        normalized(cross(normal, std::fabs(normal.z) < 0.9 ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
    for (const Vec3 step : {Vec3{}, cross(normal, u), u}) {
      const Vec3 point = normal * radius + step * 64;
      text += fmt::format("( {} {} {} ) ", point.x, point.y, point.z);
    }
    text += "stone 0 0 0 1 1\n";
  }
  return text + "}\n";
}

std::string pillar(int sides) {
  std::vector<Vec3> normals{{0, 0, 1}, {0, 0, -1}};
  for (int i = 0; i < sides; ++i) {
    const double angle = 2 * std::numbers::pi * i / sides;
    normals.push_back({std::cos(angle), std::sin(angle), 0});
  }
  return brush_around(normals, 100);
}

/// The greatest distance between a point on the floor and the mean of the luxels that it reads,
/// where the floor's border is too far to count.
double floor_error(const Level& level, double low, double high) {
  double worst = 0;
  PaintedAtlas(level).probe([&](const Chart&, Vec3 point, const auto& taps) {
    if (point.z != 0 || std::min(point.x, point.y) < low || std::max(point.x, point.y) > high)
      return;
    Vec3 mean;
    for (const auto& [weight, paint] : taps)
      mean += (paint.chart ? paint.position : point) * weight;
    worst = std::max(worst, length(mean - point));
  });
  return worst;
}

} // namespace

TEST_CASE("lightmap UVs are off unless asked for, and sky has none") {
  const std::string text =
      world_text(box_text({0, 0, 0}, {64, 64, 16}) + box_text({0, 0, 64}, {64, 64, 80}, {"sky1"}));
  const Level plain = level_of(text);
  CHECK(plain.atlas() == Atlas{});
  CHECK(plain.models()[0].mesh.batches[0].lightmap_uvs.empty());
  const Level level = charted(text);
  CHECK(level.atlas().charts.size() == 6);
  CHECK(area_of(level.models()[0].mesh) == area_of(plain.models()[0].mesh));
  CHECK(charted(world_text()).atlas() == Atlas{});
}

TEST_CASE("a floor of many brushes is one chart, on the map's grid") {
  const Level level = charted(world_text(tiled_floor()));
  const std::vector<Chart> floors = charts_where(level, is_floor);
  REQUIRE(floors.size() == 1);
  std::set<std::pair<double, double>> centres;
  for (const Luxel& luxel : luxels_of(level.atlas(), floors[0], level.models()[0].mesh)) {
    CHECK(near(std::remainder(luxel.position.x, 16), 0, 1e-9));
    CHECK(near(std::remainder(luxel.position.y, 16), 0, 1e-9));
    centres.emplace(std::round(luxel.position.x), std::round(luxel.position.y));
  }
  CHECK(centres.size() == 21 * 21);

  std::map<std::array<float, 3>, std::array<float, 2>> uvs;
  for (const MeshBatch& batch : level.models()[0].mesh.batches) {
    for (std::size_t i = 0; i < batch.vertices.size(); ++i) {
      if (!is_floor(batch.vertices[i])) continue;
      const std::array<float, 2> uv = batch.lightmap_uvs[i];
      CHECK(uvs.try_emplace(batch.vertices[i].position, uv).first->second == uv);
    }
  }
}

TEST_CASE("samples spread over their luxel, and keep off the border") {
  const Level level = charted(world_text(tiled_floor()));
  const std::vector<Luxel> luxels = luxels_of(level.atlas(), charts_where(level, is_floor).at(0),
                                              level.models()[0].mesh, {.samples = 2, .inset = 0.5});
  REQUIRE(luxels.size() == 4 * 21 * 21);
  for (const Luxel& luxel : luxels) {
    for (const double part : {luxel.position.x, luxel.position.y}) {
      CHECK((near(std::fabs(part - 160), 159.5, 1e-9) ||
             near(std::fabs(std::remainder(part, 16)), 4, 1e-9)));
    }
    CHECK(luxel.normal == Vec3{0, 0, 1});
  }
}

TEST_CASE("no luxel is read from both sides of a thin wall") {
  for (const double left : {150.0, 156.0, 160.0, 163.0}) {
    CAPTURE(left);
    // The floor hangs together through a gap at the wall's end.
    const Level level =
        charted(world_text(tiled_floor() + box_text({left, 0, 0}, {left + 6, 280, 64})));
    double leak = 0;
    PaintedAtlas(level).probe([&](const Chart&, Vec3 point, const auto& taps) {
      if (point.z != 0 || point.y > 230 || point.y < 20 || std::fabs(point.x - left - 3) > 40)
        return;
      for (const auto& [weight, paint] : taps) {
        if (paint.chart && (paint.position.x - left - 3) * (point.x - left - 3) < -1) {
          leak = std::max(leak, weight);
        }
      }
    });
    CHECK(leak < 0.004);
  }
}

TEST_CASE("a floor that is larger than a page is cut without a step in its light") {
  const Level level =
      charted(world_text(tiled_floor()), with_atlas({.luxel_size = 3, .page_size = 64}));
  CHECK(charts_where(level, is_floor).size() >= 4);
  CHECK(level.atlas().pages.size() > 4);
  for (const AtlasPage page : level.atlas().pages) CHECK(std::max(page.width, page.height) <= 64);
  CHECK(floor_error(level, 4, 316) < 0.02);
  CHECK(fault_in(level) == no_fault);
}

TEST_CASE("a smoothed pillar is unrolled, and a plain one has a chart for each side") {
  const auto is_side = [](const MeshVertex& vertex) { return std::fabs(vertex.normal[2]) < 0.1; };
  CHECK(charts_where(charted(world_text(pillar(12))), is_side).size() == 12);
  const Level level = charted(world_text(pillar(12), {{"_phong", "1"}}));
  const std::vector<Chart> sides = charts_where(level, is_side);
  REQUIRE(sides.size() == 1);
  // Twelve sides of 53.6 units.
  CHECK(sides[0].width >= 42);
  CHECK(sides[0].width <= 43);
  for (const Luxel& luxel : luxels_of(level.atlas(), sides[0], level.models()[0].mesh)) {
    CHECK(near(dot(luxel.position, luxel.face_normal), 100, 1e-3));
    CHECK(dot(luxel.normal, normalized(Vec3{luxel.position.x, luxel.position.y, 0})) > 0.9999);
  }
}

TEST_CASE("a smoothed rock has few charts") {
  Dice dice(7);
  std::vector<Vec3> normals(150);
  for (Vec3& normal : normals) normal = dice.direction();
  const Level level = charted(world_text(brush_around(normals, 200), {{"_phong", "1"}}));
  CHECK(level.atlas().charts.size() > 3);
  CHECK(level.atlas().charts.size() < 30);
}

TEST_CASE("patches that continue one another share a chart") {
  const Level level = charted(world_text(patch_text({0, 0, 0}, "a") + patch_text({64, 0, 0}, "b")));
  REQUIRE(level.atlas().charts.size() == 1);
  CHECK(level.atlas().charts[0].width == 9);
  CHECK(level.atlas().charts[0].height == 5);
}

TEST_CASE("an entity's keys set the size of its own luxels") {
  const auto size_with = [](std::string_view classname, Keys keys) {
    const std::string box = box_text({0, 0, 0}, {64, 64, 64});
    const Level level =
        charted((classname == "worldspawn" ? "" : world_text()) + entity_text(classname, keys, box),
                with_atlas({.luxel_size = 8}));
    return level.atlas().charts.at(0).luxel_size;
  };
  CHECK(size_with("func_wall", {}) == 8);
  CHECK(size_with("func_wall", {{"_lmscale", "0.5"}}) == 4);
  CHECK(size_with("func_group", {{"_lightmapscale", "4"}}) == 32);
  CHECK(size_with("func_detail", {{"_world_units_per_luxel", "48"}}) == 48);
  CHECK(size_with("func_wall", {{"_lightmapsamplesize", "4"}, {"_ls", "3"}}) == 12);
  CHECK(size_with("worldspawn", {{"_world_units_per_luxel", "48"}, {"_lmscale", "2"}}) == 16);
  CHECK(size_with("func_wall", {{"_lmscale", "-1"}}) == 8);
  const std::string bad = world_text(box_text({0, 0, 0}, {8, 8, 8}), {{"_lmscale", "fine"}});
  CHECK(summary(try_level(bad, with_atlas()).diagnostics()) == "bad-property@3");
}

TEST_CASE("too many luxels are refused, and too large a face gets larger ones") {
  const std::string text = world_text(box_text({0, 0, 0}, {4096, 4096, 16}));
  CHECK(summary(try_level(text, with_atlas({.luxel_size = 0.001})).diagnostics()) ==
        "limit-exceeded@3");
  // The area alone is below this limit, and the padded charts are not.
  CHECK(!try_level(text, with_atlas({.max_luxels = 133000})));
  for (const AtlasOptions bad : {AtlasOptions{.luxel_size = 0}, AtlasOptions{.page_size = 65}}) {
    CHECK(summary(try_level(text, with_atlas(bad)).diagnostics()) == "invalid-argument@0");
  }
  const Result<Level> coarse = try_level(text, with_atlas({.page_size = 128}));
  REQUIRE(coarse);
  CHECK(coarse.diagnostics().at(0).code == Code::coarse_lightmap);
  CHECK(coarse->atlas().charts[0].luxel_size == 64);
  CHECK(PaintedAtlas(*coarse).fault() == no_fault);
}

TEST_CASE("charts are the same in every space") {
  const Map map = must(compiled::load(sample("courtyard.map")));
  LevelOptions options = with_atlas({.luxel_size = 64});
  const Level usual = must(make_level(map, options));
  options.space = {.scale = 1.0 / 32,
                   .up = Axis::y,
                   .forward = Axis::minus_z,
                   .handedness = Handedness::left,
                   .v_direction = VDirection::up};
  const Level other = must(make_level(map, options));
  CHECK(other.atlas().pages == usual.atlas().pages);
  CHECK((other.atlas().triangles == usual.atlas().triangles));
  options.space.winding = Winding::clockwise;
  options.chunk_size = 256;
  const Level chunked = must(make_level(map, options));
  CHECK(PaintedAtlas(chunked).fault() == no_fault);
  CHECK(fault_in(chunked) == no_fault);
}

TEST_CASE("a model whose lightmap UVs have moved has changed") {
  const std::string door = entity_text("func_door", {}, box_text({0, 0, 64}, {64, 8, 128}));
  const auto with_floor = [&](double width) {
    return level_of(world_text(box_text({0, 0, 0}, {width, 64, 16})) + door, with_atlas());
  };
  CHECK(compiled::compare_levels(with_floor(64), with_floor(64)).models.kept.size() == 2);
  const LevelChanges changes = compiled::compare_levels(with_floor(64), with_floor(640));
  CHECK(changes.models.changed.size() == 2);
  CHECK(changes.entities.kept == std::vector<Match>{{1, 1}});
}

TEST_CASE("lightmap UVs hold after sealing, merging and sorting, and a rebuild gives the same") {
  const std::string text = read_text(sample("courtyard.map"));
  const Map before = must(compiled::parse(text));
  const Map after = must(compiled::parse(
      text + entity_text("func_detail", {}, box_text({200, -220, 0}, {230, -170, 99}))));
  LevelOptions options = with_atlas({.luxel_size = 24, .page_size = 96});
  const std::size_t unsealed = must(make_level(after, options)).atlas().triangles.size();
  options.seal = options.visibility = options.merge_faces = true;
  const Level fresh = must(make_level(after, options));
  CHECK(fresh.atlas().triangles.size() < unsealed);
  CHECK(PaintedAtlas(fresh).fault() == no_fault);

  Level rebuilt = fresh;
  for (const Map& map : {before, after})
    rebuilt = must(compiled::rebuild_level(rebuilt, map, options));
  CHECK((rebuilt.atlas() == fresh.atlas()));
  CHECK((rebuilt.models()[0].mesh == fresh.models()[0].mesh));
}

TEST_CASE("build_atlas does for bare meshes what a level does") {
  const std::string text = world_text(pillar(7));
  std::vector<Mesh> meshes{level_of(text).models()[0].mesh};
  const Mesh before = meshes[0];
  CHECK(!build_atlas(meshes, {.max_luxels = 10}));
  CHECK(!build_atlas(meshes, {}, {.scale = 0}));
  CHECK((meshes[0] == before));
  const Level level = charted(text);
  CHECK((must(build_atlas(meshes)) == level.atlas()));
  CHECK((meshes[0] == level.models()[0].mesh));
}

TEST_CASE("real maps fill three quarters of their pages", "[slow]") {
  NEEDS_REFERENCE_FILES();
  for (const char* name : {"quake/id__e1m7.map", "quake3/openarena__fan.map"}) {
    CAPTURE(name);
    const Map map = must(compiled::load(reference_file("corpus") / name));
    const Level level = must(make_level(map, with_atlas()));
    const PaintedAtlas painted(level);
    CHECK(painted.fault() == no_fault);
    CHECK(painted.fill() >= 0.75);
  }
}
