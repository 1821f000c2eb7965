#pragma once

// Textures whose pixels are palette indices: a WAD's miptex, and WAL.

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/core/texture_header.hpp>
#include <quakemap/files/detail/binary.hpp>
#include <quakemap/texture/image.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap::detail {

inline constexpr unsigned palette_size = 768;

/// Views into the texture's bytes.
struct IndexedTexture {
  TextureHeader header;
  std::string_view indices;
  std::string_view palette{}; ///< Empty if it uses the game's.
  bool masked = false;        ///< Index 255 is transparent.
};

inline std::vector<Diagnostic> image_error(std::string reason) {
  return {make_error(Code::bad_image, std::move(reason))};
}

inline std::optional<Diagnostic> check_pixel_count(std::uint64_t count,
                                                   const ImageOptions& options) {
  const std::size_t most = std::min(options.max_pixels, std::size_t{1} << 27U);
  if (count == 0) return make_error(Code::bad_image, "its width or height is zero");
  if (count > most) return limit_error("its size", "max_pixels", most);
  return std::nullopt;
}

/// Both formats store the width, the height and the first mip level's offset consecutively, at
/// `at`. `bytes` may be only the start of a texture of `total` bytes, and the indices are then
/// empty.
inline Result<IndexedTexture> parse_first_level(std::string_view bytes, std::uint64_t total,
                                                unsigned at, unsigned header_size,
                                                const ImageOptions& options) {
  if (bytes.size() < header_size) return {std::nullopt, image_error("its header is cut off")};
  const TextureHeader header{little_endian_at(bytes, at), little_endian_at(bytes, at + 4)};
  const std::uint32_t offset = little_endian_at(bytes, at + 8);
  const std::uint64_t count = std::uint64_t{header.width} * header.height;
  if (offset < header_size || !fits_within(offset, count, total)) {
    return {std::nullopt, image_error("its pixels lie outside it")};
  }
  if (auto error = check_pixel_count(count, options)) return {std::nullopt, {*error}};
  return IndexedTexture{header, bytes_at(bytes, offset, count)};
}

inline Result<IndexedTexture> parse_miptex(std::string_view bytes, std::uint64_t total,
                                           const ImageOptions& options) {
  return parse_first_level(bytes, total, 16, 40, options);
}

/// Where a WAD3 texture has its count of colours, and after that the colours.
inline std::uint64_t palette_offset(std::string_view bytes, const TextureHeader& header) {
  return little_endian_at(bytes, 24) + std::uint64_t{header.width} * header.height * 85 / 64;
}

inline Result<IndexedTexture> parse_wad3_miptex(std::string_view bytes,
                                                const ImageOptions& options) {
  Result<IndexedTexture> texture = parse_miptex(bytes, bytes.size(), options);
  if (!texture) return texture;
  const std::uint64_t at = palette_offset(bytes, texture->header);
  const std::uint32_t colors = std::min(little_endian_at(bytes, at, 2), 256U);
  texture->palette = bytes_at(bytes, at + 2, colors * 3);
  if (texture->palette.empty()) return {std::nullopt, image_error("its palette is cut off")};
  return texture;
}

inline Result<IndexedTexture> parse_wal(std::string_view bytes, std::uint64_t total,
                                        const ImageOptions& options) {
  // Daikatana's begins with the version 3, where Quake II's has the first letter of a name.
  const bool daikatana = bytes.starts_with('\3');
  Result<IndexedTexture> texture = daikatana ? parse_first_level(bytes, total, 36, 892, options)
                                             : parse_first_level(bytes, total, 32, 100, options);
  if (!texture) return texture;
  const unsigned flags = daikatana ? 112 : 88;
  texture->header.surface = little_endian_at(bytes, flags);
  texture->header.contents = little_endian_at(bytes, flags + 4);
  texture->header.value = static_cast<std::int32_t>(little_endian_at(bytes, daikatana ? 888 : 96));
  if (daikatana) texture->palette = bytes_at(bytes, 120, palette_size);
  texture->masked = daikatana;
  return texture;
}

/// The 256 colours of a palette.lmp, or of a PCX image such as colormap.pcx. Empty if it is
/// neither.
constexpr std::string_view parse_palette(std::string_view bytes) {
  if (bytes.size() == palette_size) return bytes;
  const bool is_pcx = bytes.size() > 128 + palette_size && bytes.starts_with('\x0A') &&
                      bytes[bytes.size() - palette_size - 1] == '\x0C';
  return is_pcx ? bytes.substr(bytes.size() - palette_size) : std::string_view();
}

/// Gives transparent pixels the mean colour of the rest. Filtering would otherwise smear the
/// palette's key colour, a bright blue or pink, along every edge.
inline void recolor_transparent(Image& image) {
  std::array<std::uint64_t, 3> sum{};
  std::uint64_t count = 0;
  for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
    if (image.rgba[i + 3] == 0) continue;
    for (std::size_t c = 0; c < 3; ++c) sum[c] += image.rgba[i + c];
    ++count;
  }
  for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
    if (image.rgba[i + 3] != 0) continue;
    for (std::size_t c = 0; c < 3; ++c) {
      image.rgba[i + c] = static_cast<std::uint8_t>(count == 0 ? 0 : sum[c] / count);
    }
  }
}

/// Indices past the end of a short palette are black.
inline Image apply_palette(const IndexedTexture& texture, std::string_view palette) {
  std::array<std::uint8_t, palette_size> colors{};
  std::copy_n(palette.begin(), std::min(palette.size(), colors.size()), colors.begin());
  Image image{texture.header.width, texture.header.height};
  image.rgba.resize(texture.indices.size() * 4);
  std::uint8_t* out = image.rgba.data();
  for (const char byte : texture.indices) {
    const std::size_t index = static_cast<unsigned char>(byte);
    out = std::copy_n(&colors[index * 3], 3, out);
    *out++ = texture.masked && index == 255 ? 0 : 255;
  }
  if (texture.masked) recolor_transparent(image);
  return image;
}

} // namespace quakemap::detail
