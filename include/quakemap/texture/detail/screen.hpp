#pragma once

// Damage that must be found before stb sees an image, since the versions of it that systems ship
// either miss it or overrun a buffer on it.

#include <quakemap/files/detail/binary.hpp>

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace quakemap::detail {

constexpr std::uint32_t byte_at(std::string_view bytes, std::uint64_t at) {
  return little_endian_at(bytes, at, 1);
}

constexpr bool is_jpeg(std::string_view bytes) {
  return bytes.starts_with('\xFF') && byte_at(bytes, bytes.find_first_not_of('\xFF')) == 0xD8;
}

constexpr bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }
constexpr bool is_bmp(std::string_view bytes) { return bytes.starts_with("BM"); }

/// stb reads zeros past the end of a BMP and calls that success.
constexpr bool is_cut_off_bmp(std::string_view bytes, std::uint64_t width, std::uint64_t height) {
  const std::uint64_t bits =
      little_endian_at(bytes, little_endian_at(bytes, 14) == 12 ? 24 : 28, 2);
  const std::uint64_t row = (width * bits + 31) / 32 * 4;
  return !fits_within(little_endian_at(bytes, 10), row * (height - 1) + (width * bits + 7) / 8,
                      bytes.size());
}

/// stb reads zeros past the end of a TGA and calls that success.
constexpr bool is_cut_off_tga(std::string_view bytes, std::uint64_t pixels) {
  if (is_png(bytes) || is_jpeg(bytes)) return false;
  const std::uint64_t pixel_size = (byte_at(bytes, 16) + 7) / 8;
  const std::uint64_t palette = little_endian_at(bytes, 5, 2) * ((byte_at(bytes, 7) + 7) / 8);
  std::uint64_t at = 18 + byte_at(bytes, 0) + byte_at(bytes, 1) * palette;
  if (byte_at(bytes, 2) < 8) return at + pixels * pixel_size > bytes.size();
  while (pixels > 0 && at < bytes.size()) {
    const std::uint64_t run = std::min<std::uint64_t>(byte_at(bytes, at) % 128 + 1, pixels);
    at += 1 + (byte_at(bytes, at) < 128 ? run : 1) * pixel_size;
    pixels -= run;
  }
  return pixels > 0 || at > bytes.size();
}

/// Each table is an id, 16 counts, and as many values as they add up to, which is at most 256.
constexpr bool are_huffman_tables(std::string_view segment) {
  std::size_t at = 0;
  while (at < segment.size()) {
    std::size_t values = 0;
    for (std::size_t i = 1; i <= 16; ++i) values += byte_at(segment, at + i);
    if (values > 256) return false;
    at += 17 + values;
  }
  return at == segment.size();
}

/// Each component's sampling factors must divide the largest.
constexpr bool has_whole_sampling_ratios(std::string_view frame) {
  for (const unsigned shift : {0U, 4U}) {
    const auto factor = [&](std::size_t at) { return byte_at(frame, at) >> shift & 15U; };
    std::uint32_t largest = 0;
    for (std::size_t at = 7; at < frame.size(); at += 3) largest = std::max(largest, factor(at));
    for (std::size_t at = 7; at < frame.size(); at += 3) {
      if (factor(at) == 0 || largest % factor(at) != 0) return false;
    }
  }
  return true;
}

constexpr bool is_frame_marker(std::uint32_t marker) { return marker >= 0xC0 && marker <= 0xC2; }

constexpr bool is_sound_segment(std::uint32_t marker, std::string_view segment) {
  if (marker == 0xC4) return are_huffman_tables(segment);
  return !is_frame_marker(marker) || has_whole_sampling_ratios(segment);
}

/// The size of a JPEG up to its end, or with `header_only` up to the end of its frame's header. 0
/// if it has a bad table or frame, no such end, or so many scans, each a pass over the whole image,
/// that it would take very long.
constexpr std::size_t sound_jpeg_size(std::string_view bytes, bool header_only) {
  constexpr unsigned max_scans = 100;
  unsigned scans = 0;
  for (std::size_t at = 0; at < bytes.size(); at = bytes.find('\xFF', at)) {
    const std::uint32_t marker = byte_at(bytes, ++at);
    if (marker == 0xD9) return scans == 0 ? 0 : at + 1;
    if (marker == 0 || marker == 0xFF || (marker >= 0xD0 && marker <= 0xD8)) continue;
    const std::size_t size = byte_at(bytes, at + 1) * 256 + byte_at(bytes, at + 2);
    if (size < 2 || !fits_within(at + 1, size, bytes.size())) return 0;
    const std::string_view segment = bytes.substr(at + 3, size - 2);
    if (!is_sound_segment(marker, segment)) return 0;
    if (marker == 0xDA && ++scans > max_scans) return 0;
    at += 1 + size;
    if (header_only && is_frame_marker(marker)) return at;
  }
  return 0;
}

} // namespace quakemap::detail
