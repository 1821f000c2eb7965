#pragma once

#include <quakemap/core/parallel.hpp>

#include <atomic>
#include <thread>
#include <vector>

namespace quakemap {

/// A parallel-for on `threads` standard threads, the caller's included; 0 means one per core.
/// Threads live for one call, so an engine with a job system does better to pass its own.
inline ParallelFor standard_threads(unsigned threads = 0) {
  if (threads == 0) threads = std::thread::hardware_concurrency();
  if (threads <= 1) return {};
  return [threads](std::size_t count, const std::function<void(std::size_t)>& task) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
      for (std::size_t i = next++; i < count; i = next++) task(i);
    };
    std::vector<std::thread> helpers;
    for (std::size_t i = 1; i < threads && i < count; ++i) helpers.emplace_back(work);
    work();
    for (std::thread& helper : helpers) helper.join();
  };
}

} // namespace quakemap
