// write_benchmark [MAP]: converting, and how the cost of editing grows with the count of edits.

#include "support/files.hpp"

#include <quakemap/map/load.hpp>
#include <quakemap/write/convert.hpp>
#include <quakemap/write/edits.hpp>

#include <benchmark/benchmark.h>

#include <cstdio>
#include <string>

using namespace quakemap;

namespace {

/// `work()` gives a Result<Map>.
template <class Work> void time_work(const std::string& name, Work work) {
  benchmark::RegisterBenchmark(name.c_str(), [work](benchmark::State& state) {
    for ([[maybe_unused]] auto round : state) {
      if (!work()) state.SkipWithError("it failed");
    }
  })->Unit(benchmark::kMillisecond);
}

void add_benchmarks(const Map& map) {
  for (int i = 0; is_writable(static_cast<Dialect>(i)); ++i) {
    const auto dialect = static_cast<Dialect>(i);
    if (dialect == map.dialect()) continue;
    time_work("convert/" + std::string(to_string(dialect)), [=] { return convert(map, dialect); });
  }
  for (const std::size_t count : {1U, 1000U, 10000U}) {
    time_work("set_property/" + std::to_string(count), [=] {
      Edits edits(map);
      for (std::size_t i = 0; i < count; ++i) {
        edits.set_property(map.entities()[i % map.entities().size()], "key" + std::to_string(i),
                           "1");
      }
      return apply_edits(edits);
    });
  }
  time_work("rotate_everything", [=] {
    Edits edits(map);
    for (const Entity entity : map.entities()) edits.transform(entity, rotation({0, 0, 1}, 30));
    return apply_edits(edits);
  });
}

} // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  const std::filesystem::path fallback =
      test::has_reference_files()
          ? test::reference_file("corpus/quake-valve220/librequake__e2m4.map")
          : test::sample("courtyard.map");
  const Result<Map> map = load(argc > 1 ? argv[1] : fallback);
  if (!map || map->entities().empty()) {
    static_cast<void>(std::fputs("the map cannot be read, or is empty\n", stderr));
    return 1;
  }
  add_benchmarks(*map);
  benchmark::RunSpecifiedBenchmarks();
}
