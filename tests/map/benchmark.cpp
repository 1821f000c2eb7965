// Reading and geometry, stage by stage, on the maps given as arguments or else on four real ones.

#include "support/benchmark.hpp"
#include "map/samples.hpp"
#include "support/files.hpp"
#include "support/solids.hpp"

#include <quakemap/core/threads.hpp>
#include <quakemap/quakemap.hpp>

#include <string>
#include <vector>

namespace {

using namespace quakemap;
using test::add_benchmark;

void add(const std::string& name, const Map& map, const std::function<void(const Map&)>& work) {
  add_benchmark(name, [map, work](benchmark::State& state) {
    for ([[maybe_unused]] const auto round : state) work(map);
    const auto rate = [](double count) {
      return benchmark::Counter(count, benchmark::Counter::kIsIterationInvariantRate);
    };
    state.counters["MB"] = rate(static_cast<double>(map.bytes().size()) / 1e6);
    state.counters["brushes"] = rate(static_cast<double>(map.brushes().size()));
  })->UseRealTime();
}

void read_entities(const Map& map, bool skip_faces) {
  EntityReader reader(map.bytes(), {.skip_faces = skip_faces});
  while (const RawEntity* entity = reader.next()) benchmark::DoNotOptimize(entity);
}

void read_and_build(const Map& map, const ParallelFor& threads) {
  benchmark::DoNotOptimize(
      measure(*parse_borrowed(map.bytes(), {.parallel_for = threads}), threads));
}

void add_stages(const std::string& name, const Map& loaded) {
  add(name + "/entities_only", loaded, [](const Map& map) { read_entities(map, true); });
  add(name + "/raw_lines", loaded, [](const Map& map) { read_entities(map, false); });
  add(name + "/parse", loaded,
      [](const Map& map) { benchmark::DoNotOptimize(parse_borrowed(map.bytes())); });
  add(name + "/geometry", loaded, [](const Map& map) { benchmark::DoNotOptimize(measure(map)); });
  add(name + "/both", loaded, [](const Map& map) { read_and_build(map, {}); });
  add(name + "/both_on_2_threads", loaded,
      [threads = standard_threads(2)](const Map& map) { read_and_build(map, threads); });
}

void sphere(benchmark::State& state) {
  const std::vector<Plane> planes = test::sphere_planes(static_cast<int>(state.range(0)), 512);
  for ([[maybe_unused]] const auto round : state)
    benchmark::DoNotOptimize(build_polyhedron(planes));
}

/// Times a text of `state.range(0)` megabytes, made of `item(0)`, `item(1)` and so on.
void scale(benchmark::State& state, std::string (*item)(const std::string&), bool one_entity) {
  std::string text = one_entity ? "{\n" : "";
  for (std::size_t i = 0; text.size() < static_cast<std::size_t>(state.range(0)) * 1000000; ++i) {
    text += item(std::to_string(i));
  }
  if (one_entity) text += "}\n";
  for ([[maybe_unused]] const auto round : state)
    benchmark::DoNotOptimize(measure(*parse_borrowed(text)));
}

void add_scaling(const char* name, std::string (*item)(const std::string&), bool one_entity) {
  // One round each, since later ones would reuse small blocks' pages but not large ones'.
  add_benchmark(name, [=](benchmark::State& state) { scale(state, item, one_entity); })
      ->Arg(20)
      ->Arg(200)
      ->Iterations(1);
}

} // namespace

void quakemap::test::add_benchmarks(const Paths& arguments) {
  for (const auto& path : maps_to_time(
           arguments, {"quake/id__e1m1", "quake-valve220/librequake__e2m4",
                       "quake-valve220/spacehare__q30_junction", "quake3/neverball__bankaround"})) {
    add_stages(path.stem().string(), value_of(load(path)));
  }
  add_benchmark("sphere", sphere)->Arg(1000)->Arg(4096);
  add_scaling("scale/brushes", [](const std::string& /*n*/) { return test::box_text(); }, true);
  add_scaling(
      "scale/textures",
      [](const std::string& n) { return test::replace_all(test::box_text(), "stone", 't' + n); },
      true);
  add_scaling(
      "scale/entities",
      [](const std::string& n) {
        return "{\n\"classname\" \"light\"\n\"origin\" \"" + n + " 0 0\"\n}\n";
      },
      false);
  add_scaling(
      "scale/keys", [](const std::string& n) { return "\"key" + n + "\" \"value\"\n"; }, true);
}
