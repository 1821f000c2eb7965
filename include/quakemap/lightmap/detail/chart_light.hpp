#pragma once

// The points at which one chart's light is measured, and the light at them.

#include <quakemap/lightmap/detail/direct.hpp>
#include <quakemap/mesh/luxels.hpp>

#include <algorithm>
#include <vector>

namespace quakemap::detail {

struct Sample {
  Vec3f point; ///< A unit above the surface, as in the compilers.
  Vec3f normal;
  std::uint32_t face = 0; ///< An index into Scene::faces.
  std::uint16_t x = 0;    ///< In samples, from the corner of the chart's box.
  std::uint16_t y = 0;
};

/// One style's light in one role, for each of a run of samples.
struct SampleLayer {
  std::uint32_t style = 0;
  Role role = Role::adds;
  std::vector<Vec3f> values;
};

using SampleLayers = std::vector<SampleLayer>;

/// Returns the layer with this style and role, adding a black one of this size if there is none.
inline std::vector<Vec3f>& layer_in(SampleLayers& layers, std::uint32_t style, Role role,
                                    std::size_t size) {
  for (SampleLayer& layer : layers) {
    if (layer.style == style && layer.role == role) return layer.values;
  }
  layers.push_back({style, role, std::vector<Vec3f>(size)});
  return layers.back().values;
}

/// Rows of a chart that one thread takes.
struct Band {
  Slice rows;
  Slice samples;
  SampleLayers layers{}; ///< The light on the band's samples, until collect() takes it.
};

struct ChartLight {
  std::uint32_t model = 0;
  std::uint32_t width = 0; ///< In samples, as is `height`.
  std::uint32_t height = 0;
  float step = 0;                ///< The distance between samples.
  std::vector<Sample> samples{}; ///< Luxel by luxel, and those row by row.
  /// For each position in the chart's box, its sample's index or no_index.
  std::vector<std::uint32_t> grid{};
  /// Each sample's occlusion, if dirt is on. -1 until it is measured.
  std::vector<float> occlusion{};
  std::vector<Band> bands{};
  SampleLayers layers{};
  SampleLayers reflected{};      ///< The light that the chart emits in the current bounce.
  SampleLayers next_reflected{}; ///< The light that it will emit in the next bounce.

  /// Returns the index of the sample at (x, y), or no_index if there is none or that is outside the
  /// box.
  [[nodiscard]] std::uint32_t at(std::uint32_t x, std::uint32_t y) const {
    return x < width && y < height ? grid[std::size_t{y} * width + x] : no_index;
  }

  [[nodiscard]] Bounds bounds_of(const Band& band) const {
    Vec3f low = samples[band.samples.first].point;
    Vec3f high = low;
    for (const Sample& sample : band.samples.of(samples)) {
      low = least(low, sample.point);
      high = most(high, sample.point);
    }
    return {widen(low), widen(high)};
  }

  /// Takes the bands' layers, joined into layers over all samples.
  SampleLayers collect() {
    if (bands.size() == 1) return std::exchange(bands[0].layers, {});
    SampleLayers all;
    for (Band& band : bands) {
      for (const SampleLayer& layer : std::exchange(band.layers, {})) {
        std::ranges::copy(layer.values,
                          layer_in(all, layer.style, layer.role, samples.size()).data() +
                              band.samples.first);
      }
    }
    return all;
  }
};

/// A band holds about this many samples.
inline constexpr std::uint32_t band_samples = 2048;

/// Finds a chart's samples, `side` by `side` to a luxel.
inline ChartLight place_samples(const Level& level, const Scene& scene, const Chart& chart,
                                std::uint32_t side) {
  // Keeps samples off the plane of a wall that stands on the floor's edge.
  constexpr double inset = 0.125;
  const SceneModel& model = scene.models[chart.mesh];
  const std::vector<Luxel> luxels = luxels_of(level.atlas(), chart, level.models()[chart.mesh].mesh,
                                              {side, inset * scene.space.scale});
  ChartLight made{chart.mesh, chart.width * side, chart.height * side,
                  narrow(chart.luxel_size / scene.space.scale / side)};
  made.grid.assign(std::size_t{made.width} * made.height, no_index);
  made.samples.reserve(luxels.size());
  std::uint32_t within = 0;
  for (const Luxel& luxel : luxels) {
    const std::uint32_t row = (luxel.y - chart.y) * side;
    // A band starts at a multiple of 8 rows, so that its bundles are square.
    if (made.bands.empty() ||
        (within == 0 && made.bands.back().samples.size() >= band_samples &&
         row >= made.bands.back().rows.last && (row - made.bands.back().rows.first) % 8 == 0)) {
      made.bands.push_back({{row, row}, {count_of(made.samples), 0}});
    }
    const Sample sample{
        narrow(model.to_scene(luxel.position) + model.turn.direction_to_world(luxel.face_normal)),
        narrow(model.turn.direction_to_world(luxel.normal)),
        scene.face_indices[model.batch_starts[luxel.batch] + luxel.triangle],
        static_cast<std::uint16_t>((luxel.x - chart.x) * side + within % side),
        static_cast<std::uint16_t>(row + within / side)};
    made.grid[std::size_t{sample.y} * made.width + sample.x] = count_of(made.samples);
    made.samples.push_back(sample);
    made.bands.back().rows.last = row + side;
    made.bands.back().samples.last = count_of(made.samples);
    if (++within == side * side) within = 0;
  }
  return made;
}

/// Groups a band's samples into bundles of neighbours.
class Bundler {
public:
  Bundler(const Scene& scene, const ChartLight& chart, Receivers& receivers)
      : scene_(scene), chart_(chart), receivers_(receivers) {}

  /// Fills in the receivers with each bundle in turn, and calls `visit(indices of its samples)`.
  template <class Visit> void for_each(const Band& band, Visit visit) {
    constexpr std::uint32_t longest = 16;
    const std::uint32_t tallest = std::clamp(bundle_size / chart_.width, 8U, longest);
    const std::uint32_t strips = (band.rows.size() + tallest - 1) / tallest;
    for (std::uint32_t strip = 0; strip < strips; ++strip) {
      const std::uint32_t top = band.rows.first + band.rows.size() * strip / strips;
      const std::uint32_t bottom = band.rows.first + band.rows.size() * (strip + 1) / strips;
      for (std::uint32_t x = 0, left = 0; x < chart_.width; ++x) {
        if (count_ + bottom - top > bundle_size || x - left >= longest) flush(visit);
        if (count_ == 0) left = x;
        for (std::uint32_t y = top; y < bottom; ++y) {
          if (const std::uint32_t index = chart_.at(x, y); index != no_index)
            waiting_[count_++] = index;
        }
      }
      flush(visit);
    }
  }

private:
  template <class Visit> void flush(Visit& visit) {
    while (count_ > 0) {
      const Sample& first = chart_.samples[waiting_[0]];
      receivers_.exposure = scene_.faces[first.face].exposure;
      receivers_.model = chart_.model;
      receivers_.is_flat = true;
      std::uint32_t taken = 0;
      std::uint32_t left = 0;
      for (const std::uint32_t index : std::span(waiting_.data(), count_)) {
        const Sample& sample = chart_.samples[index];
        if (sample.face != first.face &&
            scene_.faces[sample.face].exposure != receivers_.exposure) {
          waiting_[left++] = index;
          continue;
        }
        receivers_.is_flat &= inner(sample.normal, first.normal) > 0.99999F;
        receivers_.normals.set(taken, sample.normal);
        points_[taken] = sample.point;
        members_[taken++] = index;
      }
      count_ = left;
      receivers_.bundle.assign(std::span(points_.data(), taken));
      visit(std::span<const std::uint32_t>(members_.data(), taken));
    }
  }

  const Scene& scene_;
  const ChartLight& chart_;
  Receivers& receivers_;
  std::array<std::uint32_t, bundle_size> waiting_{};
  std::array<std::uint32_t, bundle_size> members_{};
  std::array<Vec3f, bundle_size> points_{};
  std::uint32_t count_ = 0;
};

} // namespace quakemap::detail
