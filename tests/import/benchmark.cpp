// import_benchmark [FOLDER]: import_map() on each .lvl and .bzw file in the folder.

#include "support/files.hpp"

#include <quakemap/import/import.hpp>

#include <benchmark/benchmark.h>

using namespace quakemap;
using namespace quakemap::test;

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  const std::filesystem::path fallback =
      has_reference_files() ? reference_file("foreign") : sample("foreign");
  for (const char* extension : {".lvl", ".bzw"}) {
    for (const std::filesystem::path& path : files_in(argc > 1 ? argv[1] : fallback, extension)) {
      benchmark::RegisterBenchmark(path.filename().string().c_str(), [path](
                                                                         benchmark::State& state) {
        for ([[maybe_unused]] auto round : state) {
          const Result<Map> map = import_map(path);
          state.counters["brushes"] = map ? static_cast<double>(map->brushes().size()) : 0;
        }
      })->Unit(benchmark::kMillisecond);
    }
  }
  benchmark::RunSpecifiedBenchmarks();
}
