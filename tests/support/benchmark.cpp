#include "support/benchmark.hpp"

#include "support/files.hpp"

#include <cstdio>
#include <exception>
#include <utility>

namespace quakemap::test {

benchmark::internal::Benchmark* add_benchmark(const std::string& name,
                                              std::function<void(benchmark::State&)> body) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): Google Benchmark keeps it.
  return benchmark::RegisterBenchmark(name.c_str(), std::move(body))->Unit(benchmark::kMillisecond);
}

Paths maps_to_time(const Paths& arguments, std::initializer_list<const char*> usual) {
  if (!arguments.empty()) return arguments;
  if (!has_reference_files()) return {sample("courtyard.map")};
  Paths paths;
  for (const std::string name : usual) paths.push_back(reference_file("corpus/" + name + ".map"));
  return paths;
}

} // namespace quakemap::test

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  quakemap::test::add_benchmarks({argv + 1, argv + argc});
  benchmark::RunSpecifiedBenchmarks();
} catch (const std::exception& error) {
  static_cast<void>(std::fprintf(stderr, "%s\n", error.what()));
  return 1;
}
