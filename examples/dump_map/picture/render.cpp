// Each pixel gets one ray and two looks, which are rays that sample its surroundings. The looks of
// a 4 by 4 block cover all directions once (Keller and Heidrich 2001), so their mean is soft light
// without noise. Pixels on an edge then get four more rays.

#include "render.hpp"

#include "interior.hpp"
#include "overlay.hpp"
#include "sampling.hpp"
#include "shader.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numbers>

namespace dump_map {
namespace {

using namespace quakemap;

constexpr int tile_size = 64;
constexpr int apron = 2;
constexpr int stride = tile_size + 2 * apron;

/// Whether the two lie on one smooth stretch of surface.
bool continues(const SurfacePoint& a, const SurfacePoint& b) {
  const Vec3 step = b.position - a.position;
  const double rise = dot(step, a.face_normal);
  return dot(a.normal, b.normal) > 0.9 && rise * rise <= 0.01 + 0.02 * dot(step, step);
}

bool differ(const Sample& a, const Sample& b) {
  if (a.paint != b.paint || a.point.has_value() != b.point.has_value()) return true;
  return a.point &&
         (!continues(*a.point, *b.point) || std::fabs(a.brightness - b.brightness) > 0.12);
}

/// Bright light rolls off instead of clipping.
std::uint8_t to_byte(double value) {
  constexpr double knee = 0.7;
  if (value > knee) value = 1 - (1 - knee) * std::exp((knee - value) / (1 - knee));
  return value > 0 ? static_cast<std::uint8_t>(std::lround(value * 255)) : 0;
}

class Tile {
public:
  Tile(const Shader& shader, double gain, int left, int top, Image& image)
      : shader_(shader), image_(image), gain_(gain), left_(left), top_(top),
        right_(std::min(left + tile_size, static_cast<int>(image.width))),
        bottom_(std::min(top + tile_size, static_cast<int>(image.height))) {}

  void draw() {
    for (int y = top_ - apron; y < bottom_ + apron; ++y) {
      for (int x = left_ - apron; x < right_ + apron; ++x) at(x, y) = probe(x, y);
    }
    for (int y = top_; y < bottom_; ++y) {
      std::uint8_t* out = &image_.rgba[(static_cast<std::size_t>(y) * image_.width +
                                        static_cast<std::size_t>(left_)) *
                                       4];
      for (int x = left_; x < right_; ++x, out += 4) {
        const Vec3 color = is_on_an_edge(x, y) ? refined(x, y) : finished(at(x, y).sample, x, y);
        for (std::size_t c = 0; c < 3; ++c) out[c] = to_byte(color[c]);
      }
    }
  }

private:
  struct Probe {
    Sample sample;
    Exposure exposure;
  };

  Probe& at(int x, int y) {
    const int index = (y - top_ + apron) * stride + x - left_ + apron;
    return probes_[static_cast<std::size_t>(index)];
  }

  Probe probe(int x, int y) {
    Probe result{shader_.sample({x + 0.5, y + 0.5}, 1, blockers_), {}};
    if (!result.sample.point) return result;
    const auto place = static_cast<unsigned>((y + 4) % 4 * 4 + (x + 4) % 4);
    for (const unsigned index : {place, Lighting::look_count - 1 - place}) {
      result.exposure.add(shader_.lighting.look(*result.sample.point, index), 0.5);
    }
    return result;
  }

  bool is_on_an_edge(int x, int y) {
    const Sample& middle = at(x, y).sample;
    return middle.fine || differ(middle, at(x - 1, y).sample) ||
           differ(middle, at(x + 1, y).sample) || differ(middle, at(x, y - 1).sample) ||
           differ(middle, at(x, y + 1).sample);
  }

  /// The mean over 5 by 5 pixels. Opposite borders repeat each other's looks, so count half.
  Exposure exposure_around(const SurfacePoint& point, int x, int y) {
    constexpr std::array<double, 5> weights{0.5, 1, 1, 1, 0.5};
    // A weak guess, for a sliver that no pixel's centre has met.
    double total = 0.1;
    Exposure sum{{}, 0.7 * total};
    for (unsigned row = 0; row < weights.size(); ++row) {
      for (unsigned column = 0; column < weights.size(); ++column) {
        const Probe& other =
            at(x + static_cast<int>(column) - apron, y + static_cast<int>(row) - apron);
        if (!other.sample.point || !continues(point, *other.sample.point)) continue;
        const double weight = weights[row] * weights[column];
        sum.add(other.exposure, weight);
        total += weight;
      }
    }
    return {sum.light / total, sum.open / total};
  }

  Vec3 finished(const Sample& sample, int x, int y) {
    if (!sample.point) return sample.color * gain_ + sample.beyond;
    const Exposure exposure = exposure_around(*sample.point, x, y);
    return (sample.color +
            tinted(sample.albedo, shader_.lighting.diffuse(*sample.point, exposure))) *
           gain_;
  }

  Vec3 refined(int x, int y) {
    Vec3 sum = finished(at(x, y).sample, x, y);
    for (const Vec2 offset : subpixels) {
      sum += finished(shader_.sample(Vec2{x + 0.5, y + 0.5} + offset, 0.5, blockers_), x, y);
    }
    return sum / (subpixels.size() + 1);
  }

  const Shader& shader_;
  Image& image_;
  double gain_;
  int left_;
  int top_;
  int right_;
  int bottom_;
  std::vector<Probe> probes_{std::size_t{stride} * stride};
  Lighting::Blockers blockers_;
};

/// Auto-exposure: returns the factor to multiply colours by, since most games' textures are very
/// dark. It corrects only partly, so that a gloomy level stays gloomier than a sunny one.
double meter(const Shader& shader, Vec2 size) {
  constexpr unsigned steps = 48;
  Lighting::Blockers blockers;
  std::vector<double> readings;
  for (unsigned row = 0; row < steps; ++row) {
    for (unsigned column = 0; column < steps; ++column) {
      const Sample sample = shader.sample(
          {size.x * (column + 0.5) / steps, size.y * (row + 0.5) / steps}, 1, blockers);
      if (!sample.point || sample.culled) continue;
      const Exposure exposure = shader.lighting.look(*sample.point, row * 7 + column);
      const Vec3 color =
          sample.color + tinted(sample.albedo, shader.lighting.diffuse(*sample.point, exposure));
      readings.push_back(dot(color, {0.3, 0.6, 0.1}));
    }
  }
  if (readings.empty()) return 1;
  std::sort(readings.begin(), readings.end());
  const double middle = readings[readings.size() / 2];
  const double bright = readings[readings.size() * 9 / 10];
  return std::clamp(std::pow(0.55 / (0.6 * middle + 0.4 * bright + 1e-9), 0.7), 0.5, 5.0);
}

void one_by_one(std::size_t count, const std::function<void(std::size_t)>& task) {
  for (std::size_t i = 0; i < count; ++i) task(i);
}

double fill_light(const Scene& scene, bool overview) {
  if (scene.baked) return overview ? 0.15 : 0.04;
  if (scene.lights.empty()) return 1.2;
  return overview ? 0.7 : 0.36;
}

/// Turns a viewpoint without a direction to where it sees furthest, over most of the picture.
Viewpoint aimed(Viewpoint viewpoint, const Tracer& tracer) {
  if (viewpoint.forward != Vec3{}) return viewpoint;
  constexpr std::size_t steps = 48;
  const auto direction = [](std::size_t step) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(step % steps) / steps;
    return Vec3{std::cos(angle), std::sin(angle), 0};
  };
  double best = -1;
  for (std::size_t step = steps; step < 2 * steps; ++step) {
    double depth = 0;
    for (std::size_t side = step - 4; side <= step + 4; ++side) {
      const auto hit =
          tracer.nearest({viewpoint.eye, direction(side)}, [](const Hit& h) { return h.front; });
      if (hit) depth += std::sqrt(hit->distance);
    }
    if (depth > best) viewpoint.forward = direction(step);
    best = std::max(best, depth);
  }
  return viewpoint;
}

} // namespace

Image render(const Scene& scene, const PictureOptions& options) {
  const ParallelFor parallel_for = options.parallel_for ? options.parallel_for : one_by_one;
  const Tracer tracer(scene.triangles);
  const std::vector<bool> shown = options.viewpoint
                                      ? std::vector<bool>(scene.triangles.size(), true)
                                      : find_interior(scene, tracer, parallel_for);
  const Vec2 size{static_cast<double>(options.width), static_cast<double>(options.height)};
  const Camera camera = options.viewpoint ? Camera(aimed(*options.viewpoint, tracer), size)
                                          : Camera(scene, shown, size);
  const Lighting lighting(scene, tracer, fill_light(scene, !options.viewpoint));
  const Shader shader{scene, tracer, camera, lighting, shown};

  const double gain = meter(shader, size);

  Image image{options.width, options.height};
  image.rgba.assign(std::size_t{image.width} * image.height * 4, 255);
  const std::size_t columns = (image.width + tile_size - 1) / tile_size;
  const std::size_t tiles = columns * ((image.height + tile_size - 1) / tile_size);
  std::atomic<std::size_t> done = 0;
  parallel_for(tiles, [&](std::size_t i) {
    Tile(shader, gain, static_cast<int>(i % columns * tile_size),
         static_cast<int>(i / columns * tile_size), image)
        .draw();
    options.progress(++done, tiles);
  });
  draw_overlay(scene, camera, image);
  return image;
}

} // namespace dump_map
