#pragma once

// Small ZIP files, put together byte by byte.

#include "texture/make.hpp"

#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <vector>

#ifdef QUAKEMAP_READS_ZIP
#define NEEDS_ZIP() static_cast<void>(0)
#else
#define NEEDS_ZIP() return static_cast<void>(std::puts("SKIPPED because minizip is absent"))
#endif

namespace quakemap::test {

inline std::uint32_t crc_of(std::string_view bytes) {
  std::uint32_t crc = 0xFFFFFFFF;
  for (const char byte : bytes) {
    crc ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ ((crc & 1U) != 0 ? 0xEDB88320 : 0);
  }
  return ~crc;
}

/// A deflate stream of blocks that are not compressed.
inline std::string deflated(std::string_view bytes) {
  std::string stream;
  for (bool last = false; !last;) {
    const std::string_view block = bytes.substr(0, 60000);
    bytes.remove_prefix(block.size());
    last = bytes.empty();
    stream += little_endian(last ? 1 : 0, 1) + little_endian(block.size(), 2) +
              little_endian(~block.size(), 2);
    stream += block;
  }
  return stream;
}

/// What the directory says of every entry, where that is not the truth.
struct ZipClaims {
  std::optional<std::uint32_t> checksum{};
  std::optional<std::size_t> size{};
  std::size_t flags = 0;
};

/// The first entry is deflated, the second stored, and so on.
inline std::string make_zip(const std::vector<Member>& members, const ZipClaims& claims = {}) {
  std::string data;
  std::string directory;
  std::size_t method = 0;
  for (const Member& member : members) {
    method = 8 - method;
    const std::string packed = method == 8 ? deflated(member.bytes) : member.bytes;
    const std::string common =
        little_endian(20, 2) + little_endian(claims.flags, 2) + little_endian(method, 2) +
        little_endian(0) + little_endian(claims.checksum.value_or(crc_of(member.bytes))) +
        little_endian(packed.size()) + little_endian(claims.size.value_or(member.bytes.size())) +
        little_endian(member.name.size());
    directory.append(padded("PK\1\2\24", 6)).append(common).append(10, '\0');
    directory.append(little_endian(data.size())).append(member.name);
    data.append("PK\3\4").append(common).append(member.name).append(packed);
  }
  const std::string count = little_endian(members.size(), 2);
  return data + directory + padded("PK\5\6", 8) + count + count + little_endian(directory.size()) +
         little_endian(data.size()) + little_endian(0, 2);
}

} // namespace quakemap::test
