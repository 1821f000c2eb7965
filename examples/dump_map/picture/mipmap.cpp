#include "mipmap.hpp"

#include "sampling.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace dump_map {
namespace {

using namespace quakemap;

Image halved(const Image& image) {
  Image half{(image.width + 1) / 2, (image.height + 1) / 2};
  half.rgba.reserve(std::size_t{half.width} * half.height * 4);
  for (std::size_t y = 0; y < image.height; y += 2) {
    const std::uint8_t* upper = &image.rgba[y * image.width * 4];
    const std::uint8_t* lower = &image.rgba[(y + 1) % image.height * image.width * 4];
    for (std::size_t x = 0; x < image.width; x += 2) {
      const std::size_t left = x * 4;
      const std::size_t right = (x + 1) % image.width * 4;
      for (std::size_t c = 0; c < 4; ++c) {
        const int sum = upper[left + c] + upper[right + c] + lower[left + c] + lower[right + c];
        half.rgba.push_back(static_cast<std::uint8_t>((sum + 2) / 4));
      }
    }
  }
  return half;
}

std::size_t wrapped(double repeats, std::uint32_t size) {
  const double texels = (repeats - std::floor(repeats)) * size;
  return texels < size ? static_cast<std::size_t>(texels) : 0; // Also for NaN.
}

void accumulate(Texel& sum, const Texel& texel, double weight) {
  sum.color += texel.color * weight;
  sum.alpha += texel.alpha * weight;
}

} // namespace

Mipmap::Mipmap(Image image) {
  constexpr std::size_t most_bytes = std::size_t{4} * 2048 * 2048; // Finer than a picture shows.
  while (image.rgba.size() > most_bytes) image = halved(image);
  levels_.push_back(std::move(image));
  while (levels_.back().rgba.size() > 4) levels_.push_back(halved(levels_.back()));
}

Texel Mipmap::nearest(Vec2 uv, std::size_t level) const {
  const Image& image = levels_[level];
  const std::uint8_t* pixel =
      &image.rgba[(wrapped(uv.y, image.height) * image.width + wrapped(uv.x, image.width)) * 4];
  constexpr double unit = 1.0 / 255;
  return {{pixel[0] * unit, pixel[1] * unit, pixel[2] * unit}, pixel[3] * unit};
}

Texel Mipmap::smooth(Vec2 uv) const {
  const Vec2 at{uv.x * size().x - 0.5, uv.y * size().y - 0.5};
  Texel sum;
  for (const double y : {std::floor(at.y), std::floor(at.y) + 1}) {
    for (const double x : {std::floor(at.x), std::floor(at.x) + 1}) {
      accumulate(sum, nearest({(x + 0.5) / size().x, (y + 0.5) / size().y}),
                 (1 - std::fabs(at.x - x)) * (1 - std::fabs(at.y - y)));
    }
  }
  return sum;
}

Texel Mipmap::filtered(Vec2 uv, Vec2 across, Vec2 down) const {
  const auto in_texels = [this](Vec2 v) { return length({v.x * size().x, v.y * size().y, 0}); };
  // The samples fall in as many rows and columns as there are of them.
  double spacing = std::max(in_texels(across), in_texels(down)) / subpixels.size();
  std::size_t level = 0;
  for (; spacing > 0.75 && level + 1 < levels_.size(); ++level) spacing /= 2;
  Texel sum;
  for (const Vec2 offset : subpixels) {
    accumulate(sum, nearest(uv + across * offset.x + down * offset.y, level),
               1.0 / subpixels.size());
  }
  return sum;
}

} // namespace dump_map
