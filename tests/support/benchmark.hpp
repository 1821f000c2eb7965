#pragma once

// What every benchmark program shares, main() included.

#include <quakemap/core/result.hpp>

#include <benchmark/benchmark.h>

#include <filesystem>
#include <functional>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <vector>

namespace quakemap::test {

using Paths = std::vector<std::filesystem::path>;

/// Each program defines this. `arguments` are those that Google Benchmark does not take.
void add_benchmarks(const Paths& arguments);

/// Registers a benchmark that reports milliseconds.
benchmark::internal::Benchmark* add_benchmark(const std::string& name,
                                              std::function<void(benchmark::State&)> body);

/// The same for one that only repeats `work()`.
template <class Work> void time_work(const std::string& name, Work work) {
  add_benchmark(name, [work = std::move(work)](benchmark::State& state) {
    for ([[maybe_unused]] const auto round : state) benchmark::DoNotOptimize(work());
  });
}

/// The arguments, else these maps of the corpus, else the sample level.
Paths maps_to_time(const Paths& arguments, std::initializer_list<const char*> usual);

/// The value of a result. It throws if there is none, since a failure may be quick.
template <class T> T value_of(Result<T> result) {
  if (!result) throw std::runtime_error(result.diagnostics().back().message);
  return *std::move(result);
}

} // namespace quakemap::test
