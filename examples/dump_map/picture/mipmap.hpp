#pragma once

#include <quakemap/core/vector.hpp>
#include <quakemap/texture/image.hpp>

#include <vector>

namespace dump_map {

/// Each channel is from 0 to 1.
struct Texel {
  quakemap::Vec3 color;
  double alpha = 0;
};

/// A repeating texture, at its own size and each half of that. UVs are in repeats, with V down.
class Mipmap {
public:
  explicit Mipmap(quakemap::Image image);

  [[nodiscard]] Texel nearest(quakemap::Vec2 uv, std::size_t level = 0) const;

  [[nodiscard]] Texel mean() const { return nearest({}, levels_.size() - 1); }

  /// Blended between the four nearest texels.
  [[nodiscard]] Texel smooth(quakemap::Vec2 uv) const;

  /// The mean over a pixel whose sides span `across` and `down`. Close up, texels stay square.
  [[nodiscard]] Texel filtered(quakemap::Vec2 uv, quakemap::Vec2 across, quakemap::Vec2 down) const;

  [[nodiscard]] quakemap::Vec2 size() const {
    return {static_cast<double>(levels_[0].width), static_cast<double>(levels_[0].height)};
  }

private:
  std::vector<quakemap::Image> levels_;
};

} // namespace dump_map
