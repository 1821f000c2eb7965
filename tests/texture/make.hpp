#pragma once

// Small texture files, put together byte by byte.

#include <quakemap/texture/image.hpp>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap::test {

using Pixel = std::array<int, 4>;

inline Pixel pixel_at(const Image& image, std::size_t x, std::size_t y) {
  const std::size_t at = (y * image.width + x) * 4;
  return {image.rgba.at(at), image.rgba.at(at + 1), image.rgba.at(at + 2), image.rgba.at(at + 3)};
}

inline std::string little_endian(std::size_t value, int size = 4) {
  std::string bytes;
  for (int i = 0; i < size; ++i, value >>= 8U) bytes += static_cast<char>(value & 0xFFU);
  return bytes;
}

inline std::string padded(std::string_view text, std::size_t size) {
  std::string bytes(text);
  bytes.resize(size);
  return bytes;
}

/// Index i is the colour (i, 255 - i, blue).
inline std::string make_palette(std::size_t blue) {
  std::string bytes;
  for (std::size_t i = 0; i < 256; ++i)
    bytes += little_endian(i | (255 - i) << 8U | blue << 16U, 3);
  return bytes;
}

inline std::string make_pcx(std::size_t blue) {
  return padded("\x0A", 200).append("\x0C").append(make_palette(blue));
}

/// The width, 16 for the height, and `levels` offsets.
inline std::string size_and_offsets(std::size_t width, std::size_t offset, int levels = 4) {
  std::string bytes = little_endian(width) + little_endian(16);
  for (std::size_t size = width * 16; levels-- > 0; offset += size, size /= 4) {
    bytes += little_endian(offset);
  }
  return bytes;
}

/// Four levels. In the first, each index is the pixel's number, modulo 256.
inline std::string make_levels(std::size_t width) {
  std::string bytes;
  for (std::size_t i = 0; i < width * 16; ++i) bytes += little_endian(i, 1);
  return padded(bytes, width * 16 * 85 / 64);
}

inline std::string make_miptex(std::size_t width, const std::string& palette = {}) {
  return padded("inner", 16) + size_and_offsets(width, 40) + make_levels(width) +
         (palette.empty() ? "" : little_endian(256, 2) + palette);
}

/// Its surface flags are 4, its contents 32 and its value 300.
inline std::string make_wal(std::size_t width) {
  return padded("inner", 32) + size_and_offsets(width, 100) + padded("", 32) + little_endian(4) +
         little_endian(32) + little_endian(300) + make_levels(width);
}

inline std::string make_daikatana_wal(std::size_t width, std::size_t blue) {
  return padded("\3inner", 36) + size_and_offsets(width, 892, 9) + padded("", 32) +
         little_endian(4) + little_endian(32) + make_palette(blue) + little_endian(300) +
         make_levels(width);
}

struct Member {
  std::string name;
  std::string bytes;
  std::size_t type = 0x44; ///< In a WAD. The second byte is the compression.
};

inline std::string make_wad(const char* magic, const std::vector<Member>& members) {
  std::string data;
  std::string directory;
  for (const Member& member : members) {
    const std::string size = little_endian(member.bytes.size());
    directory.append(little_endian(12 + data.size())).append(size).append(size);
    directory += little_endian(member.type) + padded(member.name, 16);
    data += member.bytes;
  }
  return magic + little_endian(members.size()) + little_endian(12 + data.size()) + data + directory;
}

/// A WAD3 with one texture, which its width tells from others.
inline std::string make_wad3(const std::string& name, std::size_t width) {
  return make_wad("WAD3", {{name, make_miptex(width, make_palette(3)), 0x43}});
}

inline std::string make_pak(const std::vector<Member>& members) {
  std::string data;
  std::string directory;
  for (const Member& member : members) {
    directory += padded(member.name, 56) + little_endian(12 + data.size()) +
                 little_endian(member.bytes.size());
    data += member.bytes;
  }
  return padded("PACK", 4) + little_endian(12 + data.size()) + little_endian(directory.size()) +
         data + directory;
}

} // namespace quakemap::test
