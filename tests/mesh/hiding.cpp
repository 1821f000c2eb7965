#include "cells.hpp"
#include "checks.hpp"

namespace quakemap::test {
namespace {

constexpr MeshBrush wall{};
constexpr MeshBrush glass{.opaque = false};
constexpr MeshBrush water{.opaque = false, .liquid = 1};
constexpr MeshBrush lava{.opaque = false, .liquid = 2};

/// Two 16-unit cubes, the second moved along X.
Scene two_cubes(const MeshBrush& first, const MeshBrush& second, double shift) {
  Scene scene;
  scene.add_box({0, 0, 0}, {16, 16, 16}).settings = first;
  scene.add_box({shift, 0, 0}, {shift + 16, 16, 16}).settings = second;
  return scene;
}

using AreaPair = std::pair<double, double>;

AreaPair areas_of(const Scene& scene, std::uint32_t first, std::uint32_t second) {
  std::map<std::uint32_t, double> areas = areas_by_source(must(scene.mesh()));
  return {areas[first], areas[second]};
}

AreaPair facing_areas(const Scene& scene) { return areas_of(scene, 1, 100); }
AreaPair top_areas(const Scene& scene) { return areas_of(scene, 5, 105); }

TEST_CASE("only walls and the same liquid hide a face that they touch") {
  CHECK(facing_areas(two_cubes(wall, wall, 16)) == AreaPair{0, 0});
  CHECK(facing_areas(two_cubes(wall, glass, 16)) == AreaPair{256, 0});
  CHECK(facing_areas(two_cubes(water, wall, 16)) == AreaPair{0, 256});
  CHECK(facing_areas(two_cubes(water, water, 16)) == AreaPair{0, 0});
  CHECK(facing_areas(two_cubes(water, lava, 16)) == AreaPair{256, 256});
  CHECK(facing_areas(two_cubes(glass, water, 16)) == AreaPair{256, 256});
  CHECK(facing_areas(two_cubes(glass, glass, 16)) == AreaPair{256, 256});
}

TEST_CASE("of overlapping coplanar faces the more solid stays and then the later") {
  for (const MeshBrush& kind : {wall, glass, water}) {
    CHECK(top_areas(two_cubes(kind, kind, 4)) == AreaPair{64, 256});
  }
  CHECK(top_areas(two_cubes(wall, glass, 4)) == AreaPair{256, 64});
  CHECK(top_areas(two_cubes(glass, water, 4)) == AreaPair{256, 64});
  CHECK(top_areas(two_cubes(water, lava, 4)) == AreaPair{64, 256});
}

TEST_CASE("an undrawn wall hides what is behind it but not what is flush with it") {
  Scene scene = two_cubes(wall, wall, 4);
  for (MeshFace& face : scene.brushes[1].faces) face.drawn = false;
  CHECK(facing_areas(scene) == AreaPair{0, 0});
  CHECK(top_areas(scene) == AreaPair{256, 0});

  scene.brushes[1].settings.opaque = false;
  CHECK(closed_facts(scene).area == 6 * 256);
}

TEST_CASE("planes within the tolerance are one and others are not") {
  CHECK(facing_areas(two_cubes(wall, wall, 16.0009)) == AreaPair{0, 0});
  CHECK(facing_areas(two_cubes(wall, wall, 16.0011)) == AreaPair{256, 256});
  // The plane on whole units is the one that stays.
  const Mesh mesh = must(two_cubes(wall, wall, -0.0005).mesh());
  CHECK(mesh.bounds == Bounds{{0, 0, 0}, {16, 16, 16}});
}

TEST_CASE("large rotated slabs touch though their planes come from points one unit apart") {
  const PointMap turn = rotate_and_round({17, 41, 73});
  Dice dice(9);
  for (int round = 0; round < 20; ++round) {
    Scene scene;
    const Vec3 low = dice.whole_point(64);
    const Vec3 high = low + Vec3{2048, 2048, 0};
    scene.add_box(low - Vec3{0, 0, 16}, high, turn).planes[5] =
        plane_from_points(turn(low + Vec3{1, 0, 0}), turn(low), turn(low + Vec3{0, 1, 0}));
    scene.add_box(low, high + Vec3{0, 0, 16}, turn).planes[4] =
        plane_from_points(turn(high + Vec3{0, 1, 0}), turn(high), turn(high + Vec3{1, 0, 0}));
    REQUIRE(areas_of(scene, 5, 104) == AreaPair{0, 0});
  }
}

TEST_CASE("keep_hidden gives every drawn face whole") {
  Scene scene = two_cubes(wall, wall, 4);
  const MeshFacts facts = closed_facts(scene, {.keep_hidden = true});
  CHECK(facts.triangles == 24);
  CHECK(facts.area == 12 * 256);
  scene.brushes[0].faces[2].drawn = false;
  CHECK(!areas_by_source(must(scene.mesh({.keep_hidden = true}))).contains(2));
}

/// Walls, glass and two liquids, and with `undrawn` some faces that are not drawn.
CellWorld mixed_world(Dice& dice, bool undrawn) {
  const std::array kinds{wall, wall, glass, water, water, lava};
  CellWorld world(dice, 1 + dice.below(30));
  for (CellBox& box : world.boxes) {
    box.settings = kinds[dice.below(kinds.size())];
    for (std::uint32_t face = 0; face < 6 && undrawn; ++face) {
      box.undrawn |= std::uint32_t{dice.below(4) == 0} << face;
    }
  }
  return world;
}

TEST_CASE("in random mixtures each face keeps the cells that the rules give it") {
  const bool turned = GENERATE(false, true);
  Dice dice(7);
  for (int round = 0; round < 80; ++round) {
    CAPTURE(turned, round);
    const CellWorld world = mixed_world(dice, round % 2 == 0);
    const Mesh mesh = must(world.scene(turned ? rotate_and_round({17, 41, 73}) : nullptr).mesh());
    std::map<std::uint32_t, double> cells = areas_by_source(mesh);
    for (auto& entry : cells) {
      entry.second = std::round(100 * entry.second / (CellWorld::cell * CellWorld::cell)) / 100;
    }
    REQUIRE(cells == world.count().sides);
    if (round % 2 == 0) continue;
    const auto is_opaque = [&](std::uint32_t box) { return world.boxes[box].settings.opaque; };
    REQUIRE(facts_of(mesh, is_opaque).open_edges == 0);
  }
}

TEST_CASE("the brushes of one liquid give one closed skin") {
  Dice dice(8);
  CellWorld world(dice, 30);
  for (CellBox& box : world.boxes) box.settings = water;
  const double volume = world.count().volume * std::pow(CellWorld::cell, 3);
  CHECK(near(closed_facts(world.scene()).volume, volume, 1e-6));
}

} // namespace
} // namespace quakemap::test
