#include "overlay.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace dump_map {
namespace {

/// A line with round ends and soft edges. `color` is from 0 to 255.
void stroke(quakemap::Image& image, const std::array<Vec2, 2>& ends, double radius, Vec3 color) {
  const auto [from, to] = ends;
  const auto span = [radius](double a, double b, std::uint32_t size) {
    const auto bound = [size](double at) {
      return static_cast<std::size_t>(std::clamp(at, 0.0, static_cast<double>(size)));
    };
    return std::array{bound(std::min(a, b) - radius - 1), bound(std::max(a, b) + radius + 2)};
  };
  const auto [left, right] = span(from.x, to.x, image.width);
  const auto [top, bottom] = span(from.y, to.y, image.height);
  const Vec3 along{to.x - from.x, to.y - from.y, 0};
  for (std::size_t y = top; y < bottom; ++y) {
    for (std::size_t x = left; x < right; ++x) {
      const Vec3 offset{static_cast<double>(x) + 0.5 - from.x,
                        static_cast<double>(y) + 0.5 - from.y, 0};
      const double nearest = std::clamp(dot(offset, along) / (dot(along, along) + 1e-9), 0.0, 1.0);
      const double cover = std::min(radius + 0.5 - length(offset - along * nearest), 1.0);
      for (std::size_t c = 0; c < 3 && cover > 0; ++c) {
        std::uint8_t& byte = image.rgba[4 * (y * image.width + x) + c];
        byte = static_cast<std::uint8_t>(std::lerp(byte, color[c], cover));
      }
    }
  }
}

} // namespace

void draw_overlay(const Scene& scene, const Camera& camera, quakemap::Image& image) {
  const double unit = std::max(1.0, std::max(image.width, image.height) / 640.0);
  // Draw a dark outline first, so that the lines show on any background.
  for (const bool is_rim : {true, false}) {
    const auto draw = [&](Vec3 from, Vec3 to, double radius, Vec3 color) {
      if (const auto ends = camera.project(from, to)) {
        stroke(image, *ends, unit * (is_rim ? radius + 0.7 : radius), is_rim ? Vec3{} : color);
      }
    };
    for (std::size_t i = 0; i < scene.trail.size(); ++i) {
      draw(scene.trail[i == 0 ? 0 : i - 1], scene.trail[i], i == 0 ? 4 : 1, {255, 32, 32});
    }
    for (const Vec3 mark : scene.marks) draw(mark, mark, 4, {255, 220, 0});
  }
}

} // namespace dump_map
