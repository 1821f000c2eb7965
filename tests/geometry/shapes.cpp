#include "support/invariants.hpp"
#include "support/solids.hpp"
#include "support/test.hpp"

#include <quakemap/geometry/build.hpp>

#include <algorithm>
#include <limits>
#include <numbers>
#include <vector>

using namespace quakemap;
using test::box_planes;

namespace {

constexpr double pi = std::numbers::pi;

Polyhedron sound_solid(const std::vector<Plane>& planes, std::size_t vertices,
                       std::size_t polygons) {
  Polyhedron solid = test::must(build_polyhedron(planes));
  const std::string broken = test::broken_invariant(solid, planes);
  INFO(broken);
  CHECK(broken.empty());
  CHECK(solid.vertices().size() == vertices);
  CHECK(solid.polygons().size() == polygons);
  return solid;
}

std::vector<Plane> cube_with(std::initializer_list<Plane> more) {
  std::vector<Plane> planes = box_planes({0, 0, 0}, {32, 32, 32});
  planes.insert(planes.end(), more);
  return planes;
}

std::vector<Plane> turned(std::vector<Plane> planes, Vec3 shift) {
  const Vec3 x = normalized(Vec3{3, 1, 2});
  const Vec3 y = normalized(cross(x, {0.3, -1, 5}));
  for (Plane& plane : planes) {
    plane.normal = x * plane.normal.x + y * plane.normal.y + cross(x, y) * plane.normal.z;
    plane.distance += dot(plane.normal, shift);
  }
  return planes;
}

Vec3 on_circle(int i, int count, double radius) {
  return {radius * std::cos(2 * pi * i / count), radius * std::sin(2 * pi * i / count), 0};
}

Code refusal(const std::vector<Plane>& planes, const Limits& limits = {}) {
  const auto solid = build_polyhedron(planes, limits);
  REQUIRE_FALSE(static_cast<bool>(solid));
  return solid.diagnostics().back().code;
}

} // namespace

TEST_CASE("a box is the same by the direct and the general path") {
  std::vector<Plane> planes = box_planes({-8, 0, 4}, {56, 32, 20});
  const double scale = GENERATE(1.0, 3.0);
  for (Plane& plane : planes) plane = {plane.normal * scale, plane.distance * scale};
  const Polyhedron box = sound_solid(planes, 8, 6);
  CHECK(box.volume() == 32768);
  CHECK(box.area() == 7168);
  CHECK(box.bounds() == Bounds{{-8, 0, 4}, {56, 32, 20}});
}

TEST_CASE("a cylinder of 256 sides") {
  std::vector<Plane> planes{{{0, 0, 1}, 64}, {{0, 0, -1}, 0}};
  for (int i = 0; i < 256; ++i) planes.push_back({on_circle(i, 256, 1), 100});
  CHECK(test::near(sound_solid(planes, 512, 258).volume(), 256 * 1e4 * std::tan(pi / 256) * 64,
                   1e-6));
}

TEST_CASE("a cone of 64 faces has one apex") {
  const Vec3 at = GENERATE(Vec3{}, Vec3{1000.1, -333.3, 17.7});
  std::vector<Plane> planes{{{0, 0, -1}, -at.z}};
  for (int i = 0; i < 64; ++i) {
    planes.push_back(plane_from_points(at + on_circle(i, 64, 100), at + Vec3{0, 0, 90},
                                       at + on_circle(i + 1, 64, 100)));
  }
  CHECK(test::near(sound_solid(planes, 65, 65).volume(), 32 * 1e4 * std::sin(pi / 32) * 30, 1e-5));
}

TEST_CASE("a sphere of 1000 faces") {
  const Polyhedron ball = sound_solid(test::sphere_planes(1000, 512), 1996, 1000);
  // Every face is 512 from the centre.
  CHECK(test::near(ball.volume(), ball.area() * 512 / 3, 1e-3));
  // A tangent hexagon of solid angle A exceeds the sphere by 1.5 times its mean squared radius,
  // which is 0.1604 A. No tiling does better, and a spiral does little worse.
  const double excess = (ball.area() / (4 * pi * 512 * 512) - 1) / (1.5 * 0.1604 * 4 * pi / 1000);
  CHECK((excess > 1 && excess < 1.1));
}

TEST_CASE("far and thin brushes keep their size") {
  const auto cube = box_planes({0, 0, 0}, {16, 16, 16});
  CHECK(test::near(sound_solid(turned(cube, {1e6, -1e6, 1e6}), 8, 6).volume(), 4096, 1e-5));
  const auto sliver = box_planes({0, 0, 0}, {100, 100, 0.01});
  CHECK(test::near(sound_solid(turned(sliver, {500, 600, 700}), 8, 6).volume(), 100, 1e-7));
  CHECK(sound_solid(box_planes({0, 0, 0}, {64, 64, 0x1p-16}), 8, 6).volume() == 0x1p-4);
}

TEST_CASE("planes that touch only an edge or a corner add no polygon") {
  std::vector<Plane> planes = cube_with({{{1, 1, 0}, 64}, {{1, 1, 1}, 96}, {{1, 2, 3}, 1e300}});
  for (std::size_t turn = 0; turn < planes.size(); ++turn) {
    std::rotate(planes.begin(), planes.begin() + 1, planes.end());
    CHECK(sound_solid(planes, 8, 6).volume() == 32768);
    CHECK(test::near(sound_solid(turned(planes, {9, 9, 9}), 8, 6).volume(), 32768, 1e-8));
    CHECK(build_polyhedron(planes).diagnostics().empty());
  }
}

TEST_CASE("planes that meet at a very shallow angle keep their ridge") {
  const double slope = GENERATE(1e-3, 1e-6, 1e-9);
  std::vector<Plane> planes = box_planes({-1024, 0, 0}, {1024, 64, 99});
  planes.push_back({{slope, 0, 1}, 16});
  planes.push_back({{-slope, 0, 1}, 16});
  const Polyhedron roof = sound_solid(planes, 10, 7);
  CHECK(test::near(roof.volume(), 2048 * 64 * (16 - 512 * slope), 1e-7));
  CHECK(std::count(roof.vertices().begin(), roof.vertices().end(), Vec3{0, 64, 16}) == 1);
}

TEST_CASE("an edge shorter than the tolerance is collapsed and a longer one stays") {
  sound_solid(cube_with({{{1, 1, 1}, 96 - 0.00005}}), 8, 6);
  sound_solid(cube_with({{{1, 1, 1}, 96 - 0.0002}}), 10, 7);
}

TEST_CASE("a duplicate or degenerate plane costs only itself") {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const auto planes =
      cube_with({{{0, 0, 5}, 160}, {{0, 0, 0}, 1}, {{nan, 1, 0}, 1}, {{1, 1, 0}, nan}});
  const auto solid = build_polyhedron(planes);
  REQUIRE(static_cast<bool>(solid));
  CHECK(test::summary(solid.diagnostics()) ==
        "duplicate-plane@0 degenerate-plane@0 degenerate-plane@0 degenerate-plane@0");
  CHECK(solid.diagnostics()[0].face == 6U);
  CHECK(solid->polygons()[5].face() == 5);
  CHECK(solid->volume() == 32768);
}

TEST_CASE("an off-grid plane given by its points in another order is a duplicate") {
  const Vec3 a{31.1, 0.3, 20.7};
  const Vec3 b{0.9, 3.3, 29.1};
  const Vec3 c{15.7, 30.1, 22.3};
  REQUIRE(plane_from_points(a, b, c) != plane_from_points(b, c, a));
  const auto solid =
      build_polyhedron(cube_with({plane_from_points(a, b, c), plane_from_points(b, c, a)}));
  CHECK(test::summary(solid.diagnostics()) == "duplicate-plane@0");
  CHECK(refusal(cube_with({plane_from_points(a, b, c), plane_from_points(b, a, c)})) ==
        Code::empty_brush);
}

TEST_CASE("welding leaves no vertex with only two faces") {
  const std::vector<Plane> planes{
      {{2.000000048, 0.999999983, -3.999999935}, 1699689.8531050505},
      {{-1.28e-07, -5.000000128, -5.0}, 1499609.8103999998},
      {{-5.000000128, -5.000000128, -5.0}, -3500390.1895999997},
      {{1.16e-07, 1e-09, 1.1500000000000001e-07}, 0.3157089355},
      {{1.999999999, -1e-09, 0.0}, 1999999.9992999998},
      {{-1.000000001, -3.0000000000000004e-09, 2e-09}, -1000000.0000998446}};
  CHECK(test::broken_invariant(test::must(build_polyhedron(planes)), planes) == test::no_fault);
}

TEST_CASE("open and empty brushes are told apart") {
  std::vector<Plane> open = cube_with({});
  open.pop_back();
  CHECK(refusal(open) == Code::open_brush);
  CHECK(refusal(turned(open, {})) == Code::open_brush);
  CHECK(refusal({}) == Code::open_brush);
  CHECK(refusal(box_planes({0, 0, 0}, {8, 8, 0})) == Code::empty_brush);
  CHECK(refusal(box_planes({0, 0, 0}, {8, -8, 8})) == Code::empty_brush);
  CHECK(refusal(cube_with({{{1, 1, 0}, 0}})) == Code::empty_brush);
  CHECK(refusal(cube_with({{{1, 1, 1}, -1e300}})) == Code::empty_brush);
}

TEST_CASE("a brush past a limit is refused") {
  CHECK(refusal(cube_with({}), {.max_brush_faces = 5}) == Code::limit_exceeded);
  CHECK(refusal(cube_with({}), {.max_coordinate = 31}) == Code::limit_exceeded);
}
