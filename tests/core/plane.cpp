#include "support/test.hpp"

#include <quakemap/core/bounds.hpp>
#include <quakemap/core/plane.hpp>

#include <random>

using namespace quakemap;

TEST_CASE("clockwise points give an outward normal") {
  CHECK(plane_from_points({0, 0, 16}, {0, 64, 16}, {64, 0, 16}) == Plane{{0, 0, 1}, 16});
  CHECK(plane_from_points({0, 0, 0}, {0, 32, 0}, {32, 0, 24}) == Plane{{-768, 0, 1024}, 0});
  CHECK(normalized(Plane{{0, 3, 4}, 10}) == Plane{{0, 0.6, 0.8}, 2});
}

TEST_CASE("an off-grid axial plane keeps its coordinate exactly") {
  CHECK(plane_from_points({0.1, 0.3, 0.7}, {0.1, 9.7, 0.7}, {0.1, 0.3, 5.9}) ==
        Plane{{-1, 0, 0}, -0.1});
}

TEST_CASE("planes through integer points are exact") {
  std::mt19937 random(1);
  const auto coordinate = [&] { return static_cast<double>(random() % 131073) - 65536; };
  for (int i = 0; i < 2000; ++i) {
    const Vec3 a{coordinate(), coordinate(), coordinate()};
    const Vec3 b{coordinate(), coordinate(), coordinate()};
    const Vec3 c{coordinate(), coordinate(), coordinate()};
    const Plane plane = plane_from_points(a, b, c);
    const auto whole = [](double value) { return static_cast<std::int64_t>(value); };
    for (const Vec3 p : {a, b, c}) {
      REQUIRE(whole(plane.normal.x) * whole(p.x) + whole(plane.normal.y) * whole(p.y) +
                  whole(plane.normal.z) * whole(p.z) ==
              whole(plane.distance));
    }
  }
}

TEST_CASE("points in a line give no plane even when decimals round") {
  CHECK(plane_from_points({0, 0, 0}, {1, 1, 1}, {2, 2, 2}) == Plane{});
  CHECK(plane_from_points({5, 5, 5}, {5, 5, 5}, {5, 5, 5}) == Plane{});
  CHECK(plane_from_points({1000.1, 0.2, 0.3}, {1000.2, 0.4, 0.6}, {1000.4, 0.8, 1.2}) == Plane{});
  CHECK(plane_from_points({0, 0, 0}, {0, 0.001, 0}, {0.001, 0, 0}) == Plane{{0, 0, 1}, 0});
}

TEST_CASE("bounds start empty and grow") {
  Bounds box;
  CHECK(box.empty());
  box.add(Vec3{1, -2, 3});
  box.add(Bounds{});
  box.add(Vec3{3, 2, 3});
  CHECK_FALSE(box.empty());
  CHECK(box.center() == Vec3{2, 0, 3});
  CHECK(box.size() == Vec3{2, 4, 0});
}
