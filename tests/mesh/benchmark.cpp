// Meshing alone and from file to level, on the maps given as arguments or else on two real ones.

#include "scene.hpp"
#include "support/files.hpp"

#include <quakemap/level/build.hpp>
#include <quakemap/map/load.hpp>

#include <benchmark/benchmark.h>

#include <filesystem>
#include <string>
#include <vector>

namespace {

using namespace quakemap;
using Scenes = std::vector<test::Scene>;

/// Scenes are made only if their benchmark runs, so that they count in no other's peak memory.
template <class Make>
void add_meshing(const std::string& name, Make make, MeshOptions options = {}) {
  benchmark::RegisterBenchmark(name.c_str(), [make, options](benchmark::State& state) {
    const Scenes scenes = make();
    std::size_t triangles = 0;
    for ([[maybe_unused]] const auto round : state) {
      triangles = 0;
      for (const test::Scene& scene : scenes) {
        const Result<Mesh> mesh = scene.mesh(options);
        for (const MeshBatch& batch : mesh->batches) triangles += batch.sources.size();
      }
    }
    state.counters["triangles"] = static_cast<double>(triangles);
  })->Unit(benchmark::kMillisecond);
}

/// The world, this many times side by side.
Scenes copies_of(const std::filesystem::path& path, int count) {
  test::Scene all;
  for (int i = 0; i < count; ++i) {
    const Scenes moved = test::scenes_of(path, [i](Vec3 p) { return p + Vec3{8192.0 * i, 0, 0}; });
    all.brushes.insert(all.brushes.end(), moved.at(0).brushes.begin(), moved.at(0).brushes.end());
  }
  return {all};
}

void add_map(const std::filesystem::path& path) {
  const std::string name = path.stem().string();
  benchmark::RegisterBenchmark((name + "/file_to_level").c_str(), [path](benchmark::State& state) {
    for ([[maybe_unused]] const auto round : state) {
      const Result<Map> map = load(path);
      if (!map || !build_level(*map)) return state.SkipWithError("the map does not load");
    }
  })->Unit(benchmark::kMillisecond);
  const auto plain = [path] { return test::scenes_of(path); };
  add_meshing(name + "/mesh", plain);
  add_meshing(name + "/mesh_keep_hidden", plain, {.keep_hidden = true});
  add_meshing(name + "/mesh_rotated",
              [path] { return test::scenes_of(path, test::rotate_and_round({17, 41, 73})); });
  for (const int count : {1, 10}) {
    add_meshing(name + "/world_times_" + std::to_string(count),
                [path, count] { return copies_of(path, count); });
  }
}

} // namespace

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): a missing file may end it.
  benchmark::Initialize(&argc, argv);
  std::vector<std::filesystem::path> maps(argv + 1, argv + argc);
  if (maps.empty() && test::has_reference_files()) {
    maps = {test::reference_file("corpus/quake/id__e1m1.map"),
            test::reference_file("corpus/quake-valve220/librequake__e2m4.map")};
  }
  if (maps.empty()) maps = {test::sample("courtyard.map")};
  for (const std::filesystem::path& path : maps) add_map(path);
  for (const int count : {1000, 10000}) {
    add_meshing("pillars/" + std::to_string(count),
                [count] { return Scenes{test::pillars(count)}; });
  }
  benchmark::RunSpecifiedBenchmarks();
}
