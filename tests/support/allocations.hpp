#pragma once

// Counts allocations, and makes them fail. It replaces `new`, so only one file of a program may
// include it.

#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <new>

namespace quakemap::test {

/// This thread's, so far.
inline thread_local std::size_t allocation_count = 0;
/// All threads' that are not yet freed.
inline std::atomic<std::ptrdiff_t> live_allocations = 0;
/// Each allocation counts this down, and the one that finds it zero fails.
inline std::atomic<std::ptrdiff_t> allocations_until_failure = -1;
/// Whether all later ones then fail too.
inline std::atomic<bool> memory_stays_full = false;

inline bool allocation_fails() {
  if (allocations_until_failure == 0 && memory_stays_full) return true;
  if (allocations_until_failure < 0) return false;
  return allocations_until_failure.fetch_sub(1) == 0;
}

} // namespace quakemap::test

// NOLINTBEGIN(misc-definitions-in-headers): a replacement may not be inline.

// Not inlined, or GCC pairs a caller's `new` with free() and warns.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++quakemap::test::allocation_count;
  if (quakemap::test::allocation_fails()) return nullptr;
  ++quakemap::test::live_allocations;
  return std::malloc(size + 1);
}

[[gnu::noinline]] void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
  if (memory != nullptr) --quakemap::test::live_allocations;
  std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  operator delete(memory);
}

// NOLINTEND(misc-definitions-in-headers)
