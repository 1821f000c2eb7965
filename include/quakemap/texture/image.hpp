#pragma once

// Pixels in memory. The functions are in the optional component quakemap::texture.

#include <quakemap/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap {

/// An 8-bit RGBA image that owns its pixels.
struct Image {
  std::uint32_t width = 0;  ///< In pixels.
  std::uint32_t height = 0; ///< In pixels.
  /// The pixels, four bytes each, top row first. Colours are sRGB and not premultiplied by alpha.
  std::vector<std::uint8_t> rgba{};

  /// Whether any pixel is less than opaque.
  [[nodiscard]] bool has_alpha() const {
    for (std::size_t i = 3; i < rgba.size(); i += 4) {
      if (rgba[i] != 255) return true;
    }
    return false;
  }

  friend bool operator==(const Image&, const Image&) = default;
};

/// Options for decoding images.
struct ImageOptions {
  /// The most pixels in one image, as width times height. A larger image is refused before it is
  /// decoded. Values above 2^27 count as 2^27.
  std::size_t max_pixels = std::size_t{1} << 26U;
};

/// Decodes a PNG, TGA, JPEG or BMP file. It fails with `bad-image` or `limit-exceeded`.
Result<Image> decode_image(std::string_view bytes, const ImageOptions& options = {});

/// Encodes an image and returns the bytes of a PNG file. It fails with `invalid-argument` if the
/// image is empty, has over 2^27 pixels, or `rgba` does not match its size.
Result<std::string> encode_png(const Image& image);

/// Returns the image that stands in for a missing texture: a grey checkerboard of 64 by 64 pixels
/// with purple grid lines.
inline Image placeholder_image() {
  Image image{64, 64};
  for (std::uint32_t y = 0; y < image.height; ++y) {
    for (std::uint32_t x = 0; x < image.width; ++x) {
      const std::uint8_t grey = (x / 32 + y / 32) % 2 == 0 ? 176 : 144;
      if (x == 0 || y == 0) {
        image.rgba.insert(image.rgba.end(), {168, 64, 168, 255});
      } else {
        image.rgba.insert(image.rgba.end(), {grey, grey, grey, 255});
      }
    }
  }
  return image;
}

} // namespace quakemap
