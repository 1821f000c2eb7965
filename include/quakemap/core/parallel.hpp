#pragma once

#include <cstddef>
#include <functional>

namespace quakemap {

/// A callback that runs tasks on an engine's own threads or job system. It must call `task(i)` once
/// for each i below `count`, in any order and on any threads, and return when all have finished.
/// With an empty ParallelFor, all work runs on the calling thread.
///
/// Results never depend on the threads used. standard_threads() in <quakemap/core/threads.hpp>
/// returns a ParallelFor built on standard threads.
using ParallelFor =
    std::function<void(std::size_t count, const std::function<void(std::size_t)>& task)>;

namespace detail {

inline void run_tasks(const ParallelFor& parallel_for, std::size_t count,
                      const std::function<void(std::size_t)>& task) {
  if (parallel_for && count > 1) {
    parallel_for(count, task);
    return;
  }
  for (std::size_t i = 0; i < count; ++i) task(i);
}

} // namespace detail
} // namespace quakemap
