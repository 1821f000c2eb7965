#include "collision/scenes.hpp"
#include "support/test.hpp"

#include <set>

using namespace quakemap;
using namespace quakemap::test;

namespace {

std::vector<Crossing> crossings_of(const ColliderSet& world, Vec3 start, Vec3 end) {
  std::vector<Crossing> found;
  compiled::for_each_crossing(world, start, end, Contents::all, [&found](const Crossing& crossing) {
    found.push_back(crossing);
    return true;
  });
  return found;
}

} // namespace

TEST_CASE("a ray lists what it enters and where it leaves") {
  ColliderBuilder builder;
  add_brush(builder, block({-64, -64, 90}, {64, 64, 92}));
  add_brush(builder, block({-64, -64, -50}, {64, 64, 40}), {Contents::water});
  add_brush(builder, block({-64, -64, 150}, {64, 64, 300}));
  const Collider things = builder.build();
  const std::vector<Crossing> found = crossings_of(things, {}, {0, 0, 200});
  REQUIRE(found.size() == 3);
  CHECK(found[0].entry.hit->started_inside);
  CHECK(near(found[0].exit.position, {0, 0, 40}, 1e-9));
  CHECK(found[0].exit.hit->normal == Vec3{0, 0, 1});
  CHECK(found[0].exit.hit->face == 5);
  CHECK(near(found[1].entry.position.z, 90, 1e-9));
  CHECK(near(found[1].exit.position.z, 92, 1e-9));
  CHECK(!found[2].exit.hit);
  CHECK(found[2].exit.position == Vec3{0, 0, 200});

  int visits = 0;
  compiled::for_each_crossing(things, {}, {0, 0, 200}, Contents::solid,
                              [&visits](const Crossing&) { return ++visits < 1; });
  CHECK(visits == 1);
}

TEST_CASE("a ray lists any number of hulls, also where they coincide") {
  std::vector<Planes> panes;
  for (int i = 0; i < 300; ++i) {
    const double x = i * 7 % 15;
    panes.push_back(block({x * 10, -9, -9}, {x * 10 + 25, 9, 9}));
  }
  const std::vector<Crossing> found = crossings_of(collider_of(panes), {12, 0, 0}, {999, 0, 0});
  std::set<std::size_t> hulls;
  for (const Crossing& crossing : found) hulls.insert(crossing.entry.hit->hull);
  CHECK(found.size() == 300);
  CHECK(hulls.size() == 300);
}

TEST_CASE("crossings are what each hull alone gives, in order") {
  Dice dice(8);
  const Collider things = clutter(dice, 700);
  const Collider ball = make_collider(Sphere{{}, 150}, things);
  const std::vector<PosedCollider> world{
      {&things}, {&things, dice.pose(50)}, {&ball, dice.pose(200)}};
  std::size_t most = 0;
  for (int i = 0; i < 60; ++i) {
    const Way way{dice.within(450), dice.within(450)};
    std::set<std::pair<std::size_t, std::size_t>> seen;
    const auto is_new = [&seen](std::size_t model, Hull hull) {
      return !seen.contains({model, hull.index()});
    };
    const ColliderSet rest = ColliderSet(world).where(is_new);
    for (const auto& [entry, exit] : crossings_of(world, way.start, way.end)) {
      REQUIRE(near(compiled::trace_ray(rest, way.start, way.end, Contents::all).position,
                   entry.position, 1e-6));
      const std::pair hull{entry.hit->model, entry.hit->hull};
      const auto is_it = [hull](std::size_t model, Hull other) {
        return hull == std::pair{model, other.index()};
      };
      const auto holds = [&](Vec3 point) {
        return compiled::point_contents(ColliderSet(world).where(is_it), point) != Contents::none;
      };
      REQUIRE(exit.fraction >= entry.fraction);
      REQUIRE(holds((entry.position + exit.position) / 2));
      REQUIRE(holds(exit.position + normalized(way.end - way.start) * 0.01) == !exit.hit);
      REQUIRE(near(world[hull.first].pose.to_world(entry.hit->point), entry.position,
                   entry.hit->depth + 1e-3));
      REQUIRE(seen.insert(hull).second);
    }
    REQUIRE(!compiled::trace_ray(rest, way.start, way.end, Contents::all).hit);
    most = std::max(most, seen.size());
  }
  CHECK(most > 8); // More than one search finds.
}

TEST_CASE("a model that is left out keeps the others' indices") {
  const Collider cube = collider_of({block({-9, -9, -9}, {9, 9, 9})});
  const std::vector<PosedCollider> world{{&cube}, {&cube, {{100, 0, 0}}}};
  CHECK(compiled::trace_ray(world, {}, {200, 0, 0}).hit->model == 0);
  CHECK(compiled::trace_ray(ColliderSet(world).without(0), {}, {200, 0, 0}).hit->model == 1);
  CHECK(compiled::box_contents(ColliderSet(cube).without(0), player, {}) == Contents::none);
}
