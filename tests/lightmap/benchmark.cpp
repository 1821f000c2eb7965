// From a file to baked light, and the bake's own rays beside Embree's. Arguments after Google
// Benchmark's own are maps to time.

#include "support/benchmark.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/core/threads.hpp>
#include <quakemap/lightmap/detail/chart_light.hpp>
#include <quakemap/lightmap/detail/setup.hpp>

#include <embree3/rtcore.h>

#include <memory>

using namespace quakemap;
using namespace quakemap::detail;
using namespace quakemap::test;

namespace {

Level level_in(const std::filesystem::path& path, const ParallelFor& threads = {}) {
  LevelOptions options{.collision = false, .lightmap_uvs = true};
  options.parallel_for = threads;
  return value_of(compiled::build_level(value_of(compiled::load(path)), options));
}

class EmbreeScene {
public:
  explicit EmbreeScene(std::span<const TracedTriangle> all) {
    std::vector<TracedTriangle> triangles;
    std::ranges::copy_if(all, std::back_inserter(triangles),
                         [](const auto& one) { return one.kind != 0; });
    RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    auto* corners = static_cast<Vec3f*>(rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 12, 3 * triangles.size()));
    auto* indices = static_cast<std::uint32_t*>(rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 12, triangles.size()));
    for (std::uint32_t i = 0; i < 3 * triangles.size(); ++i) {
      corners[i] = triangles[i / 3].corners[i % 3];
      indices[i] = i;
    }
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene_.get(), geometry);
    rtcReleaseGeometry(geometry);
    rtcSetSceneBuildQuality(scene_.get(), RTC_BUILD_QUALITY_HIGH);
    rtcCommitScene(scene_.get());
  }

  /// How many of the rays end on something. A stream lets Embree make packets of them.
  std::size_t count_hits(std::span<const Ray> rays, bool nearest, bool as_stream) {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    if (as_stream) context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    work_.resize(rays.size());
    for (std::size_t i = 0; i < rays.size(); ++i) {
      const auto& [from, way, reach] = rays[i];
      work_[i].ray = {from.x, from.y, from.z, 0, way.x, way.y, way.z, 0, reach, ~0U, 0, 0};
      work_[i].hit.geomID = RTC_INVALID_GEOMETRY_ID;
      if (!as_stream && nearest) rtcIntersect1(scene_.get(), &context, &work_[i]);
      if (!as_stream && !nearest) rtcOccluded1(scene_.get(), &context, &work_[i].ray);
    }
    if (as_stream && nearest)
      rtcIntersect1M(scene_.get(), &context, work_.data(), count_of(rays), sizeof(RTCRayHit));
    if (as_stream && !nearest)
      rtcOccluded1M(scene_.get(), &context, &work_[0].ray, count_of(rays), sizeof(RTCRayHit));
    std::size_t hits = 0;
    for (std::size_t i = 0; i < rays.size(); ++i)
      hits += std::size_t{work_[i].ray.tfar < rays[i].reach};
    return hits;
  }

private:
  std::shared_ptr<RTCDeviceTy> device_{rtcNewDevice("threads=1"), rtcReleaseDevice};
  std::shared_ptr<RTCSceneTy> scene_{rtcNewScene(device_.get()), rtcReleaseScene};
  std::vector<RTCRayHit> work_;
};

enum class Kind : std::uint8_t { lamps, sky, dirt, bounce };

/// The rays of one bundle to one light, or in one direction.
struct Job {
  const Receivers* from;
  Vec3f target;
  PointMask active;
  std::vector<Ray> rays;
};

/// Every seventh bundle of a level, with the rays that a bake casts from it.
struct Workload {
  Level level;
  BakeOptions options{};
  BakeSetup setup{level, options};
  Tracer tracer{setup.scene.triangles};
  EmbreeScene embree{setup.scene.triangles};
  std::vector<Receivers> bundles{};

  explicit Workload(const std::filesystem::path& path) : level(level_in(path)) {
    Receivers receivers;
    std::size_t count = 0;
    for (const Chart& chart : level.atlas().charts) {
      const ChartLight light = place_samples(level, setup.scene, chart, 1);
      for (const Band& band : light.bands) {
        Bundler(setup.scene, light, receivers).for_each(band, [&](auto /*members*/) {
          if (++count % 7 == 0) bundles.push_back(receivers);
        });
      }
    }
  }

  [[nodiscard]] std::vector<Job> jobs(Kind kind) const {
    std::vector<Job> all;
    for (const Receivers& from : bundles) {
      for (const auto& [target, reach] : targets(kind, from)) {
        Job job{&from, target, 0, {}};
        for (unsigned i = 0; i < from.bundle.count; ++i) {
          const Vec3f point = from.bundle.point(i);
          Ray ray{point, target, reach};
          if (kind == Kind::lamps) ray = {point, target - point, 1};
          if (kind == Kind::bounce)
            ray.direction = TangentFrame(from.normals[i])(
                unit(narrow(scattered(i + count_of(all)) + Vec3{0, 0, 1})));
          if (inner(ray.direction, from.normals[i]) < 0 || norm(ray.direction) > reach) continue;
          job.active |= point_bit(i);
          job.rays.push_back(ray);
        }
        if (job.active != 0) all.push_back(std::move(job));
      }
    }
    return all;
  }

  [[nodiscard]] std::vector<std::pair<Vec3f, float>> targets(Kind kind,
                                                             const Receivers& from) const {
    std::vector<std::pair<Vec3f, float>> all;
    if (kind == Kind::lamps) {
      for (const PointSource& source : setup.sources.points)
        all.emplace_back(source.position, source.reach);
    } else if (kind == Kind::sky) {
      for (const Vec3f way : ways_to({.kind = LampKind::dome, .direction = {0, 0, -1}}, false))
        all.emplace_back(way, 1e9F);
    } else if (kind == Kind::dirt) {
      for (const Vec3f way : dirt_ways(88))
        all.emplace_back(TangentFrame(from.normals[0])(way), 128.0F);
    } else {
      all.assign(8, {{}, 1e9F});
    }
    return all;
  }

  [[nodiscard]] std::size_t count_hits(Kind kind, const Job& job) const {
    const auto always = [](auto&&... /*hit*/) { return true; };
    if (kind == Kind::bounce) {
      return static_cast<std::size_t>(std::ranges::count_if(
          job.rays, [&](const Ray& ray) { return tracer.nearest(ray, always).has_value(); }));
    }
    const Facet* blocker = nullptr;
    PointValues distances{};
    const PointMask hit = kind == Kind::lamps
                              ? job.active & ~tracer.in_sight(job.from->bundle, job.target,
                                                              job.active, {}, always, blocker)
                              : tracer.follow(job.from->bundle, job.target, job.rays[0].reach,
                                              job.active, {}, always, always, distances);
    return static_cast<std::size_t>(std::popcount(hit));
  }
};

/// The counter `hit` is the share of rays that end on something, which all three must agree on.
void time_rays(const std::string& name, const std::shared_ptr<Workload>& work, Kind kind) {
  const auto add = [&](const std::string& tracer,
                       const std::function<std::size_t(const Job&)>& trace) {
    add_benchmark(name + tracer, [work, kind, trace](benchmark::State& state) {
      const std::vector<Job> jobs = work->jobs(kind);
      double rays = 0;
      double hits = 0;
      for ([[maybe_unused]] const auto round : state) {
        for (const Job& job : jobs) {
          rays += static_cast<double>(job.rays.size());
          hits += static_cast<double>(trace(job));
        }
      }
      state.counters["rays"] = {rays, benchmark::Counter::kIsRate};
      state.counters["hit"] = hits / greater(rays, 1);
    });
  };
  add("/quakemap", [work, kind](const Job& job) { return work->count_hits(kind, job); });
  add("/embree", [work, kind](const Job& job) {
    return work->embree.count_hits(job.rays, kind != Kind::lamps, false);
  });
  add("/embree_stream", [work, kind](const Job& job) {
    return work->embree.count_hits(job.rays, kind != Kind::lamps, true);
  });
}

void time_file(const std::filesystem::path& path) {
  const std::string name = path.stem().string();
  const auto work = std::make_shared<Workload>(path);
  const Level level = work->level;
  time_work(name + "/file_to_light", [path] { return value_of(compiled::bake(level_in(path))); });
  add_benchmark(name + "/file_to_light_on_2_threads", [path](benchmark::State& state) {
    const ParallelFor threads = standard_threads(2);
    for ([[maybe_unused]] const auto round : state) {
      benchmark::DoNotOptimize(
          value_of(compiled::bake(level_in(path, threads), {.parallel_for = threads})));
    }
  })->UseRealTime();
  time_work(name + "/bake", [level] { return value_of(compiled::bake(level)); });
  time_work(name + "/draft", [level] { return value_of(compiled::bake(level, {.draft = true})); });
  time_work(name + "/supersampled",
            [level] { return value_of(compiled::bake(level, {.supersampling = 2})); });
  time_work(name + "/with_grid",
            [level] { return value_of(compiled::bake(level, {.grid_spacing = 64})); });
  time_rays(name + "/lamps", work, Kind::lamps);
  time_rays(name + "/sky", work, Kind::sky);
  time_rays(name + "/dirt", work, Kind::dirt);
  time_rays(name + "/bounce", work, Kind::bounce);
}

} // namespace

void quakemap::test::add_benchmarks(const Paths& arguments) {
  for (const std::filesystem::path& path :
       maps_to_time(arguments, {"quake/id__e1m1", "quake-valve220/librequake__lqdm10",
                                "quake-valve220/librequake__e0m1"})) {
    time_file(path);
  }
}
