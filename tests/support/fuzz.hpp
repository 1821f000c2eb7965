#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

/// Each fuzzer defines this. It returns what is wrong, or an empty string.
std::string check_input(std::string_view bytes);

// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers): libFuzzer's entry.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string wrong = check_input({reinterpret_cast<const char*>(data), size});
  if (wrong.empty()) return 0;
  static_cast<void>(std::fprintf(stderr, "broken promise: %s\n", wrong.c_str()));
  std::abort();
}
