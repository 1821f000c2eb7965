#pragma once

#include <cstdint>
#include <string_view>

namespace quakemap::detail {

/// 64-bit FNV-1a. Stored formats end in this checksum, so it must never change.
inline std::uint64_t checksum_of(std::string_view bytes) {
  std::uint64_t sum = 0xCBF29CE484222325U;
  for (const char byte : bytes) sum = (sum ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
  return sum;
}

} // namespace quakemap::detail
