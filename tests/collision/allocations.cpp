#include "support/allocations.hpp"
#include "collision/scenes.hpp"
#include "support/test.hpp"

#include <thread>

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// Every kind of query, summed up in one number.
double run_queries(const ColliderSet& world) {
  Dice dice(9);
  double sum = 0;
  for (int i = 0; i < 300; ++i) {
    const Way way{dice.within(400), dice.within(400)};
    sum += trace_ray(world, way.start, way.end).fraction;
    sum += trace_box(world, player, way.start, way.end).fraction;
    sum += has_any(point_contents(world, way.start), Contents::solid);
    sum += has_any(box_contents(world, player, way.start), Contents::solid);
    sum += slide_box(world, player, way.start, way.end, 0.5).position.x;
    sum += compiled::slide_shape(world, round_player, way.start, way.end, 0.5).position.x;
    sum += has_any(compiled::shape_contents(world, round_player, way.start), Contents::solid);
    compiled::for_each_crossing(world, way.start, way.end, Contents::all,
                                [&sum, way](const Crossing& crossing) {
                                  sum += length(crossing.exit.position - way.end);
                                  return true;
                                });
    std::array<PosedCollider, 2> moving{world.models().front(), world.models().back()};
    Body body{round_player, way.start};
    sum += compiled::move_model(moving, 1, dice.pose(100), body).moved;
  }
  return sum;
}

} // namespace

TEST_CASE("queries do not allocate") {
  Dice dice(1);
  const std::size_t at_first = allocation_count;
  const Collider things = clutter(dice, 200);
  const std::array<PosedCollider, 2> world{{{&things}, {&things, dice.pose(100)}}};
  const std::size_t built = allocation_count;
  const double sum = run_queries(world);
  const std::size_t queried = allocation_count;
  CHECK(built > at_first);
  CHECK(queried == built);
  CHECK(sum != 0);
}

TEST_CASE("threads may share a collider", "[threads]") {
  Dice dice(1);
  const Collider things = clutter(dice, 200);
  double theirs = 0;
  std::thread other([&] { theirs = run_queries(things); });
  const double ours = run_queries(things);
  other.join();
  CHECK(ours == theirs);
}
