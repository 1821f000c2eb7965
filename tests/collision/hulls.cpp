#include "collision/scenes.hpp"
#include "support/test.hpp"

#include <quakemap/geometry/build.hpp>

#include <limits>

using namespace quakemap;
using namespace quakemap::test;

TEST_CASE("a hull has unique points and the faces and textures of its brush") {
  Planes planes = block({0, 0, 0}, {64, 32, 16});
  planes.insert(planes.begin(), {{1, 1, 1}, 1000}); // Misses the solid.
  const std::array<std::string_view, 7> textures{"none", "a", "b", "a", "c", "under", "top"};
  ColliderBuilder builder;
  REQUIRE(
      builder.add_hull(must(build_polyhedron(planes)), planes, {Contents::lava, 3, 7}, textures));
  Collider original = builder.build();
  const Hull hull = original.hulls()[0];
  const Collider collider = std::exchange(original, {});

  CHECK(builder.build().empty());
  CHECK(hull.points().size() == 8);
  CHECK(hull.bounds() == Bounds{{0, 0, 0}, {64, 32, 16}});
  REQUIRE(hull.planes().size() == 6);
  for (std::size_t i = 0; i < 6; ++i) {
    CHECK(hull.planes()[i] == planes[i + 1]);
    CHECK(hull.face(i) == i + 1);
    CHECK(hull.texture(i) == textures[i + 1]);
  }

  const Trace trace = trace_ray(collider, {8, 8, 116}, {8, 8, -84}, Contents::liquid);
  REQUIRE(trace.hit);
  CHECK(trace.fraction == 0.5);
  CHECK(trace.hit->normal == Vec3{0, 0, 1});
  CHECK(trace.hit->contents == Contents::lava);
  CHECK(trace.hit->map_entity == 3);
  CHECK(trace.hit->brush == 7);
  CHECK(trace.hit->face == 6);
  CHECK(trace.hit->texture == "top");
  CHECK(!trace_ray(collider, {8, 8, 116}, {8, 8, -84}).hit);
}

TEST_CASE("hulls come out in the unit and axes that were asked for") {
  const Pose mirrored_y_up{{1, 2, 3}, {1, 0, 0}, {0, 0, 1}, {0, 1, 0}};
  const Collider wedge =
      collider_of({cut(block({0, 0, 0}, {64, 32, 64}), {-3, 0, 3}, {})}, {1.0 / 32, mirrored_y_up});
  CHECK(wedge.bounds() == Bounds{{1, 2, 3}, {3, 4, 4}});
  CHECK(wedge.up() == Vec3{0, 1, 0});
  const Trace trace = trace_ray(wedge, {2, 10, 3.5}, {2, 0, 3.5});
  REQUIRE(trace.hit);
  CHECK(near(trace.position, {2, 3, 3.5}, 1e-12));
  CHECK(near(trace.hit->normal, normalized(Vec3{-1, 1, 0}), 1e-12));
}

TEST_CASE("a triangle blocks from both sides") {
  ColliderBuilder builder;
  REQUIRE(builder.add_triangle({0, 0, 0}, {64, 0, 0}, {0, 64, 0}, {.brush = 2}, "curve", 9));
  const Collider collider = builder.build();
  const double side = GENERATE(-1, 1);
  const Trace trace = trace_ray(collider, {8, 8, 10 * side}, {8, 8, -10 * side});
  REQUIRE(trace.hit);
  CHECK(trace.hit->normal == Vec3{0, 0, side});
  CHECK(trace.hit->is_triangle);
  CHECK(trace.hit->face == 9);
  CHECK(trace.hit->texture == "curve");
  CHECK(!trace_ray(collider, {40, 40, 10}, {40, 40, -10}).hit);
}

TEST_CASE("the builder refuses what is no hull") {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const Planes planes = block({0, 0, 0}, {1, 1, 1});
  const Polyhedron solid = must(build_polyhedron(planes));
  ColliderBuilder builder;
  CHECK(!builder.add_hull({}, planes));
  CHECK(!builder.add_hull(solid, std::span(planes).first(5)));
  CHECK(!builder.add_triangle({0, 0, 0}, {1, 1, 1}, {2, 2, 2}));
  CHECK(!builder.add_triangle({0, 0, 0}, {1, 0, 0}, {0, nan, 0}));
  CHECK(builder.build().empty());
  CHECK(!ColliderBuilder({.scale = 0}).add_hull(solid, planes));
  CHECK(!ColliderBuilder({.scale = nan}).add_hull(solid, planes));
}

TEST_CASE("the hierarchy copes with piled and with ever more distant hulls") {
  ColliderBuilder builder;
  for (int i = 0; i < 500; ++i) builder.add_triangle({0, 0, 0}, {0, 1, 0}, {0, 0, 1});
  for (int i = 0; i < 1000; ++i) {
    const double x = std::pow(1.1, i);
    builder.add_triangle({x, 0, 0}, {x, 1, 0}, {x, 0, 1});
  }
  int count = 0;
  for_each_overlap(builder.build(), {{-1e45, -1, -1}, {1e45, 2, 2}}, {}, Contents::all,
                   [&count](std::size_t, Hull) { ++count; });
  CHECK(count == 1500);
}
