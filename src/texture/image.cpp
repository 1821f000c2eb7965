// Image files through stb. Its code is compiled into this file alone and privately, so an
// engine's own copy neither clashes with it nor passes on settings such as flipping on load.

#include "image.hpp"

#include <quakemap/texture/detail/indexed.hpp>
#include <quakemap/texture/detail/screen.hpp>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <memory>

namespace {

/// The largest block that stb may ask for while this thread decodes. A few bytes of PNG can
/// otherwise claim gigabytes, whatever size the header gives.
thread_local std::size_t allocation_limit = 0;

/// Cleared, since stb leaves parts of a damaged image unwritten.
[[maybe_unused]] void* limited_allocate(std::size_t size) {
  return size <= allocation_limit ? std::calloc(size, 1) : nullptr;
}

[[maybe_unused]] void* limited_reallocate(void* block, std::size_t size) {
  return size <= allocation_limit ? std::realloc(block, size) : nullptr;
}

} // namespace

#define STBI_MALLOC limited_allocate
#define STBI_REALLOC limited_reallocate
#define STBI_FREE std::free
#define STBI_ASSERT(condition) static_cast<void>(0)
#define STBI_ONLY_PNG
#define STBI_ONLY_TGA
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_STATIC
#define STB_IMAGE_WRITE_STATIC
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
// On an empty chunk of PNG, stb copies no bytes to a null pointer.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("nonnull-attribute"))), apply_to = function)
#endif
#include <stb_image.h>
#ifdef __clang__
#pragma clang attribute pop
#endif
#include <stb_image_write.h>

namespace quakemap {
namespace {

constexpr std::size_t stb_working_memory = std::size_t{1} << 20U;

const stbi_uc* stb_bytes(std::string_view bytes) {
  return reinterpret_cast<const stbi_uc*>(bytes.data());
}

void append_to_string(void* text, void* data, int size) {
  static_cast<std::string*>(text)->append(static_cast<const char*>(data),
                                          static_cast<std::size_t>(size));
}

} // namespace

Result<TextureHeader> detail::image_header(std::string_view bytes, const ImageOptions& options) {
  int width = 0;
  int height = 0;
  if (is_jpeg(bytes)) {
    bytes = bytes.substr(0, sound_jpeg_size(bytes, true));
    if (bytes.empty()) return {std::nullopt, image_error("it is damaged or cut off")};
  }
  allocation_limit = stb_working_memory;
  if (bytes.empty() || bytes.size() > INT_MAX ||
      stbi_info_from_memory(stb_bytes(bytes), static_cast<int>(bytes.size()), &width, &height,
                            nullptr) == 0) {
    return {std::nullopt, image_error("it is not a PNG, TGA, JPEG or BMP of a form that is read")};
  }
  // A BMP whose first row is its top has a height below 0.
  const TextureHeader header{static_cast<std::uint32_t>(width),
                             static_cast<std::uint32_t>(std::abs(std::int64_t{height}))};
  if (auto error = check_pixel_count(std::uint64_t{header.width} * header.height, options)) {
    return {std::nullopt, {*error}};
  }
  return header;
}

bool detail::may_have_alpha(std::string_view bytes) {
  if (is_jpeg(bytes)) return false;
  // Any PNG may name one clear colour, in a chunk before its pixels.
  const std::size_t pixels = bytes.find("IDAT");
  if (is_png(bytes) && (pixels == std::string_view::npos || bytes.find("tRNS") < pixels))
    return true;
  int channels = 0;
  stbi_info_from_memory(stb_bytes(bytes), static_cast<int>(bytes.size()), nullptr, nullptr,
                        &channels);
  return channels % 2 == 0;
}

Result<Image> decode_image(std::string_view bytes, const ImageOptions& options) {
  const Result<TextureHeader> header = detail::image_header(bytes, options);
  if (!header) return {std::nullopt, header.diagnostics()};
  const std::size_t count = std::size_t{header->width} * header->height;
  if (detail::is_jpeg(bytes) && detail::sound_jpeg_size(bytes, false) == 0) {
    return {std::nullopt, detail::image_error("it is damaged or cut off")};
  }
  if (detail::is_bmp(bytes) ? detail::is_cut_off_bmp(bytes, header->width, header->height)
                            : detail::is_cut_off_tga(bytes, count)) {
    return {std::nullopt, detail::image_error("it is cut off")};
  }

  // A pixel has up to eight bytes, JPEG pads to whole blocks, and buffers grow by doubling.
  const std::size_t padded = (std::size_t{header->width} + 32) * (std::size_t{header->height} + 32);
  allocation_limit = 2 * (padded * 8 + bytes.size()) + stb_working_memory;
  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(stb_bytes(bytes), static_cast<int>(bytes.size()), &width, &height,
                            nullptr, 4),
      stbi_image_free);
  if (!pixels || width != static_cast<int>(header->width) ||
      height != static_cast<int>(header->height)) {
    return {std::nullopt, detail::image_error("it is damaged or cut off")};
  }
  return Image{header->width, header->height, {pixels.get(), pixels.get() + count * 4}};
}

Result<std::string> encode_png(const Image& image) {
  const std::uint64_t count = std::uint64_t{image.width} * image.height;
  if (detail::check_pixel_count(count, {SIZE_MAX}) || image.rgba.size() != count * 4) {
    return {std::nullopt,
            {detail::make_error(Code::invalid_argument,
                                "an image must have 1 to 2^27 pixels, of four bytes each")}};
  }
  std::vector<std::uint8_t> rgb;
  if (!image.has_alpha()) {
    rgb.resize(image.rgba.size() / 4 * 3);
    for (std::size_t i = 0; i < count; ++i) std::copy_n(&image.rgba[i * 4], 3, &rgb[i * 3]);
  }
  std::string file;
  if (stbi_write_png_to_func(append_to_string, &file, static_cast<int>(image.width),
                             static_cast<int>(image.height), rgb.empty() ? 4 : 3,
                             rgb.empty() ? image.rgba.data() : rgb.data(), 0) == 0) {
    return {std::nullopt,
            {detail::make_error(Code::limit_exceeded, "there is no memory to encode the image")}};
  }
  return file;
}

} // namespace quakemap
