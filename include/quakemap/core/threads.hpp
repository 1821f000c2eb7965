#pragma once

#include <quakemap/core/detail/thread_pool.hpp>
#include <quakemap/core/parallel.hpp>

#include <memory>
#include <thread>

namespace quakemap {

/// A parallel-for on `threads` standard threads, the caller's included; 0 means one for each core.
///
/// The threads start on first use and end with the last copy of the result. They sleep when idle.
/// A call made while another is under way runs on its own thread alone. A task that throws on
/// another thread ends the program.
inline ParallelFor standard_threads(unsigned threads = 0) {
  if (threads == 0) threads = std::thread::hardware_concurrency();
  if (threads <= 1) return {};
  return [pool = std::make_shared<detail::ThreadPool>(threads - 1)](
             std::size_t count, const std::function<void(std::size_t)>& task) {
    pool->run(count, task);
  };
}

} // namespace quakemap
