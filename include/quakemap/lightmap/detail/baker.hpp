#pragma once

// The order of a bake, and its division among threads.

#include <quakemap/lightmap/detail/buried.hpp>
#include <quakemap/lightmap/detail/grid_baker.hpp>
#include <quakemap/lightmap/detail/setup.hpp>

#include <atomic>
#include <functional>

namespace quakemap::detail {

/// Reports the threads' progress to the callback, and tells the threads if it cancelled the bake.
class BakeProgress {
public:
  explicit BakeProgress(const std::function<bool(double)>& tell) : tell_(tell) {}

  /// Starts a phase of `size` steps that is `share` of the whole. Call it only between parallel
  /// runs.
  void start(double share, std::size_t size) {
    before_ += share_;
    share_ = share;
    size_ = std::max<std::size_t>(size, 1);
    done_ = 0;
  }

  void advance(std::size_t steps) {
    if (!tell_) return;
    const std::size_t done = done_.fetch_add(steps, std::memory_order_relaxed) + steps;
    // If another thread is in the callback, skip this report rather than wait.
    if (is_telling_.exchange(true, std::memory_order_acquire)) return;
    const double now =
        before_ + share_ * lesser(static_cast<double>(done) / static_cast<double>(size_), 1);
    if (now >= told_ + 1.0 / 1024 && now < 1) report(now);
    is_telling_.store(false, std::memory_order_release);
  }

  void report(double done) {
    told_ = done;
    if (tell_ && !cancelled() && !tell_(done)) cancelled_.store(true, std::memory_order_relaxed);
  }

  [[nodiscard]] bool cancelled() const { return cancelled_.load(std::memory_order_relaxed); }

private:
  const std::function<bool(double)>& tell_;
  double before_ = 0;
  double share_ = 0;
  double told_ = 0;
  std::size_t size_ = 1;
  std::atomic<std::size_t> done_ = 0;
  std::atomic<bool> is_telling_ = false;
  std::atomic<bool> cancelled_ = false;
};

class Baker {
public:
  Baker(const Level& level, const BakeOptions& options, BakeSetup& setup)
      : level_(level), atlas_(level.atlas()), options_(options), setup_(setup), scene_(setup.scene),
        lighting_(store_of(level).lighting), gauge_(scene_, lighting_),
        stage_{lighting_, scene_, setup.sources, has_dirt() ? &gauge_ : nullptr},
        bounces_(options.draft || lighting_.bounce_scale == 0 ? 0 : lighting_.bounces),
        progress_(options.progress), grid_(stage_, options.grid_spacing),
        charts_(atlas_.charts.size()), styled_(atlas_.charts.size()) {
    plan_tasks();
  }

  /// Returns nullopt if the bake is cancelled.
  std::optional<BakedLight> bake() {
    progress_.report(0);
    if (progress_.cancelled()) return std::nullopt;
    run(2, [this](std::size_t task) { task == 0 ? prepare_rays() : prepare_result(); });
    settle_sources(setup_.sources, scene_);
    const double share = 1.0 / (bounces_ + 1);
    progress_.start(share, samples_ + grid_.rows() * grid_.row_size());
    for_each_chart(
        [this](std::size_t chart) { place(chart); },
        [this](ChartLight& chart, Band& band, DirectLight& direct) { shine(chart, band, direct); },
        [this](std::size_t chart, DirectLight& direct) { settle(chart, direct); });
    run(grid_.rows(), [this](std::size_t row) {
      DirectLight direct(stage_);
      grid_.survey(row);
      grid_.shine(row, direct);
      progress_.advance(grid_.row_size());
    });
    if (bounces_ > 0) bounce(share);
    if (progress_.cancelled()) return std::nullopt;

    for (std::vector<LightLayer>& layers : styled_)
      std::ranges::move(layers, std::back_inserter(light_.layers));
    light_.grid = grid_.finish(is_dark() ? Vec3f{1, 1, 1} : Vec3f{});
    progress_.report(1);
    return std::move(light_);
  }

  /// Whether nothing in the level gives light. Quake shows such a level evenly bright.
  [[nodiscard]] bool is_dark() const {
    return setup_.sources.empty() && lighting_.ambient.intensity == 0 &&
           lighting_.minlight.intensity == 0;
  }

private:
  [[nodiscard]] bool has_dirt() const {
    return !options_.draft &&
           (lighting_.dirt.on || lighting_.minlight_dirt ||
            std::ranges::any_of(lighting_.lamps, [](const Lamp& lamp) { return lamp.dirt.on; }));
  }

  /// Groups small charts into runs, each baked from start to end by one thread while it is in that
  /// thread's cache. A large chart's bands are shared among threads. The plan does not depend on
  /// the number of threads.
  void plan_tasks() {
    std::size_t in_run = band_samples;
    for (std::uint32_t i = 0; i < atlas_.charts.size(); ++i) {
      const Chart& chart = atlas_.charts[i];
      const std::size_t size = box_size(chart);
      samples_ += size;
      if (size > std::size_t{4} * band_samples) {
        large_.push_back(i);
        in_run = band_samples;
        continue;
      }
      if (in_run >= band_samples) {
        runs_.push_back({i, i});
        in_run = 0;
      }
      runs_.back().last = i + 1;
      in_run += size;
    }
  }

  [[nodiscard]] std::size_t box_size(const Chart& chart) const {
    return std::size_t{chart.width} * chart.height * options_.supersampling *
           options_.supersampling;
  }

  void run(std::size_t count, const std::function<void(std::size_t)>& task) const {
    run_tasks(options_.parallel_for, count, [&](std::size_t i) {
      if (!progress_.cancelled()) task(i);
    });
  }

  using ChartStep = std::function<void(std::size_t chart)>;
  using BandStep = std::function<void(ChartLight& chart, Band& band, DirectLight& direct)>;
  using LastStep = std::function<void(std::size_t chart, DirectLight& direct)>;

  void for_each_chart(const ChartStep& before, const BandStep& during, const LastStep& after) {
    run(large_.size(), [&](std::size_t i) { before(large_[i]); });
    std::vector<std::pair<ChartLight*, Band*>> bands;
    for (const std::uint32_t index : large_) {
      for (Band& band : charts_[index].bands) bands.emplace_back(&charts_[index], &band);
    }
    const auto take = [&](ChartLight& chart, Band& band, DirectLight& direct) {
      during(chart, band, direct);
      progress_.advance(std::size_t{band.rows.size()} * chart.width);
    };
    run(bands.size() + runs_.size(), [&](std::size_t task) {
      DirectLight direct(stage_);
      if (task < bands.size()) return take(*bands[task].first, *bands[task].second, direct);
      const Slice charts = runs_[task - bands.size()];
      for (std::uint32_t i = charts.first; i < charts.last && !progress_.cancelled(); ++i) {
        before(i);
        for (Band& band : charts_[i].bands) take(charts_[i], band, direct);
        after(i, direct);
      }
    });
    run(large_.size(), [&](std::size_t i) {
      DirectLight direct(stage_);
      after(large_[i], direct);
    });
  }

  void prepare_rays() { setup_.scene.tracer = Tracer(scene_.triangles); }

  void prepare_result() {
    light_.styles = setup_.styles.styles();
    light_.fingerprint = bake_fingerprint(level_, options_, setup_);
    const float start = is_dark() ? 1 : 0;
    for (const AtlasPage& page : atlas_.pages) {
      light_.pages.push_back(
          {0, count_of(light_.pages), 0, 0, page.width, page.height,
           std::vector<LightColor>(std::size_t{page.width} * page.height, {start, start, start})});
    }
  }

  void place(std::size_t index) {
    ChartLight& chart = charts_[index];
    chart = place_samples(level_, scene_, atlas_.charts[index], options_.supersampling);
    if (stage_.dirt != nullptr) chart.occlusion.assign(chart.samples.size(), -1);
  }

  void shine(ChartLight& chart, Band& band, DirectLight& direct) const {
    direct.aim_at(chart.bounds_of(band));
    const auto has_minlight = [&](std::uint32_t sample) {
      const SceneFace& face = scene_.faces[chart.samples[sample].face];
      return face.minlight + face.glow != Vec3f{};
    };
    Bundler(scene_, chart, direct.receivers)
        .for_each(band, [&](std::span<const std::uint32_t> members) {
          if (progress_.cancelled()) return;
          direct.shine();
          for (const BundleLight& light : direct.lights()) {
            std::vector<Vec3f>& values =
                layer_in(band.layers, light.style, light.role, band.samples.size());
            for (unsigned i = 0; i < members.size(); ++i)
              values[members[i] - band.samples.first] = light.color[i];
          }
          if (direct.has_occlusion() || (direct.takes_dirt() && lighting_.minlight_dirt &&
                                         std::ranges::any_of(members, has_minlight))) {
            const PointValues& occlusion = direct.occlusion();
            for (unsigned i = 0; i < members.size(); ++i)
              chart.occlusion[members[i]] = occlusion[i];
          }
        });
  }

  void settle(std::size_t index, DirectLight& direct) {
    ChartLight& chart = charts_[index];
    chart.layers = chart.collect();
    fill_buried(scene_, chart, options_.supersampling);
    if (const SceneModel& model = scene_.models[chart.model];
        !model.is_world && !chart.samples.empty()) {
      const EntityLight& keys = scene_.keys[scene_.faces[chart.samples[0].face].keys];
      const Vec3 center = keys.center ? *keys.center - scene_.origin : model.bounds.center();
      if (keys.center_light >= 0)
        light_from_center(stage_, chart, narrow(center), keys.center_light > 0, direct);
    }
    if (bounces_ > 0) return reflect_direct_light(stage_, chart);
    finish(index);
  }

  void bounce(double share) {
    Gatherer gatherer(level_, stage_, charts_, options_.supersampling);
    for (std::uint32_t i = 0; i < bounces_; ++i) {
      bool goes_on = false;
      for (ChartLight& chart : charts_) {
        chart.reflected = std::exchange(chart.next_reflected, {});
        goes_on |= !chart.reflected.empty();
      }
      if (!goes_on) break;
      gatherer.start_bounce(i);
      progress_.start(share, samples_ + grid_.rows() * grid_.row_size());
      for_each_chart([](std::size_t /*chart*/) {},
                     [&](ChartLight& chart, Band& band, DirectLight& direct) {
                       gather(gatherer, chart, band, direct.receivers);
                     },
                     [this](std::size_t chart, DirectLight& /*direct*/) {
                       settle_bounce(stage_, charts_[chart]);
                     });
      run(grid_.rows(), [&](std::size_t row) {
        grid_.gather(row, gatherer);
        progress_.advance(grid_.row_size());
      });
    }
    run(large_.size() + runs_.size(), [this](std::size_t task) {
      if (task < large_.size()) return finish(large_[task]);
      const Slice charts = runs_[task - large_.size()];
      for (std::uint32_t i = charts.first; i < charts.last; ++i) finish(i);
    });
  }

  void gather(const Gatherer& gatherer, ChartLight& chart, Band& band, Receivers& receivers) const {
    Bundler(scene_, chart, receivers).for_each(band, [&](std::span<const std::uint32_t> members) {
      const Exposure& exposure = receivers.exposure;
      if (progress_.cancelled() || !exposure.takes_light || (exposure.channels & 1U) == 0 ||
          !gatherer.gather(chart, band, members)) {
        return;
      }
      const auto is_unknown = [&chart](std::uint32_t sample) {
        return chart.occlusion[sample] < 0;
      };
      if (stage_.dirt == nullptr || !exposure.takes_dirt ||
          std::ranges::none_of(members, is_unknown))
        return;
      PointValues occlusion{};
      gauge_.measure(receivers, occlusion);
      for (unsigned i = 0; i < members.size(); ++i) chart.occlusion[members[i]] = occlusion[i];
    });
  }

  void finish(std::size_t index) {
    const Chart& chart = atlas_.charts[index];
    if (!is_dark()) {
      ChartToner(stage_, charts_[index], chart, options_.supersampling)
          .write(light_.pages[chart.page], styled_[index]);
    }
    charts_[index] = {};
  }

  const Level& level_;
  const Atlas& atlas_;
  const BakeOptions& options_;
  BakeSetup& setup_;
  const Scene& scene_;
  const Lighting& lighting_;
  DirtGauge gauge_;
  BakeStage stage_;
  std::uint32_t bounces_;
  BakeProgress progress_;
  GridBaker grid_;
  std::vector<ChartLight> charts_;
  std::vector<std::vector<LightLayer>> styled_; ///< For each chart.
  std::vector<Slice> runs_;
  std::vector<std::uint32_t> large_;
  std::size_t samples_ = 0;
  BakedLight light_;
};

} // namespace quakemap::detail
