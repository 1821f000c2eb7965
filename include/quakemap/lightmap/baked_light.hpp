#pragma once

// What bake() gives: lightmaps, a layer for each light that flickers or switches, and a light grid.

#include <quakemap/core/vector.hpp>
#include <quakemap/mesh/space.hpp>
#include <quakemap/texture/image.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace quakemap {

/// Red, green and blue light, to multiply a texture by. 1 shows the texture's own colour. It is
/// never negative, and has no upper limit.
using LightColor = std::array<float, 3>;

/// Lights that change together.
struct LightStyle {
  /// Quake's `style`: 0 is steady, 1 to 31 are the game's flicker patterns, and the lights that
  /// share a `targetname` get one from 32 upwards.
  std::uint32_t number = 0;
  std::string name{};    ///< The `targetname` that switches it, or empty.
  bool starts_on = true; ///< Whether it shines as the level starts.

  friend bool operator==(const LightStyle&, const LightStyle&) = default;
};

/// One style's light on a rectangle of one lightmap page.
struct LightLayer {
  std::uint32_t style = 0;          ///< Its index in BakedLight::styles.
  std::uint32_t page = 0;           ///< As in MeshBatch::lightmap_page.
  std::uint32_t x = 0;              ///< The rectangle's first column in the page.
  std::uint32_t y = 0;              ///< The rectangle's first row in the page.
  std::uint32_t width = 0;          ///< In luxels.
  std::uint32_t height = 0;         ///< In luxels.
  std::vector<LightColor> luxels{}; ///< Row by row.

  friend bool operator==(const LightLayer&, const LightLayer&) = default;
};

namespace detail {

/// One style's light at a point of the grid.
struct GridLight {
  std::uint32_t style = 0;
  LightColor color{};
  std::array<float, 3> toward{}; ///< The sum of the directions to the lights, each by its strength.

  friend bool operator==(const GridLight&, const GridLight&) = default;
};

struct GridPoint {
  std::uint32_t lights_end = 0; ///< In LightGrid::lights. They start where the last point's end.
  /// The free way along -X, +X, -Y, +Y, -Z and +Z, in 255ths of the spacing. All 0 in a solid.
  std::array<std::uint8_t, 6> room{};

  friend bool operator==(const GridPoint&, const GridPoint&) = default;
};

/// In map space. X runs fastest through `points`.
struct LightGrid {
  Space space{};
  Vec3 origin{};
  double spacing = 0;
  std::array<std::uint32_t, 3> size{};
  std::vector<GridPoint> points{};
  std::vector<GridLight> lights{};

  friend bool operator==(const LightGrid&, const LightGrid&) = default;
};

} // namespace detail

/// A level's light. It owns its memory, and may outlive the level.
struct BakedLight {
  /// The first is style 0.
  std::vector<LightStyle> styles{};
  /// The light of style 0, as one layer over the whole of each of the level's lightmap pages.
  std::vector<LightLayer> pages{};
  /// The light of the other styles, where they have any. It adds to that of `pages`.
  std::vector<LightLayer> layers{};
  /// For light_at(). Its form is the library's own.
  detail::LightGrid grid{};
  /// A hash of all that it was made from, for is_stale().
  std::uint64_t fingerprint = 0;
  /// Empty from bake(). Put encode_visible_sets() here to have one file hold both.
  std::string visible_sets{};

  friend bool operator==(const BakedLight&, const BakedLight&) = default;
};

namespace detail {

/// The byte that shows a texture's own colour.
inline constexpr float unit_byte = 128;

inline float strength_of(const BakedLight& light, std::size_t style,
                         std::span<const float> strengths) {
  if (style < strengths.size()) return strengths[style];
  return light.styles[style].starts_on ? 1 : 0;
}

} // namespace detail

/// The light on one page, row by row, with all styles summed. `strengths` has a factor for each of
/// `light.styles`, and a style that it does not reach is as the level starts. `page` must be an
/// index in `light.pages`.
[[nodiscard]] inline std::vector<LightColor> mix_light(const BakedLight& light, std::size_t page,
                                                       std::span<const float> strengths = {}) {
  const LightLayer& whole = light.pages[page];
  std::vector<LightColor> sum(whole.luxels.size());
  const auto add = [&](const LightLayer& layer) {
    const float strength = detail::strength_of(light, layer.style, strengths);
    for (std::size_t row = 0; row < layer.height && strength > 0; ++row) {
      const LightColor* from = layer.luxels.data() + row * layer.width;
      LightColor* to = sum.data() + (layer.y + row) * whole.width + layer.x;
      for (std::size_t i = 0; i < layer.width; ++i) {
        for (std::size_t k = 0; k < 3; ++k) to[i][k] += from[i][k] * strength;
      }
    }
  };
  add(whole);
  for (const LightLayer& layer : light.layers) {
    if (layer.page == page) add(layer);
  }
  return sum;
}

/// A luxel in Quake's scale, where 128 shows a texture's own colour and 255 twice that. One that is
/// too bright is dimmed as a whole, which keeps its hue.
[[nodiscard]] inline std::array<std::uint8_t, 3> luxel_bytes(LightColor luxel) {
  const float largest = std::max({luxel[0], luxel[1], luxel[2], 255 / detail::unit_byte});
  // The compilers cut the fraction off. The hair keeps 29.99999 from becoming 29.
  const auto byte = [scale = 255 / largest](float part) {
    return static_cast<std::uint8_t>(part * scale + 0.001F);
  };
  return {byte(luxel[0]), byte(luxel[1]), byte(luxel[2])};
}

/// mix_light() as an opaque image of luxel_bytes().
[[nodiscard]] inline Image lightmap_image(const BakedLight& light, std::size_t page,
                                          std::span<const float> strengths = {}) {
  const std::vector<LightColor> luxels = mix_light(light, page, strengths);
  Image image{light.pages[page].width, light.pages[page].height,
              std::vector<std::uint8_t>(4 * luxels.size(), 255)};
  for (std::size_t i = 0; i < luxels.size(); ++i) {
    std::copy_n(luxel_bytes(luxels[i]).data(), 3, image.rgba.data() + 4 * i);
  }
  return image;
}

/// lightmap_image() for each page.
[[nodiscard]] inline std::vector<Image> lightmap_images(const BakedLight& light,
                                                        std::span<const float> strengths = {}) {
  std::vector<Image> images;
  images.reserve(light.pages.size());
  for (const LightLayer& page : light.pages) {
    images.push_back(lightmap_image(light, page.page, strengths));
  }
  return images;
}

} // namespace quakemap
