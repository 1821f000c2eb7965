#pragma once

#include <cstddef>
#include <functional>

namespace quakemap {

/// An engine's parallel-for. It calls `task(i)` once for each i below `count`, in any order and on
/// any threads, and returns when all have finished. An empty one means the calling thread alone.
///
/// Results never depend on it. <quakemap/core/threads.hpp> has one built on standard threads.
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
