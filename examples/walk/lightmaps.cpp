#include "lightmaps.hpp"

#include <SDL_opengl.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <utility>

namespace walk {

using namespace quakemap;

namespace {

/// Returns the strength of light styles 1 to 11, where 1 is normal. The patterns imitate Quake's,
/// which also advance ten times a second.
double flicker(std::uint32_t style, std::uint32_t tick) {
  const auto wave = [tick](double ticks) { return -std::cos(2 * std::numbers::pi * tick / ticks); };
  const double noise = std::sin(tick * (tick % 7 + 2.4) + style);
  switch (style) {
  case 1:
  case 6: return 1.1 + 0.15 * noise; // A torch.
  case 2: return 1 + wave(50);       // A slow, strong pulse.
  case 3:
  case 7:
  case 8: return noise > -0.3 ? 1 : 0.4 + 0.4 * noise; // A candle.
  case 4: return tick % 2;                             // A fast strobe.
  case 5: return 1.4 + 0.65 * wave(34);                // A gentle pulse.
  case 9: return tick % 16 < 8 ? 0 : 2;                // A slow strobe.
  case 10: return noise > -0.5 ? 1 : 0;                // A failing tube.
  case 11: return 0.7 + 0.7 * wave(35);                // A slow, weak pulse.
  default: return 1;
  }
}

} // namespace

void Lightmaps::show(BakedLight light) {
  light_ = std::move(light);
  strengths_.assign(light_.styles.size(), 0);
  glDeleteTextures(static_cast<GLsizei>(textures_.size()), textures_.data());
  textures_.resize(light_.pages.size());
  glGenTextures(static_cast<GLsizei>(textures_.size()), textures_.data());
  for (const LightLayer& page : light_.pages) {
    glBindTexture(GL_TEXTURE_2D, textures_[page.page]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, static_cast<GLsizei>(page.width),
                 static_cast<GLsizei>(page.height), 0, GL_RGB, GL_UNSIGNED_BYTE, nullptr);
    upload(page);
  }
}

void Lightmaps::animate(double seconds) {
  const std::vector<float> before = strengths_;
  for (std::size_t i = 0; i < strengths_.size(); ++i) {
    const LightStyle& style = light_.styles[i];
    const bool on = style.starts_on != (flipped_ && !style.name.empty());
    strengths_[i] =
        on ? static_cast<float>(flicker(style.number, static_cast<std::uint32_t>(seconds * 10)))
           : 0;
  }
  for (const LightLayer& layer : light_.layers) {
    const float change = strengths_[layer.style] - before[layer.style];
    if (change == 0) continue;
    add(layer, change);
    upload(layer);
  }
}

void Lightmaps::add(const LightLayer& layer, float strength) {
  LightLayer& page = light_.pages[layer.page];
  for (std::size_t row = 0; row < layer.height; ++row) {
    for (std::size_t column = 0; column < layer.width; ++column) {
      const LightColor& own = layer.luxels[row * layer.width + column];
      LightColor& sum = page.luxels[(layer.y + row) * page.width + layer.x + column];
      for (std::size_t i = 0; i < 3; ++i) sum[i] = std::max(sum[i] + own[i] * strength, 0.0F);
    }
  }
}

/// Uploads the sum of all styles within the layer's rectangle.
void Lightmaps::upload(const LightLayer& layer) const {
  const LightLayer& page = light_.pages[layer.page];
  std::vector<std::array<std::uint8_t, 3>> bytes;
  bytes.reserve(layer.luxels.size());
  for (std::size_t y = layer.y; y < layer.y + layer.height; ++y) {
    for (std::size_t x = layer.x; x < layer.x + layer.width; ++x) {
      bytes.push_back(luxel_bytes(page.luxels[y * page.width + x]));
    }
  }
  glBindTexture(GL_TEXTURE_2D, textures_[layer.page]);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexSubImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(layer.x), static_cast<GLint>(layer.y),
                  static_cast<GLsizei>(layer.width), static_cast<GLsizei>(layer.height), GL_RGB,
                  GL_UNSIGNED_BYTE, bytes.data());
}

} // namespace walk
