#include "cells.hpp"
#include "checks.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace quakemap::test {
namespace {

/// Compares the union of random boxes, moved by a map that keeps volumes, with the count of cells.
/// `side_areas` is what the map makes of a unit square across each axis.
void check_box_unions(std::uint64_t seed, const PointMap& move, Vec3 side_areas, double error) {
  Dice dice(seed);
  for (std::size_t round = 0; round < 60; ++round) {
    CAPTURE(round);
    const CellWorld world(dice, round % 20 == 19 ? 200 : 1 + dice.below(40));
    const CellCount count = world.count();
    const MeshFacts facts = closed_facts(world.scene(move));
    double area = 0;
    for (const auto& [source, sides] : count.sides) area += sides * side_areas[source % 100 / 2];
    REQUIRE(near(facts.area / (area * std::pow(CellWorld::cell, 2)), 1, error));
    REQUIRE(near(facts.volume / (count.volume * std::pow(CellWorld::cell, 3)), 1, error));
    REQUIRE(facts.backward == 0);
  }
}

/// How many times the mesh wraps a point, from the solid angles of its triangles.
double winding_number(const Mesh& mesh, Vec3 point) {
  double sum = 0;
  for (const MeshBatch& batch : mesh.batches) {
    for (std::size_t i = 0; i < batch.sources.size(); ++i) {
      const Vec3 a = normalized(corner_of(batch, i, 0) - point);
      const Vec3 b = normalized(corner_of(batch, i, 1) - point);
      const Vec3 c = normalized(corner_of(batch, i, 2) - point);
      sum += std::atan2(dot(a, cross(b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a));
    }
  }
  return sum / (2 * std::numbers::pi);
}

/// How far a point is outside the nearest brush's furthest plane. Below zero inside.
double height_above(const Scene& scene, Vec3 point) {
  double least = 1e9;
  for (const SceneBrush& brush : scene.brushes) {
    double most = -1e9;
    for (const Plane& plane : brush.planes) {
      const Plane unit = normalized(plane);
      most = std::max(most, dot(unit.normal, point) - unit.distance);
    }
    least = std::min(least, most);
  }
  return least;
}

TEST_CASE("boxes on a grid give the volume and area of their cells") {
  check_box_unions(1, {}, {1, 1, 1}, 1e-12);
}

TEST_CASE("sheared boxes give the volume and area of their cells") {
  const Vec3 x{1, 0, 0};
  const Vec3 y{0.5, 1, 0};
  const Vec3 z{-0.25, 0.75, 1};
  check_box_unions(
      2, [&](Vec3 p) { return x * p.x + y * p.y + z * p.z; },
      {length(cross(y, z)), length(cross(z, x)), length(cross(x, y))}, 1e-12);
}

TEST_CASE("rotated and rounded boxes give the volume and area of their cells") {
  const Vec3 degrees = GENERATE(Vec3{0, 0, 30}, Vec3{17, 41, 73}, Vec3{0.1, 0.2, 1});
  CAPTURE(degrees);
  check_box_unions(3, rotate_and_round(degrees), {1, 1, 1}, 1e-6);
}

TEST_CASE("the skin stays closed however nearly planes agree") {
  const double noise = GENERATE(1e-12, 1e-7, 1e-4, 5e-4, 1e-3, 3e-3, 0.1);
  Dice dice(4);
  for (int round = 0; round < 12; ++round) {
    CAPTURE(noise, round);
    const CellWorld world(dice, 25);
    const PointMap turn = rotate_and_round(round % 2 == 0 ? Vec3{} : dice.real_point(180), 15);
    const MeshFacts facts =
        closed_facts(world.scene([&](Vec3 p) { return turn(p) + dice.real_point(noise); }));
    const double volume = world.count().volume * std::pow(CellWorld::cell, 3);
    // A plane through three shaken corners is off by at most three times as much at the fourth.
    REQUIRE(near(facts.volume, volume, facts.area * (3 * std::sqrt(3) * noise + 0.002)));
  }
}

TEST_CASE("the skin of slanted brushes wraps just the points that are in one") {
  Dice dice(5);
  for (int round = 0; round < 30; ++round) {
    CAPTURE(round);
    Scene scene;
    for (int i = 0; i < 12; ++i) {
      // Small whole numbers make many planes meet exactly in one point or line.
      const Vec3 center = dice.whole_point(2) * 8;
      SceneBrush& brush = scene.add_box(center - Vec3{16, 16, 16}, center + Vec3{16, 16, 16});
      for (int cut = 0; cut < 5; ++cut) {
        const Vec3 normal = round % 2 == 0 ? dice.whole_point(2) : dice.real_point(2);
        brush.planes.push_back({normal, dot(normal, center) + 16});
        brush.faces.emplace_back();
      }
    }
    closed_facts(scene);
    const Mesh mesh = must(scene.mesh());
    for (int i = 0; i < 40; ++i) {
      const Vec3 point = dice.real_point(32);
      const double height = height_above(scene, point);
      if (std::fabs(height) < 0.01) continue;
      REQUIRE(near(winding_number(mesh, point), height < 0 ? 1 : 0, 1e-6));
    }
  }
}

TEST_CASE("the skin stays closed in every output space and far from the origin") {
  const double away = GENERATE(0.0, 3e4, 1e6, 1.6e7);
  const PointMap turn = rotate_and_round({17, 41, 73});
  Dice dice(6);
  for (int round = 0; round < 12; ++round) {
    CAPTURE(away, round);
    const Vec3 shift{away, -away, away / 3};
    const CellWorld world(dice, 30);
    Scene scene = world.scene([&](Vec3 p) { return turn(p) + shift; });
    scene.pivot = round % 2 == 0 ? shift + dice.real_point(100) : Vec3{};
    const Space space{.scale = std::pow(10, dice.real(3)),
                      .up = round % 3 == 0 ? Axis::y : Axis::minus_z,
                      .handedness = static_cast<Handedness>(dice.below(2)),
                      .winding = static_cast<Winding>(dice.below(2))};
    const MeshFacts facts = closed_facts(scene, {.space = space, .chunk_size = 48});
    if (round % 2 != 0) continue;
    const bool reversed =
        (space.handedness == Handedness::left) != (space.winding == Winding::clockwise);
    const double volume = world.count().volume * std::pow(CellWorld::cell * space.scale, 3);
    REQUIRE(near(facts.volume / volume, reversed ? -1 : 1, 1e-6));
  }
}

TEST_CASE("a face's fragments are merged again") {
  Scene scene;
  scene.add_box({0, 0, -16}, {256, 256, 0});
  scene.add_box({32, 32, 0}, {64, 64, 32});
  scene.add_box({128, 48, 0}, {160, 200, 32});
  // Only the corners of the three boxes are left: 24 vertices on a sphere give 44 triangles.
  CHECK(closed_facts(scene).triangles == 44);
}

TEST_CASE("a T-junction becomes a vertex of the longer edge") {
  Scene scene;
  scene.add_box({0, 0, 0}, {64, 32, 16});
  scene.add_box({0, 32, 0}, {24, 64, 16});
  scene.add_box({24, 32, 0}, {64, 64, 16});
  CHECK(closed_facts(scene).triangles == 2 * 16 - 4);
}

TEST_CASE("holes that touch one another and the border are not filled") {
  Scene scene;
  scene.add_box({0, 0, -16}, {80, 80, 0});
  for (const Vec3 corner : {Vec3{16, 16, 0}, Vec3{32, 32, 0}, Vec3{48, 16, 0}, Vec3{48, 48, 0},
                            Vec3{16, 48, 0}, Vec3{64, 64, 0}, Vec3{32, 0, 0}}) {
    scene.add_box(corner, corner + Vec3{16, 16, 16});
  }
  CHECK(closed_facts(scene).backward == 0);
  CHECK(areas_by_source(must(scene.mesh())).at(5) == 80 * 80 - 7 * 16 * 16);
}

TEST_CASE("a floor under a thousand pillars is closed") {
  const MeshFacts facts = closed_facts(pillars(1024));
  CHECK(near(facts.volume, 2048.0 * 2048 * 16 + 1024.0 * 32 * 32 * 128, 1e-3));
  CHECK(facts.area == 2 * 2048.0 * 2048 + 4 * 2048 * 16 + 1024.0 * 4 * 32 * 128);
  CHECK(facts.backward == 0);
}

TEST_CASE("a sliver that floats flatten is removed without opening the skin") {
  // Out here floats are 1/16 apart, which puts many of the prism's corners in line.
  const bool keep_hidden = GENERATE(false, true);
  Scene scene;
  scene.add_prism(200, 64, 0, 32);
  scene.pivot = {1e6, 1e6, 0};
  CHECK(closed_facts(scene, {.keep_hidden = keep_hidden}).triangles == 4 * 200 - 4);
}

} // namespace
} // namespace quakemap::test
