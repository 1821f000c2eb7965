// Meshing alone, on the maps given as arguments or else on two real ones.

#include "support/benchmark.hpp"
#include "scene.hpp"
#include "support/files.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace {

using namespace quakemap;
using Scenes = std::vector<test::Scene>;

/// Scenes are made only if their benchmark runs, so that they count in no other's peak memory.
void add_meshing(const std::string& name, const std::function<Scenes()>& make,
                 MeshOptions options = {}) {
  test::add_benchmark(name, [make, options](benchmark::State& state) {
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
  });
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

void quakemap::test::add_benchmarks(const Paths& arguments) {
  for (const auto& path :
       maps_to_time(arguments, {"quake/id__e1m1", "quake-valve220/librequake__e2m4"}))
    add_map(path);
  for (const int count : {1000, 10000}) {
    add_meshing("pillars/" + std::to_string(count),
                [count] { return Scenes{test::pillars(count)}; });
  }
}
