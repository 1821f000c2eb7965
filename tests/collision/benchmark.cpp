// collision_benchmark [MAP]: building, rays and sweeps, against Bullet on the same hulls and ways.

#include "collision/bullet_world.hpp"
#include "support/files.hpp"

#include <benchmark/benchmark.h>

#include <cstdio>
#include <exception>
#include <string>

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// `hits(way)` runs one query.
template <class Query> void time_query(const std::string& name, std::vector<Way> ways, Query hits) {
  benchmark::RegisterBenchmark(
      name.c_str(), [ways = std::move(ways), hits](benchmark::State& state) {
        std::size_t count = 0;
        double found = 0;
        for ([[maybe_unused]] auto round : state)
          found += hits(ways[count++ % ways.size()]) ? 1 : 0;
        state.counters["hits"] = benchmark::Counter(found, benchmark::Counter::kAvgIterations);
      });
}

void run_benchmarks(const Arena& arena) {
  const BulletWorld bullet(arena.collider, player);
  benchmark::AddCustomContext("hulls", std::to_string(arena.collider.hulls().size()));
  benchmark::RegisterBenchmark("build/hulls_and_hierarchy", [&](benchmark::State& state) {
    for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(arena.builder().build());
  })->Unit(benchmark::kMillisecond);

  for (const int distance : {16, 256, 2048}) {
    const std::vector<Way> ways = ways_through(arena, 4096, distance);
    const std::string size = std::to_string(distance);
    time_query("ray/" + size + "/quakemap", ways, [&](Way way) {
      Trace trace = trace_ray(arena.collider, way.start, way.end);
      benchmark::DoNotOptimize(trace);
      return trace.hit.has_value();
    });
    time_query("ray/" + size + "/bullet", ways, [&](Way way) { return bullet.ray(way); });
    time_query("sweep/" + size + "/quakemap", ways, [&](Way way) {
      Trace trace = trace_box(arena.collider, player, way.start, way.end);
      benchmark::DoNotOptimize(trace);
      return trace.hit.has_value();
    });
    time_query("sweep/" + size + "/bullet", ways, [&](Way way) { return bullet.sweep(way); });
  }
  benchmark::RunSpecifiedBenchmarks();
}

} // namespace

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  const std::filesystem::path fallback =
      has_reference_files() ? reference_file(e2m4) : sample("courtyard.map");
  run_benchmarks(Arena(argc > 1 ? argv[1] : fallback));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
