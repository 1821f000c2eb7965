#pragma once

#include <quakemap/core/detail/thread_pool.hpp>
#include <quakemap/core/parallel.hpp>

#include <memory>
#include <thread>

namespace quakemap {

/// Returns a ParallelFor that runs on a pool of standard threads. `threads` includes the calling
/// thread, and 0 means one for each core.
///
/// The threads start on first use, sleep when idle, and end when the last copy of the ParallelFor
/// is destroyed. A call made while another is under way runs on its calling thread alone. A task
/// that throws on one of the pool's threads terminates the program.
inline ParallelFor standard_threads(unsigned threads = 0) {
  if (threads == 0) threads = std::thread::hardware_concurrency();
  if (threads <= 1) return {};
  return [pool = std::make_shared<detail::ThreadPool>(threads - 1)](
             std::size_t count, const std::function<void(std::size_t)>& task) {
    pool->run(count, task);
  };
}

} // namespace quakemap
