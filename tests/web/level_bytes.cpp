// Writes the bytes of a level's batches, for comparison with another platform's.
//   level_bytes MAP [plain | full | time]
// `full` also smooths, seals and lays out lightmaps. `time` prints the best milliseconds from text
// to level instead.

#include <quakemap/compiled.hpp>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>

using namespace quakemap;

namespace {

template <class Items> void write_bytes(const Items& items) {
  std::cout.write(reinterpret_cast<const char*>(items.data()),
                  static_cast<std::streamsize>(items.size() * sizeof(items[0])));
}

Result<Level> level_of(const std::string& text, const LevelOptions& options) {
  const Result<Map> map = compiled::parse(text);
  if (!map) return {std::nullopt, map.diagnostics()};
  return compiled::build_level(*map, options);
}

double best_milliseconds(const std::string& text) {
  using Clock = std::chrono::steady_clock;
  auto best = Clock::duration::max();
  for (int round = 0; round < 30; ++round) {
    const Clock::time_point start = Clock::now();
    const Result<Level> level = level_of(text, {});
    best = std::min(best, Clock::now() - start);
  }
  return std::chrono::duration<double, std::milli>(best).count();
}

} // namespace

int main(int argc, char** argv) {
  std::ifstream file(argc > 1 ? argv[1] : "", std::ios::binary);
  if (!file) return 2;
  const std::string text(std::istreambuf_iterator<char>(file), {});
  const std::string mode = argc > 2 ? argv[2] : "plain";
  LevelOptions options;
  if (mode == "full") {
    options.smoothing_angle = 50;
    options.lightmap_uvs = options.seal = true;
  }
  const Result<Level> level = level_of(text, options);
  if (!level) return 1;
  if (mode == "time") {
    std::cout << best_milliseconds(text) << '\n';
    return 0;
  }
  for (const Model& model : level->models()) {
    for (const MeshBatch& batch : model.mesh.batches) {
      write_bytes(batch.vertices);
      write_bytes(batch.indices);
      write_bytes(batch.sources);
      write_bytes(batch.lightmap_uvs);
    }
  }
}
