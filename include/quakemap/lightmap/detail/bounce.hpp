#pragma once

// Bounced light. The light compilers make a lamp of every face, which is quadratic in the number of
// faces. This gathers the same integral with rays: each sample casts a few, the 16 samples of a
// square together cast a full set, and a blur shares the results.

#include <quakemap/lightmap/detail/chart_light.hpp>

#include <numbers>

namespace quakemap::detail {

/// Blurs over five samples each way. It mixes only samples that are close in the level too, so no
/// light crosses a wall, and it cancels any pattern that repeats every four.
class ChartBlur {
public:
  explicit ChartBlur(const ChartLight& chart) : links_(chart.samples.size()) {
    for (std::uint32_t i = 0; i < links_.size(); ++i) {
      const Sample& sample = chart.samples[i];
      for (std::uint32_t axis = 0; axis < 2; ++axis) {
        const std::uint32_t next = chart.at(sample.x + 1 - axis, sample.y + axis);
        if (next == no_index) continue;
        const Vec3f way = chart.samples[next].point - sample.point;
        if (inner(way, way) > 2.25F * chart.step * chart.step) continue;
        links_[i][2 * axis] = next;
        links_[next][2 * axis + 1] = i;
      }
    }
  }

  void apply(std::vector<Vec3f>& values) {
    for (std::size_t axis = 0; axis < 2; ++axis) {
      spare_.resize(values.size());
      for (std::size_t i = 0; i < values.size(); ++i) {
        Vec3f sum = values[i];
        float weight = 1;
        for (const std::size_t way : {2 * axis, 2 * axis + 1}) {
          const std::uint32_t near = links_[i][way];
          if (near == no_index) continue;
          const std::uint32_t far = links_[near][way];
          sum += far == no_index ? values[near] : values[near] + values[far] * 0.5F;
          weight += far == no_index ? 1 : 1.5F;
        }
        spare_[i] = sum * (1 / weight);
      }
      values.swap(spare_);
    }
  }

private:
  /// The neighbours along +X, -X, +Y and -Y.
  struct Links : std::array<std::uint32_t, 4> {
    Links() : std::array<std::uint32_t, 4>{no_index, no_index, no_index, no_index} {}
  };

  std::vector<Links> links_;
  std::vector<Vec3f> spare_;
};

/// Gathers reflected light with rays. Thread-safe.
class Gatherer {
public:
  /// The rays of a square of 16 samples. A sample of a small chart casts more than its share.
  static constexpr std::uint32_t set_size = 128;

  Gatherer(const Level& level, const BakeStage& stage, std::span<const ChartLight> charts,
           std::uint32_t side)
      : atlas_(level.atlas()), scene_(stage.scene), charts_(charts), side_(side),
        scale_(narrow(stage.lighting.bounce_scale * std::numbers::pi / 2)),
        places_(scene_.triangles.size()) {
    for (std::uint32_t c = 0; c < atlas_.charts.size(); ++c) {
      const Chart& chart = atlas_.charts[c];
      for (std::uint32_t i = chart.first_triangle; i < chart.first_triangle + chart.triangle_count;
           ++i) {
        const ChartTriangle& triangle = atlas_.triangles[i];
        places_[scene_.models[chart.mesh].batch_starts[triangle.batch] + triangle.triangle] = {c,
                                                                                               i};
      }
    }
    // A Sobol sequence, in which every aligned run of a power of two is also evenly spread. It is
    // projected from the disc to the hemisphere, which makes the directions cosine-weighted.
    for (std::uint32_t i = 0; i < set_size; ++i) {
      std::uint32_t radial = 0;
      std::uint32_t around = 0;
      for (std::uint32_t bit = 0, column = set_size / 2; i >> bit != 0;
           ++bit, column ^= column / 2) {
        radial ^= (i >> bit & 1U) * (set_size / 2 >> bit);
        around ^= (i >> bit & 1U) * column;
      }
      const double area = (radial + 0.5) / set_size;
      const Vec2 on_disc = direction_of(360 * (around + 0.5) / set_size) * std::sqrt(area);
      ways_[i] = narrow(Vec3{on_disc.x, on_disc.y, std::sqrt(1 - area)});
    }
  }

  /// Light that has bounced before is spread evenly, and fewer rays find it.
  void start_bounce(std::uint32_t earlier) { rays_ = set_size >> std::min(earlier, 2U); }

  /// Casts one ray, and calls `add(style, light)` with its estimate for the whole hemisphere.
  /// Returns whether it hit a chart that reflects anything.
  template <class Add> bool look(Vec3f point, Vec3f way, Add add) const {
    const std::optional<RayHit> hit =
        scene_.tracer.nearest({point, way}, [this](const RayHit& met) {
          if (scene_.triangles[met.triangle].kind != other_kind) return true;
          const SceneFace& face = scene_.face_of(met.triangle);
          return face.paint != nullptr && face.opacity == 1 && scene_.texel_at(met).alpha >= 0.5F;
        });
    if (!hit || !hit->front) return false;
    const auto [index, triangle] = places_[hit->triangle];
    if (index == no_index || charts_[index].reflected.empty()) return false;
    const Chart& chart = atlas_.charts[index];
    const auto& corners = atlas_.triangles[triangle].corners;
    const Vec2 at = scene_.interpolate(*hit, [&corners](std::size_t i) { return corners[i]; });
    const auto place = [this](double luxel) {
      return static_cast<std::uint32_t>(std::clamp((luxel + 0.5) * side_, 0.0, 1e6));
    };
    const std::uint32_t sample = charts_[index].at(place(at.x - chart.x), place(at.y - chart.y));
    if (sample == no_index) return true;
    // The light compilers treat anything nearer than 128 units as 128 units away.
    const float weight = scale_ * least(hit->distance * hit->distance / (128 * 128), 1);
    for (const SampleLayer& layer : charts_[index].reflected)
      add(layer.style, layer.values[sample] * weight);
    return true;
  }

  /// Gathers for one bundle of a band. Returns false if it sees nothing that is lit.
  bool gather(const ChartLight& chart, Band& band, std::span<const std::uint32_t> members) const {
    const std::uint32_t across = std::bit_floor(std::min(chart.width, 4U));
    const std::uint32_t down = std::bit_floor(std::min(chart.height, 4U));
    const std::uint32_t each = rays_ / (across * down);
    const std::uint32_t trial = std::max(each / 4, 1U);
    // Stop after a quarter of the rays if none found light, as on the outside of a level.
    bool sees_light = false;
    for (const Slice rays : {Slice{0, trial}, Slice{trial, each}}) {
      for (const std::uint32_t index : members) {
        const Sample& sample = chart.samples[index];
        const TangentFrame frame(sample.normal);
        const std::uint32_t first = (sample.x % across + sample.y % down * across) * each;
        const auto add = [&](std::uint32_t style, Vec3f light) {
          layer_in(band.layers, style, Role::bounced,
                   band.samples.size())[index - band.samples.first] +=
              light * (1 / static_cast<float>(each));
        };
        for (std::uint32_t i = rays.first; i < rays.last; ++i)
          sees_light |= look(sample.point, frame(ways_[first + i]), add);
      }
      if (!sees_light) return false;
    }
    return true;
  }

private:
  struct Place {
    std::uint32_t chart = no_index;
    std::uint32_t triangle = 0; ///< An index into Atlas::triangles.
  };

  const Atlas& atlas_;
  const Scene& scene_;
  std::span<const ChartLight> charts_;
  std::uint32_t side_;
  std::uint32_t rays_ = set_size;
  float scale_;
  std::vector<Place> places_; ///< For each of the scene's triangles.
  std::array<Vec3f, set_size> ways_;
};

/// Adds `light` to what the chart emits in the next bounce, unless too little of it is left.
inline void reflect(const Scene& scene, ChartLight& chart, std::uint32_t style,
                    std::vector<Vec3f> light) {
  float brightest = 0;
  for (std::size_t i = 0; i < light.size(); ++i) {
    light[i] = light[i] * scene.faces[chart.samples[i].face].reflects;
    brightest = most(brightest, strongest(light[i]));
  }
  if (brightest > 0.1F) chart.next_reflected.push_back({style, Role::adds, std::move(light)});
}

/// Starts the bounces with the chart's direct light. The blur softens the hot spots next to lamps.
inline void reflect_direct_light(const BakeStage& stage, ChartLight& chart) {
  if (chart.layers.empty()) return;
  ChartBlur blur(chart);
  for (const SampleLayer& layer : chart.layers) {
    if (layer.role != Role::adds || (layer.style != 0 && !stage.lighting.bounce_styled)) continue;
    std::vector<Vec3f> light = layer.values;
    blur.apply(light);
    reflect(stage.scene, chart, layer.style, std::move(light));
  }
}

/// Adds what the chart's bands have gathered to its light, and reflects it in turn.
inline void settle_bounce(const BakeStage& stage, ChartLight& chart) {
  SampleLayers gathered = chart.collect();
  if (gathered.empty()) return;
  ChartBlur blur(chart);
  for (auto& [style, role, light] : gathered) {
    blur.apply(light);
    blur.apply(light);
    std::vector<Vec3f>& sum = layer_in(chart.layers, style, role, light.size());
    for (std::size_t i = 0; i < light.size(); ++i) {
      if (!chart.occlusion.empty())
        light[i] = light[i] * (1 - dirt_loss(chart.occlusion[i], stage.lighting.dirt));
      // Clamp, because bounces that gain light would otherwise grow without limit.
      light[i] = least(light[i], Vec3f{1, 1, 1} * brightest_share);
      sum[i] += light[i];
    }
    reflect(stage.scene, chart, style, std::move(light));
  }
}

} // namespace quakemap::detail
