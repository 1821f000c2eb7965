#pragma once

#include <quakemap/core/texture_header.hpp>
#include <quakemap/texture/alias.hpp>
#include <quakemap/texture/image.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace quakemap::detail {

/// A fence has soft edges too, so an image is translucent only if its partly clear pixels outnumber
/// the clear or the solid ones. Painting programs leave stray values near 0 and 255, which do not
/// count.
inline Transparency transparency_of(const Image& image) {
  constexpr std::uint8_t slack = 6;
  std::size_t clear = 0;
  std::size_t partial = 0;
  for (std::size_t i = 3; i < image.rgba.size(); i += 4) {
    clear += std::size_t{image.rgba[i] < slack};
    partial += std::size_t{image.rgba[i] >= slack && image.rgba[i] <= 255 - slack};
  }
  const std::size_t solid = image.rgba.size() / 4 - clear - partial;
  if (partial > std::min(clear, solid)) return Transparency::translucent;
  return clear != 0 ? Transparency::masked : Transparency::opaque;
}

/// Over black, blending the result gives what adding the pixel gave.
inline void blend_as_light(std::span<std::uint8_t, 4> pixel) {
  const int most = std::max({pixel[0], pixel[1], pixel[2]});
  for (std::size_t c = 0; c < 3 && most > 0; ++c) {
    pixel[c] = static_cast<std::uint8_t>(pixel[c] * 255 / most);
  }
  pixel[3] = static_cast<std::uint8_t>(most * pixel[3] / 255);
}

/// Over white, blending the result gives what multiplying by the pixel gave.
inline void blend_as_stain(std::span<std::uint8_t, 4> pixel) {
  const int least = std::min({pixel[0], pixel[1], pixel[2]});
  for (std::size_t c = 0; c < 3 && least < 255; ++c) {
    pixel[c] = static_cast<std::uint8_t>((pixel[c] - least) * 255 / (255 - least));
  }
  pixel[3] = static_cast<std::uint8_t>(255 - least);
}

inline void set_alpha(Image& image, AlphaSource source) {
  for (std::size_t i = 0; source != AlphaSource::image && i < image.rgba.size(); i += 4) {
    const std::span<std::uint8_t, 4> pixel(&image.rgba[i], 4);
    if (source == AlphaSource::none) pixel[3] = 255;
    if (source == AlphaSource::inverted) pixel[3] = static_cast<std::uint8_t>(255 - pixel[3]);
    if (source == AlphaSource::brightness) blend_as_light(pixel);
    if (source == AlphaSource::darkness) blend_as_stain(pixel);
  }
}

} // namespace quakemap::detail
