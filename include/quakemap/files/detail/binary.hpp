#pragma once

// Fields of binary files. Reading past the end gives zeros, so no offset can be out of bounds.

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace quakemap::detail {

/// Whether `size` bytes at `offset` lie within `total` bytes.
constexpr bool fits_within(std::uint64_t offset, std::uint64_t size, std::uint64_t total) {
  return offset <= total && size <= total - offset;
}

/// Returns an empty view unless the whole range is within `bytes`.
constexpr std::string_view bytes_at(std::string_view bytes, std::uint64_t offset,
                                    std::uint64_t size) {
  if (!fits_within(offset, size, bytes.size())) return {};
  return bytes.substr(static_cast<std::size_t>(offset), static_cast<std::size_t>(size));
}

constexpr std::uint32_t little_endian_at(std::string_view bytes, std::uint64_t offset,
                                         unsigned size = 4) {
  std::uint32_t value = 0;
  unsigned shift = 0;
  for (const char byte : bytes_at(bytes, offset, size)) {
    value |= std::uint32_t{static_cast<unsigned char>(byte)} << shift;
    shift += 8;
  }
  return value;
}

/// A name in a field of `size` bytes, up to its first NUL.
constexpr std::string_view name_at(std::string_view bytes, std::uint64_t offset, unsigned size) {
  const std::string_view field = bytes_at(bytes, offset, size);
  return field.substr(0, field.find('\0'));
}

} // namespace quakemap::detail
