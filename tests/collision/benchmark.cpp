// collision_benchmark [MAP]: building, rays and sweeps, against Bullet on the same hulls and ways.

#include "support/benchmark.hpp"
#include "collision/bullet_world.hpp"
#include "support/files.hpp"

#include <quakemap/collision/crossings.hpp>
#include <quakemap/collision/move.hpp>

#include <memory>
#include <string>

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// `hits(way)` runs one query.
template <class Query>
void time_query(const std::string& name, std::vector<Way> ways, const Query& hits) {
  add_benchmark(name, [ways = std::move(ways), hits](benchmark::State& state) {
    std::size_t count = 0;
    double found = 0;
    for ([[maybe_unused]] auto round : state) found += hits(ways[count++ % ways.size()]) ? 1 : 0;
    state.counters["hits"] = benchmark::Counter(found, benchmark::Counter::kAvgIterations);
  })->Unit(benchmark::kNanosecond);
}

} // namespace

void quakemap::test::add_benchmarks(const Paths& arguments) {
  const auto arena = std::make_shared<const Arena>(
      maps_to_time(arguments, {"quake-valve220/librequake__e2m4"}).front());
  const auto bullet = std::make_shared<const BulletWorld>(arena->collider, player);
  benchmark::AddCustomContext("hulls", std::to_string(arena->collider.hulls().size()));
  time_work("build/hulls_and_hierarchy", [=] { return arena->builder().build(); });

  for (const int distance : {16, 256, 2048}) {
    const std::vector<Way> ways = ways_through(*arena, 4096, distance);
    const std::string size = std::to_string(distance);
    time_query("ray/" + size + "/quakemap", ways, [=](Way way) {
      Trace trace = trace_ray(arena->collider, way.start, way.end);
      benchmark::DoNotOptimize(trace);
      return trace.hit.has_value();
    });
    time_query("ray/" + size + "/bullet", ways, [=](Way way) { return bullet->ray(way); });
    time_query("sweep/" + size + "/quakemap", ways, [=](Way way) {
      Trace trace = trace_box(arena->collider, player, way.start, way.end);
      benchmark::DoNotOptimize(trace);
      return trace.hit.has_value();
    });
    time_query("sweep/" + size + "/bullet", ways, [=](Way way) { return bullet->sweep(way); });
    time_query("capsule/" + size + "/quakemap", ways, [=](Way way) {
      Trace trace = trace_shape(arena->collider, round_player, way.start, way.end);
      benchmark::DoNotOptimize(trace);
      return trace.hit.has_value();
    });
    time_query("capsule/" + size + "/bullet", ways,
               [=](Way way) { return bullet->sweep(round_player, way); });
    time_query("crossings/" + size, ways, [=](Way way) {
      bool met = false;
      for_each_crossing(arena->collider, way.start, way.end, Contents::all,
                        [&met](Crossing crossing) {
                          benchmark::DoNotOptimize(crossing);
                          return met = true;
                        });
      return met;
    });
  }

  // A frame's run on the ground, and a frame's ride on a lift.
  std::vector<Way> frames = ways_through(*arena, 4096, 1);
  for (Way& way : frames) {
    const Vec3 pace = normalized(Vec3{way.end.x - way.start.x, way.end.y - way.start.y, 0}) * 320;
    way = {trace_box(arena->collider, player, way.start, way.start - Vec3{0, 0, 999}).position,
           pace};
  }
  const auto lift =
      std::make_shared<const Collider>(collider_of({block({-32, -32, -32}, {32, 32, -24})}));
  for (const Shape& shape : {Shape(player), Shape(round_player)}) {
    const std::string name = shape.capsule() ? "capsule" : "box";
    time_query("slide/" + name, frames, [=](Way way) {
      return slide_shape(arena->collider, shape, way.start, way.end, 1.0 / 60).obstacle.has_value();
    });
    time_query("ride/" + name, frames, [=](Way way) {
      const Vec3 deck = way.start + Vec3{0, 0, 1};
      std::array<PosedCollider, 2> world{{{&arena->collider}, {lift.get(), {deck}}}};
      Body body{shape, deck};
      return move_model(world, 1, {deck + Vec3{0, 0, 2}}, body).moved;
    });
  }
}
