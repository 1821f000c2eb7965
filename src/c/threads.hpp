#pragma once

#include <quakemap/core/threads.hpp>

#include <atomic>
#include <cstdint>
#include <exception>

namespace quakemap::c {

/// standard_threads(), except that an exception on another thread, such as std::bad_alloc, reaches
/// the caller and does not end the program. With 0 or 1 it starts no thread.
inline ParallelFor guarded_threads([[maybe_unused]] std::uint32_t threads) {
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
  return {};
#else
  if (threads <= 1) return {};
  return [pool = standard_threads(threads)](std::size_t count,
                                            const std::function<void(std::size_t)>& task) {
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
    pool(count, [&](std::size_t index) {
      try {
        if (!failed) task(index);
      } catch (...) {
        if (!failed.exchange(true)) failure = std::current_exception();
      }
    });
    if (failure) std::rethrow_exception(failure);
  };
#endif
}

} // namespace quakemap::c
