// Sealing, views and stored sets, on maps given as arguments, and on generated ones.

#include "support/benchmark.hpp"
#include "scenes.hpp"
#include "sight_oracle.hpp"
#include "support/files.hpp"

#include <quakemap/cells/view.hpp>
#include <quakemap/compiled.hpp>
#include <quakemap/core/threads.hpp>

#include <array>
#include <cmath>

namespace quakemap::test {
namespace {

/// `look(view, eye, forward)` from 200 eyes in turn.
template <class Look> void time_looks(const std::string& name, const Level& level, Look look) {
  add_benchmark(name, [=](benchmark::State& state) {
    Dice dice(1);
    std::array<Frustum, 200> frusta;
    for (Frustum& frustum : frusta) {
      const double angle = dice.between(0, 7);
      frustum = {random_eye(level, dice), {std::cos(angle), std::sin(angle), 0}};
    }
    View view(level.cells());
    std::size_t next = 0;
    for ([[maybe_unused]] const auto round : state) {
      benchmark::DoNotOptimize(look(view, frusta[next++ % frusta.size()]));
    }
  })->Unit(benchmark::kMicrosecond);
}

void add_map(const std::string& name, const std::string& text) {
  const auto time_build = [&](const char* what, const LevelOptions& options) {
    time_work(name + what, [=] {
      return value_of(compiled::build_level(value_of(compiled::parse_borrowed(text)), options));
    });
  };
  time_build("/text to level", {});
  time_build("/text to sealed level", {.seal = true});
  time_build("/text to level with visibility", {.visibility = true});

  const Level level = level_of(text, {.visibility = true});
  if (level.cells().seal() != SealStatus::sealed) return;
  time_work(name + "/rebuild with the same walls",
            [kept = value_of(compiled::rebuild_level(level, level.map(), {.visibility = true}))] {
              return value_of(compiled::rebuild_level(kept, kept.map(), {.visibility = true}));
            });
  time_looks(name + "/view of 90 degrees", level,
             [](View& view, const Frustum& frustum) { return view.look(frustum); });
  time_looks(name + "/view all round", level,
             [](View& view, const Frustum& frustum) { return view.look_around(frustum.eye); });
  for (const unsigned threads : {1U, 2U}) {
    time_work(name + "/stored sets, threads: " + std::to_string(threads),
              [level, options = VisibleSetOptions{.parallel_for = standard_threads(threads)}] {
                return value_of(compiled::build_visible_sets(level.cells(), options));
              });
  }
}

} // namespace

void add_benchmarks(const Paths& arguments) {
  for (const std::filesystem::path& path : maps_to_time(
           arguments, {"quake/id__e1m1", "quake/id__e1m2", "quake-valve220/librequake__e2m4"})) {
    add_map(path.stem().string(), read_text(path));
  }
  if (!arguments.empty()) return;
  add_map("400 pillars", plan_text(pillars(20)));
  add_map("maze of 1,000 junctions", plan_text(maze(32, 1)));
  add_map("maze of 10,000 junctions", plan_text(maze(101, 1)));
}

} // namespace quakemap::test
