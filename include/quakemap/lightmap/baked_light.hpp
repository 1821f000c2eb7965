#pragma once

// What bake() returns: lightmaps, a layer for each light that flickers or switches, and a light
// grid.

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

/// Red, green and blue light, as factors to multiply a texture's colour by. 1 shows the texture's
/// own colour. Values are never negative, and have no upper limit.
using LightColor = std::array<float, 3>;

/// A light style: a group of lights that flicker or switch together.
struct LightStyle {
  /// Quake's `style` number: 0 is steady, 1 to 31 are the game's flicker patterns, and the lights
  /// that share a `targetname` get a number from 32 upwards.
  std::uint32_t number = 0;
  std::string name{};    ///< The `targetname` that switches these lights, or empty.
  bool starts_on = true; ///< Whether these lights are on when the level starts.

  friend bool operator==(const LightStyle&, const LightStyle&) = default;
};

/// One style's light on a rectangle of one lightmap page.
struct LightLayer {
  std::uint32_t style = 0;          ///< The index of the layer's style in BakedLight::styles.
  std::uint32_t page = 0;           ///< The index of the page, as in MeshBatch::lightmap_page.
  std::uint32_t x = 0;              ///< The rectangle's first column in the page.
  std::uint32_t y = 0;              ///< The rectangle's first row in the page.
  std::uint32_t width = 0;          ///< The rectangle's width in luxels (lightmap texels).
  std::uint32_t height = 0;         ///< The rectangle's height in luxels (lightmap texels).
  std::vector<LightColor> luxels{}; ///< The `width * height` lightmap texels, row by row.

  friend bool operator==(const LightLayer&, const LightLayer&) = default;
};

namespace detail {

/// One style's light at a point of the grid.
struct GridLight {
  std::uint32_t style = 0;
  LightColor color{};
  /// The sum of the directions to the lights, each weighted by its strength.
  std::array<float, 3> toward{};

  friend bool operator==(const GridLight&, const GridLight&) = default;
};

struct GridPoint {
  /// The end of this point's range in LightGrid::lights. It starts at the previous point's end.
  std::uint32_t lights_end = 0;
  /// The unobstructed distance along -X, +X, -Y, +Y, -Z and +Z, in 255ths of the spacing. All 0 in
  /// a solid.
  std::array<std::uint8_t, 6> room{};

  friend bool operator==(const GridPoint&, const GridPoint&) = default;
};

/// The light grid, in map space. X varies fastest in `points`.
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

/// A level's baked lighting: lightmaps, light styles and an optional light grid. It owns its
/// memory, and may outlive the level.
struct BakedLight {
  /// The level's light styles. The first is style 0, the steady light.
  std::vector<LightStyle> styles{};
  /// The lightmaps of style 0: one layer for each of the level's lightmap pages, covering all of
  /// it.
  std::vector<LightLayer> pages{};
  /// The light of the styles other than 0, in the rectangles that they reach. It is added to
  /// `pages`.
  std::vector<LightLayer> layers{};
  /// The light grid, which light_at() samples. Its layout is internal to the library.
  detail::LightGrid grid{};
  /// A hash of all the inputs of the bake, which is_stale() compares.
  std::uint64_t fingerprint = 0;
  /// Optional encoded potentially visible sets (PVS), which bake() leaves empty. Store the result
  /// of encode_visible_sets() here to have encode_bake() save both in one file.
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

/// Returns the texels of one lightmap page, row by row, with all light styles summed.
///
/// `page` must be a valid index into `light.pages`. `strengths[i]` scales `light.styles[i]`. A
/// style past the end of `strengths` is scaled by 1 if LightStyle::starts_on is set, and otherwise
/// by 0.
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

/// Converts a luxel (lightmap texel) to RGB bytes in Quake's overbright scale. 128 shows a
/// texture's own colour, and 255 twice that. If a channel would exceed 255, all three are scaled
/// down together, which keeps the hue.
[[nodiscard]] inline std::array<std::uint8_t, 3> luxel_bytes(LightColor luxel) {
  const float largest = std::max({luxel[0], luxel[1], luxel[2], 255 / detail::unit_byte});
  // Truncate, as the light compilers do. Adding 0.001 keeps 29.99999 from becoming 29.
  const auto byte = [scale = 255 / largest](float part) {
    return static_cast<std::uint8_t>(part * scale + 0.001F);
  };
  return {byte(luxel[0]), byte(luxel[1]), byte(luxel[2])};
}

/// Returns one lightmap page as an opaque RGBA image, in which 128 shows a texture's own colour. It
/// passes `page` and `strengths` to mix_light(), and converts each texel with luxel_bytes().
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

/// Returns the lightmap_image() of every page, indexed by MeshBatch::lightmap_page.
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
