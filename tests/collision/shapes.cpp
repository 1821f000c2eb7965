#include "collision/plain_distance.hpp"
#include "collision/scenes.hpp"
#include "support/test.hpp"

#include <limits>

using namespace quakemap;
using namespace quakemap::test;

namespace {

Capsule any_capsule(Dice& dice) {
  const Vec3 bottom = dice.within(10);
  const std::array axes{Vec3{}, Vec3{0, 0, dice.between(1, 50)}, dice.within(30)};
  return {bottom, bottom + axes[dice.below(3)], dice.below(8) == 0 ? 0.05 : dice.between(1, 30)};
}

/// Returns whether there was a hit from outside.
bool check_round_trace(const ColliderSet& world, const std::vector<PlainSolid>& solids,
                       const Capsule& capsule, Way way) {
  CAPTURE(way.start, way.end, capsule.bottom, capsule.top, capsule.radius);
  const Vec3 delta = way.end - way.start;
  const Trace trace = compiled::trace_shape(world, capsule, way.start, way.end, Contents::solid);
  const std::optional<double> expected = plain_trace(solids, capsule, way.start, delta);
  REQUIRE(trace.hit.has_value() == expected.has_value());
  if (!expected) return false;
  const Hit& hit = *trace.hit;
  REQUIRE(hit.started_inside == (*expected < 0));
  const auto& [collider, pose] = world.models()[hit.model];
  const PlainSolid solid(collider->hulls()[hit.hull], pose);
  if (hit.started_inside) {
    REQUIRE(near(solid.gap_to(capsule, way.start + hit.normal * hit.depth), 0, 1e-5));
    for (const Vec3 aside : {Vec3{0.1, 0, 0}, Vec3{0, -0.1, 0}, Vec3{0, 0, 0.1}, -hit.normal * 2}) {
      const Vec3 other_way = normalized(hit.normal + aside) * (hit.depth - 1e-4);
      REQUIRE(solid.gap_to(capsule, way.start + other_way) < 0);
    }
    return false;
  }
  const double left = dot(hit.normal, delta) * (trace.fraction - *expected);
  REQUIRE((near(left, 1.0 / 128, 1e-5) || (trace.fraction == 0 && left >= 0 && left < 1.0 / 128)));
  // The point is on the hull, and the normal leads from there to the capsule's axis.
  const Vec3 point = pose.to_world(hit.point);
  const Vec3 at = way.start + delta * *expected;
  REQUIRE(near(solid.gap_to({}, point), 0, 1e-4));
  REQUIRE(point_to_line(point + hit.normal * capsule.radius, at + capsule.bottom,
                        at + capsule.top) < 0.002);
  return true;
}

} // namespace

TEST_CASE("spheres and capsules agree with brute force") {
  Dice dice(GENERATE(1U, 2U));
  const Collider things = clutter(dice, 60);
  const Collider monster = make_collider(Capsule{{0, 0, -90}, {0, 0, 90}, 70}, things);
  const Collider crate = make_collider(Bounds{{-90, -60, 0}, {90, 60, 99}}, things);
  Pose mirrored = dice.pose(100);
  mirrored.y_axis = -mirrored.y_axis;
  const std::vector<PosedCollider> world{{&things},
                                         {&things, mirrored},
                                         {&monster, {dice.within(300)}},
                                         {&monster, dice.pose(300)},
                                         {&crate, dice.pose(300)}};
  const std::vector<PlainSolid> solids = plain_solids(world);

  int hits = 0;
  for (int i = 0; i < 500; ++i) {
    const Capsule capsule = any_capsule(dice);
    const Vec3 start = dice.within(400);
    hits += check_round_trace(world, solids, capsule, {start, start + dice.within(300)});

    Contents touched = Contents::none;
    for (const PlainSolid& solid : solids) {
      if (solid.first_overlap(capsule, start, {}) == -1) touched |= solid.contents;
    }
    REQUIRE(compiled::shape_contents(world, capsule, start) == touched);
  }
  CHECK(hits > 100);
}

TEST_CASE("capsules in real levels agree with brute force", "[slow]") {
  NEEDS_REFERENCE_FILES();
  const Arena arena(reference_file(GENERATE(e1m1, e2m4)));
  const std::vector<PlainSolid> solids = plain_solids(arena.collider);
  int hits = 0;
  for (const Way& way : ways_through(arena, 300, 300)) {
    hits += check_round_trace(arena.collider, solids, round_player, way);
  }
  CHECK(hits > 150);
}

TEST_CASE("a sphere meets an edge and a corner at its radius") {
  const Collider cube = collider_of({block({0, 0, 0}, {64, 64, 64})});
  const auto drop = [&cube](double x, double y) {
    return compiled::trace_shape(cube, Sphere{{}, 13}, {x, y, 200}, {x, y, 0});
  };
  CHECK(near(drop(-5, 32).position.z, 64 + 12, 0.01));
  CHECK(near(drop(-5, 32).hit->normal, Vec3{-5, 0, 12} / 13, 1e-6));
  CHECK(near(drop(-3, -4).hit->normal, Vec3{-3, -4, 12} / 13, 1e-6));
  CHECK(near(drop(-3, -4).hit->point, {0, 0, 64}, 1e-9));
  CHECK(!drop(-9.2, -9.2).hit);
  CHECK(!drop(-13, 32).hit);
}

TEST_CASE("a box or a ray meets a round collider as that would meet it") {
  Dice dice(6);
  int hits = 0;
  for (int i = 0; i < 1000; ++i) {
    const Capsule capsule = any_capsule(dice);
    const Vec3 half = i % 2 == 0 ? dice.within(9) + Vec3{10, 10, 10} : Vec3{};
    const Collider round = make_collider(capsule, Collider());
    const Collider block = make_collider(Bounds{-half, half}, Collider());
    const Way way{dice.within(60), dice.within(30)};
    CAPTURE(i);
    const Trace theirs = compiled::trace_shape(block, capsule, -way.start, -way.end);
    const Trace ours = i % 2 == 0 ? compiled::trace_box(round, {-half, half}, way.start, way.end)
                                  : compiled::trace_ray(round, way.start, way.end);
    REQUIRE(ours.hit.has_value() == theirs.hit.has_value());
    if (!ours.hit) continue;
    ++hits;
    REQUIRE(near(ours.hit->depth, theirs.hit->depth, 1e-5));
    if (ours.hit->started_inside) continue;
    REQUIRE(near(ours.hit->normal, -theirs.hit->normal, 1e-3));
    // A ray stops on the surface, and a shape short of it.
    REQUIRE(near(dot(ours.position + theirs.position, ours.hit->normal),
                 i % 2 == 0 ? 0 : -1.0 / 128, 1e-4));
  }
  CHECK(hits > 300);
}

TEST_CASE("a monster's collider has the world's scale, and blocks") {
  const Collider world = collider_of({block({-900, -900, -16}, {900, 900, 0})},
                                     {1.0 / 32, {{}, {1, 0, 0}, {0, 0, -1}, {0, 1, 0}}});
  const Capsule body{{0, 0.5, 0}, {0, 1.25, 0}, 0.5};
  const Collider monster = make_collider(body, world, Contents::monster_clip | Contents::solid);
  CHECK(monster.scale() == 1.0 / 32);
  CHECK(monster.up() == Vec3{0, 1, 0});
  CHECK(monster.hulls()[0].radius() == 0.5);
  const std::vector<PosedCollider> models{{&monster, {{3, 0, 0}}}, {&world}};
  const Slide end = compiled::slide_shape(models, body, {}, {10, 0, 0}, 1);
  CHECK(near(end.position, {2, 0, 0}, 0.001));
  CHECK(end.obstacle->model == 0);
  CHECK(compiled::slide_shape(ColliderSet(models).without(0), body, {}, {10, 0, 0}, 1).position.x ==
        10);
}

TEST_CASE("a round shape that is not finite or has a negative radius is unusable") {
  const Collider cube = collider_of({block({0, 0, 0}, {64, 64, 64})});
  const double nan = std::numeric_limits<double>::quiet_NaN();
  for (const Capsule& bad :
       {Capsule{{}, {0, 0, 9}, -1}, Capsule{{}, {}, nan}, Capsule{{nan, 0, 0}, {}, 1}}) {
    const Trace trace = compiled::trace_shape(cube, bad, {9, 9, 99}, {9, 9, 0});
    CHECK((trace.fraction == 0 && !trace.hit));
    CHECK(compiled::shape_contents(cube, bad, {9, 9, 9}) == Contents::none);
    CHECK(compiled::slide_shape(cube, bad, {9, 9, 99}, {}, 1).stuck);
    CHECK(make_collider(bad, cube).empty());
  }
}
