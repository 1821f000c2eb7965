#pragma once

// Counts a thread's allocations. It replaces `new`, so only one file of a program may include it.

#include <cstdlib>
#include <new>

namespace quakemap::test {
inline thread_local std::size_t allocation_count = 0;
} // namespace quakemap::test

// NOLINTBEGIN(misc-definitions-in-headers): a replacement may not be inline.

// Not inlined, or GCC pairs a caller's `new` with free() and warns.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++quakemap::test::allocation_count;
  return std::malloc(size + 1);
}

[[gnu::noinline]] void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}

// NOLINTEND(misc-definitions-in-headers)
