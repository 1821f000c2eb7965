// Each stage of a level's build, from a loaded map. Arguments after Google Benchmark's own are
// maps.

#include "support/benchmark.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/core/threads.hpp>
#include <quakemap/level/build.hpp>

#include <array>
#include <chrono>
#include <optional>
#include <string>

using namespace quakemap;
using namespace quakemap::test;

namespace {

using detail::LevelBuilder;

struct Stage {
  const char* name;
  void (*run)(LevelBuilder&);
};

constexpr std::array stages{
    Stage{"solve", [](LevelBuilder& level) { level.solve(); }},
    Stage{"plan", [](LevelBuilder& level) { level.plan(); }},
    Stage{"seal", [](LevelBuilder& level) { level.seal(); }},
    Stage{"merge+hulls", [](LevelBuilder& level) { level.merge_and_make_hulls(); }},
    Stage{"carve", [](LevelBuilder& level) { level.carve(); }},
    Stage{"stitch", [](LevelBuilder& level) { level.stitch(); }},
    Stage{"trim", [](LevelBuilder& level) { level.remove_outside(); }},
    Stage{"smooth", [](LevelBuilder& level) { level.smooth(); }},
    Stage{"join", [](LevelBuilder& level) { level.join(); }},
    Stage{"dress", [](LevelBuilder& level) { level.dress(); }},
    Stage{"emit", [](LevelBuilder& level) { level.emit(); }}};

/// Each stage's milliseconds are a counter.
void time_stages(const std::string& name, const Map& map, const LevelOptions& options,
                 const std::optional<Level>& previous = {}) {
  add_benchmark(name, [=](benchmark::State& state) {
    using Clock = std::chrono::steady_clock;
    for ([[maybe_unused]] const auto round : state) {
      LevelBuilder builder(map, options, previous ? &*previous : nullptr);
      for (const Stage& stage : stages) {
        const Clock::time_point start = Clock::now();
        stage.run(builder);
        state.counters[stage.name].value +=
            std::chrono::duration<double, std::milli>(Clock::now() - start).count();
      }
    }
    for (auto& entry : state.counters) entry.second.flags = benchmark::Counter::kAvgIterations;
  })->UseRealTime();
}

/// Without the brush in the middle of the file, so that rebuilding the map itself adds one.
Map one_brush_less(const Map& map) {
  const Source brush = map.brushes()[map.brushes().size() / 2].source();
  return value_of(
      compiled::parse(std::string(map.text()).erase(brush.location.offset, brush.text.size())));
}

} // namespace

void quakemap::test::add_benchmarks(const Paths& arguments) {
  for (const std::filesystem::path& path : maps_to_time(
           arguments, {"quake/id__e1m1", "quake/id__e2m7", "quake-valve220/librequake__e2m4",
                       "quake-valve220/nzp__wahnsinn"})) {
    const std::string name = path.stem().string();
    const Map map = value_of(compiled::load(path));
    const Map earlier = one_brush_less(map);
    time_stages(name + "/one_thread", map, {});
    time_stages(name + "/two_threads", map, {.parallel_for = standard_threads(2)});
    time_stages(name + "/rebuild", map, {},
                value_of(rebuild_level(value_of(build_level(map)), earlier)));
    time_stages(name + "/sealed_and_merged", map, {.seal = true, .merge_faces = true});
  }
}
