#include "collision/scenes.hpp"
#include "support/test.hpp"

#include <limits>

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// Eight by eight tiles of 64 units round zero, whose tops are at z = 0: blocks, pairs of wedges
/// and pairs of triangles.
Collider tiled_floor() {
  ColliderBuilder builder;
  for (int i = 0; i < 64; ++i) {
    const int row = i / 8;
    const Vec3 low{(i % 8 - 4) * 64.0, (row - 4) * 64.0, 0};
    const Vec3 high = low + Vec3{64, 64, 0};
    const Planes tile = block(low - Vec3{0, 0, 16}, high);
    if (i % 3 == 0) add_brush(builder, tile);
    for (const double side : {-1, 1}) {
      if (i % 3 == 1) add_brush(builder, cut(tile, {side, -side, 0}, low));
      if (i % 3 == 2)
        builder.add_triangle(low, high, low + Vec3{32 + 32 * side, 32 - 32 * side, 0});
    }
  }
  return builder.build();
}

} // namespace

TEST_CASE("a box never catches on a seam") {
  const Collider tiles = tiled_floor();
  Dice dice(2);
  for (int i = 0; i < 3000; ++i) {
    const PosedCollider floor{&tiles, i % 2 == 0 ? Pose{} : dice.pose(5000)};
    const Vec3 up = floor.pose.z_axis;
    const double clearance = 16 * (std::fabs(up.x) + std::fabs(up.y) + std::fabs(up.z));
    const auto above = [&](double height) {
      // On a coarse grid, so that ways often run through corners exactly.
      const Vec3 at = dice.within(12);
      return floor.pose.to_world(
          {16 * std::round(at.x), 16 * std::round(at.y), clearance + height});
    };
    const Bounds cube{{-16, -16, -16}, {16, 16, 16}};
    const double height = std::array{1.0 / 128, 0.0, -0.0004}[dice.below(3)];
    CAPTURE(i, height);
    const Way along{above(height), above(height)};
    REQUIRE(!trace_box(floor, cube, along.start, along.end).hit);

    const double drop = std::array{0.01, 16.0, 64.0}[dice.below(3)];
    const Way down{above(drop), above(-drop)};
    const Trace landing = trace_box(floor, cube, down.start, down.end);
    REQUIRE(landing.hit);
    REQUIRE(near(landing.hit->normal, up, 1e-9));
  }
}

TEST_CASE("a capsule never catches on a seam") {
  const Collider tiles = tiled_floor();
  Dice dice(2);
  for (int i = 0; i < 3000; ++i) {
    const PosedCollider floor{&tiles, i % 2 == 0 ? Pose{} : dice.pose(5000)};
    const Vec3 up = floor.pose.z_axis;
    const auto above = [&](double height) {
      const Vec3 at = dice.within(12);
      return floor.pose.to_world({16 * std::round(at.x), 16 * std::round(at.y), 16 + height});
    };
    // Standing on the floor, and lying on it as on a wall.
    const Capsule capsule{{}, (i % 4 < 2 ? up : floor.pose.x_axis) * 24, 16};
    const double height = std::array{1.0 / 128, 0.0, -0.0004}[dice.below(3)];
    CAPTURE(i, height);
    REQUIRE(!compiled::trace_shape(floor, capsule, above(height), above(height)).hit);

    const double drop = std::array{0.01, 16.0, 64.0}[dice.below(3)];
    const Trace landing = compiled::trace_shape(floor, capsule, above(drop), above(-drop));
    REQUIRE(landing.hit);
    REQUIRE(near(landing.hit->normal, up, 1e-6));
  }
}

TEST_CASE("nothing slips through a seam") {
  const Collider tiles = tiled_floor();
  for (int step = -6; step <= 6; ++step) {
    const double x = 32 * step;
    for (const Vec3 slant : {Vec3{0, 0, 50}, Vec3{50, 50, 50}, Vec3{0, 30, 50}}) {
      const Vec3 at{x, 64, 0};
      CHECK(near(trace_ray(tiles, at + slant, at - slant).position, at, 1e-9));
      CHECK(near(trace_box(tiles, {{}, {}}, at + slant, at - slant).position, at, 0.02));
      CHECK(
          near(compiled::trace_shape(tiles, Sphere{}, at + slant, at - slant).position, at, 0.02));
    }
  }
}

TEST_CASE("a box does not tunnel at any speed") {
  const Collider sheet = collider_of({block({0, -64, -64}, {0.01, 64, 64})});
  const double reach = GENERATE(100.0, 1e6, 1e12, 1e38);
  const Trace trace = trace_box(sheet, player, {-50, 0, 0}, {reach, 0, 0});
  CHECK(near(trace.position, {-16 - 1.0 / 128, 0, 0}, 1e-9));
}

TEST_CASE("tiny moves do not add up to a way in") {
  const Collider floor = collider_of({block({-64, -64, -16}, {64, 64, 0})});
  const double step = GENERATE(1e-3, 1e-5, 9e-7);
  Vec3 at{0, 0, 24};
  for (int i = 0; i < 5000; ++i) at = trace_box(floor, player, at, at - Vec3{0, 0, step}).position;
  CHECK(box_contents(floor, player, at) == Contents::none);
}

TEST_CASE("a box stops at a ridge and not at its faces' planes") {
  const Planes roof = cut(cut(block({-64, -64, -64}, {64, 64, 64}), {8, 0, 1}, {}), {-8, 0, 1}, {});
  const Trace trace = trace_box(collider_of({roof}), player, {0, 0, 500}, {0, 0, 0});
  CHECK(near(trace.position, {0, 0, 24 + 1.0 / 128}, 1e-9));
}

TEST_CASE("a ray from a surface hits it only when it leads in") {
  const Collider floor = collider_of({block({-64, -64, -16}, {64, 64, 0})});
  const Vec3 start{0, 0, GENERATE(0.0, 1e-9, -0.0005)};
  CHECK(!trace_ray(floor, start, {30, 0, 10}).hit);
  const Trace inwards = trace_ray(floor, start, {30, 0, -10});
  REQUIRE(inwards.hit);
  CHECK(near(inwards.position, start, 1e-8));
  CHECK(!inwards.hit->started_inside);
  CHECK(point_contents(floor, start) == Contents::solid);
}

TEST_CASE("a trace from inside gives the shortest way out") {
  const Collider floor = collider_of({block({-64, -64, -16}, {64, 64, 0})});
  const Vec3 way = GENERATE(Vec3{}, Vec3{0, 0, 100});
  for (const Trace& trace : {trace_ray(floor, {0, 0, -3}, Vec3{0, 0, -3} + way),
                             trace_box(floor, player, {0, 0, 21}, Vec3{0, 0, 21} + way)}) {
    REQUIRE(trace.hit);
    CHECK(trace.hit->started_inside);
    CHECK(trace.fraction == 0);
    CHECK(trace.hit->normal == Vec3{0, 0, 1});
    CHECK(trace.hit->depth == 3);
  }
}

TEST_CASE("a hit names the model and has its turned normal") {
  const Collider door = collider_of({block({0, -2, 0}, {64, 2, 96})});
  const std::vector<PosedCollider> world{{}, {&door, turned_pose({100, 0, 0}, {0, 0, 5}, 90)}};
  const Trace trace = trace_ray(world, {0, 30, 10}, {200, 30, 10});
  REQUIRE(trace.hit);
  CHECK(near(trace.position, {98, 30, 10}, 1e-9));
  CHECK(near(trace.hit->normal, {-1, 0, 0}, 1e-12));
  CHECK(trace.hit->model == 1);
  CHECK(trace.hit->face == 3);
}

TEST_CASE("empty and unusable input has a defined answer") {
  const Collider floor = collider_of({block({-64, -64, -16}, {64, 64, 0})});
  const Vec3 free{1, 2, 100};
  const auto is = [](const Trace& trace, double fraction, Vec3 position) {
    return !trace.hit && trace.fraction == fraction && trace.position == position;
  };
  CHECK(is(trace_ray(floor, free, free), 1, free));
  CHECK(is(trace_box(floor, player, free, free), 1, free));
  CHECK(is(trace_box(floor, Bounds{}, free, {}), 0, free));
  CHECK(is(trace_ray(Collider{}, free, {}), 1, {}));
  CHECK(is(trace_ray(std::vector<PosedCollider>{}, free, {}), 1, {}));

  using Numbers = std::numeric_limits<double>;
  const double number = GENERATE(Numbers::quiet_NaN(), -Numbers::infinity(), Numbers::max());
  const Vec3 bad{0, number, 0};
  CHECK(is(trace_ray(floor, free, bad), 0, free));
  CHECK(is(trace_ray(floor, bad, free), 0, {}));
  CHECK(is(trace_box(floor, player, free, bad), 0, free));
  CHECK(is(trace_box(floor, {{}, bad}, free, {}), 0, free));
  CHECK(is(trace_ray(PosedCollider{&floor, {bad}}, free, -free), 1, -free));
  CHECK(point_contents(floor, bad) == Contents::none);
  CHECK(box_contents(floor, player, bad) == Contents::none);
  for (const Slide& slide :
       {slide_box(floor, player, free, bad, 1), slide_box(floor, player, free, {}, number),
        slide_box(floor, player, free, {}, -1), slide_box(floor, player, free, {}, 1, {.up = bad}),
        slide_box(floor, player, free, {}, 1, {.step_height = number})}) {
    CHECK(slide.stuck);
    CHECK(slide.position == free);
    CHECK(slide.velocity == Vec3{});
  }
}
