#pragma once

// Samples that lie in a solid: under a crate or a curve, in a wall that leans over its floor, or on
// the part of a door that is in its frame. They are dark, and texture filtering would bleed that
// darkness into view.

#include <quakemap/lightmap/detail/chart_light.hpp>

namespace quakemap::detail {

/// Whether the segment from one point to another starts in a solid.
inline bool starts_buried(const Scene& scene, Vec3f from, Vec3f to) {
  const std::optional<RayHit> hit = scene.nearest_wall({from, to - from, 1});
  return hit && !hit->front;
}

/// For each sample, the strongest light that is added to it.
inline std::vector<float> brightness_of(const ChartLight& chart) {
  std::vector<float> brightness(chart.samples.size());
  for (const SampleLayer& layer : chart.layers) {
    for (std::size_t i = 0; i < brightness.size() && layer.role != Role::takes; ++i) {
      brightness[i] = most(brightness[i], strongest(layer.values[i]));
    }
  }
  return brightness;
}

/// Gives each buried sample the position and the light of a lit neighbour. Only dark samples next
/// to lit ones are tested, so it takes few rays.
inline void fill_buried(const Scene& scene, ChartLight& chart, std::uint32_t side) {
  if (chart.layers.empty()) return;
  constexpr float visible = 4;
  constexpr std::uint32_t back = ~0U;
  constexpr std::array<std::array<std::uint32_t, 2>, 8> steps{
      {{1, 0}, {back, 0}, {0, 1}, {0, back}, {1, 1}, {back, 1}, {1, back}, {back, back}}};
  const std::vector<float> brightness = brightness_of(chart);
  // Texture filtering reads up to one and a half luxels into the solid.
  const std::uint32_t furthest = (3 * side) / 2;
  for (std::uint32_t i = 0; i < chart.samples.size(); ++i) {
    if (brightness[i] > 0) continue;
    Sample& sample = chart.samples[i];
    for (std::uint32_t k = 0; k < 8 * furthest; ++k) {
      const auto [x, y] = steps[k % 8];
      const std::uint32_t other = chart.at(sample.x + x * (k / 8 + 1), sample.y + y * (k / 8 + 1));
      if (other == no_index || brightness[other] < visible) continue;
      if (starts_buried(scene, sample.point, chart.samples[other].point)) {
        sample.point = chart.samples[other].point;
        if (!chart.occlusion.empty()) chart.occlusion[i] = chart.occlusion[other];
        for (SampleLayer& layer : chart.layers) layer.values[i] = layer.values[other];
      }
      break;
    }
  }
}

/// Brightens a model's buried samples with the light at `center`, since they show once it moves.
inline void light_from_center(const BakeStage& stage, ChartLight& chart, Vec3f center,
                              bool everywhere, DirectLight& direct) {
  // Halved, because a point in mid-air is lit from all sides and a face from only one.
  constexpr float share = 0.5F;
  const std::vector<float> brightness = brightness_of(chart);
  std::vector<std::uint32_t> lifted;
  for (std::uint32_t i = 0; i < chart.samples.size(); ++i) {
    if (everywhere ||
        (brightness[i] == 0 && starts_buried(stage.scene, chart.samples[i].point, center)))
      lifted.push_back(i);
  }
  if (lifted.empty()) return;
  direct.receivers.bundle.assign(std::span(&center, 1));
  direct.receivers.exposure = {};
  direct.receivers.model = no_index;
  direct.receivers.is_flat = false;
  direct.aim_at({widen(center), widen(center)});
  direct.shine();
  for (const BundleLight& light : direct.lights()) {
    if (light.role == Role::takes) continue;
    std::vector<Vec3f>& values =
        layer_in(chart.layers, light.style, Role::lifts, chart.samples.size());
    for (const std::uint32_t i : lifted) values[i] = most(values[i], light.color[0] * share);
  }
}

} // namespace quakemap::detail
