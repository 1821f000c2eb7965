#pragma once

// The textures whose pixels matter to light.

#include <quakemap/core/detail/texture_name.hpp>
#include <quakemap/level/detail/digest.hpp>
#include <quakemap/lightmap/detail/lanes.hpp>
#include <quakemap/lightmap/options.hpp>

#include <algorithm>
#include <map>
#include <string>

namespace quakemap::detail {

struct Texel {
  Vec3f color{1, 1, 1};
  float alpha = 0;
};

struct Paint {
  Image image{};               ///< Empty if it is unknown, or only its mean is needed.
  std::optional<Vec3f> mean{}; ///< The mean colour of the visible texels, from 0 to 1.

  /// `uv` is in repeats, with V downwards.
  [[nodiscard]] Texel at(Vec2 uv) const {
    if (image.rgba.empty() || !is_finite(uv.x + uv.y)) return {};
    const auto wrapped = [](double at, std::uint32_t size) {
      return std::min<std::size_t>(static_cast<std::size_t>((at - std::floor(at)) * size),
                                   size - 1);
    };
    const std::uint8_t* bytes = image.rgba.data() + 4 * (wrapped(uv.y, image.height) * image.width +
                                                         wrapped(uv.x, image.width));
    return {narrow(Vec3{bytes[0] / 255.0, bytes[1] / 255.0, bytes[2] / 255.0}),
            narrow(bytes[3] / 255.0)};
  }
};

class PaintBox {
public:
  explicit PaintBox(const BakeOptions& options) : options_(options) {}

  /// The result is valid as long as this object is.
  const Paint& pixels(std::string_view name) { return find(name, true); }

  /// If both are needed, call pixels() first, because this alone does not keep the image.
  std::optional<Vec3f> mean(std::string_view name) { return find(name, false).mean; }

  /// A hash of all the images that were read.
  [[nodiscard]] std::uint64_t digest() const { return digest_; }

private:
  const Paint& find(std::string_view name, bool keeps_image) {
    const auto [found, is_new] = paints_.try_emplace(folded_name(name));
    Paint& paint = found->second;
    if (!is_new || !options_.texture_image) return paint;
    Image image = options_.texture_image(name).value_or(Image{});
    if (image.rgba.empty() || image.rgba.size() != std::uint64_t{4} * image.width * image.height)
      return paint;

    std::array<std::uint64_t, 4> sums{};
    std::uint64_t hash = image.width;
    for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
      const std::uint8_t* texel = image.rgba.data() + i;
      hash = hash * 0x100000001B3U +
             (texel[0] + 256U * (texel[1] + 256U * (texel[2] + 256U * texel[3])));
      if (texel[3] < 128) continue;
      for (std::size_t k = 0; k < 3; ++k) sums[k] += texel[k];
      sums[3] += 255;
    }
    digest_ += Digest(std::string_view(found->first), hash).value();
    const auto share = [&sums](std::size_t k) {
      return narrow(static_cast<double>(sums[k]) / static_cast<double>(sums[3]));
    };
    if (sums[3] > 0) paint.mean = Vec3f{share(0), share(1), share(2)};
    if (keeps_image) paint.image = std::move(image);
    return paint;
  }

  const BakeOptions& options_;
  std::map<std::string, Paint> paints_;
  std::uint64_t digest_ = 0;
};

} // namespace quakemap::detail
