#include "collision/scenes.hpp"
#include "support/test.hpp"

#include <quakemap/collision/crossings.hpp>

#include <cstdlib>
#include <new>
#include <thread>

using namespace quakemap;
using namespace quakemap::test;

namespace {

thread_local std::size_t allocation_count = 0;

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
    for_each_crossing(world, way.start, way.end, Contents::all, [&sum](const Crossing& crossing) {
      sum += crossing.exit.fraction;
      return true;
    });
    std::array<PosedCollider, 2> moving{world.models().front(), world.models().back()};
    Body body{round_player, way.start};
    sum += compiled::move_model(moving, 1, dice.pose(100), body).moved;
  }
  return sum;
}

} // namespace

// Not inlined, or GCC pairs a caller's `new` with free() and warns.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocation_count;
  return std::malloc(size + 1);
}

[[gnu::noinline]] void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}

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
