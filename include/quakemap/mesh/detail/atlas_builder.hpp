#pragma once

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/mesh/atlas.hpp>
#include <quakemap/mesh/detail/atlas_batches.hpp>
#include <quakemap/mesh/detail/atlas_packer.hpp>
#include <quakemap/mesh/detail/chart_cutter.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace quakemap::detail {

inline constexpr double least_luxel_size = 1.0 / 1024;
inline constexpr double greatest_luxel_size = 65536;

/// What is wrong with the options, or nothing.
inline std::string misuse(const AtlasOptions& options) {
  if (!is_finite(options.luxel_size) || options.luxel_size < least_luxel_size ||
      options.luxel_size > greatest_luxel_size) {
    return "luxel_size must be from 1/1024 to 65536";
  }
  if (options.page_size < 64 || options.page_size > 8192 || options.page_size % 4 != 0) {
    return "page_size must be a multiple of 4 from 64 to 8192";
  }
  return {};
}

/// Splits finished meshes into islands, cuts islands into charts, and packs charts onto pages.
class AtlasBuilder {
public:
  /// Takes a diagnostic, and the source of the triangle that it is about.
  using Report = std::function<void(Diagnostic, std::uint32_t source)>;

  AtlasBuilder(const AtlasOptions& options, const Space& space, LuxelRules rules, Report report)
      : options_(options), space_(space), rules_(std::move(rules)), report_(std::move(report)),
        longest_(options.page_size - 3) {}

  /// If the luxel limit is exceeded, returns nothing and leaves the meshes unchanged.
  std::optional<Atlas> build(std::span<Mesh* const> meshes) {
    std::vector<ChartSurface> surfaces;
    surfaces.reserve(meshes.size());
    for (const Mesh* mesh : meshes) surfaces.emplace_back(*mesh, space_, rules_);
    const double least = weigh(meshes, surfaces);
    if (passes_limit(least)) return refuse(least);

    std::vector<Slice> charts;
    for (std::size_t i = 0; i < meshes.size(); ++i) {
      const std::uint32_t first = count_of(atlas_.charts);
      if (!add_charts({*meshes[i], count_of(charts), surfaces[i]})) return refuse(luxels_);
      charts.push_back({first, count_of(atlas_.charts)});
    }
    surfaces.clear();
    AtlasPacker(atlas_, outlines_, runs_, options_.page_size).pack();
    double total = 0;
    for (const AtlasPage page : atlas_.pages) total += page.width * page.height;
    if (passes_limit(total)) return refuse(total);

    for (const Chart& chart : atlas_.charts) {
      move(triangles_of(chart), {static_cast<double>(chart.x), static_cast<double>(chart.y)});
    }
    AtlasBatches batches(atlas_, space_);
    for (std::size_t i = 0; i < meshes.size(); ++i) batches.rewrite(*meshes[i], charts[i]);
    return std::move(atlas_);
  }

private:
  /// The work on one mesh.
  struct Job {
    const Mesh& mesh;
    std::uint32_t index;
    const ChartSurface& surface;
    ChartFlattener flat{surface};
    /// For each of the surface's triangles, its index in the atlas.
    std::vector<std::uint32_t> placed = std::vector<std::uint32_t>(surface.facets.size(), no_index);
  };

  static std::uint32_t source_of(const Mesh& mesh, const ChartSurface::Facet& facet) {
    return mesh.batches[facet.batch].sources[facet.triangle];
  }

  /// The number of luxels that the triangles' area alone needs.
  double weigh(std::span<Mesh* const> meshes, std::span<const ChartSurface> surfaces) {
    double sum = 0;
    double most = -1;
    std::size_t triangles = 0;
    for (std::size_t i = 0; i < meshes.size(); ++i) {
      triangles += surfaces[i].facets.size();
      for (const ChartSurface::Facet& facet : surfaces[i].facets) {
        const double luxels = facet.area / (facet.rule.size * facet.rule.size);
        if (luxels > most) costliest_ = source_of(*meshes[i], facet);
        most = greater(most, luxels);
        sum += luxels;
      }
    }
    atlas_.triangles.reserve(triangles);
    return sum;
  }

  [[nodiscard]] bool passes_limit(double luxels) const {
    return luxels > lesser(static_cast<double>(options_.max_luxels), 0x1p31);
  }

  std::nullopt_t refuse(double luxels) {
    const auto count = static_cast<std::uint64_t>(lesser(luxels, 1e18));
    Diagnostic error = limit_error("the number of luxels, at least " + std::to_string(count) + ",",
                                   "max_luxels", options_.max_luxels);
    error.message += "; make them larger. This surface needs the most";
    report_(std::move(error), costliest_);
    return std::nullopt;
  }

  bool add_charts(Job job) {
    const std::span<const ChartSurface::Facet> facets = job.surface.facets;
    ChartCutter cutter(job.surface, job.flat, longest_);
    std::vector<std::uint32_t> island;
    for (std::uint32_t seed = 0; seed < facets.size(); ++seed) {
      if (job.placed[seed] != no_index) continue;
      island.assign(1, seed);
      job.placed[seed] = 0;
      for (std::size_t i = 0; i < island.size(); ++i) {
        for (const std::uint32_t edge : facets[island[i]].across) {
          if (edge == no_index || job.placed[edge / 3] != no_index) continue;
          job.placed[edge / 3] = 0;
          island.push_back(edge / 3);
        }
      }
      if (!add_island(job, cutter, island)) return false;
    }
    for (std::uint32_t edge = 0; edge < 3 * facets.size(); ++edge) {
      const std::uint32_t other = job.surface.across(edge);
      if (other == no_index) continue;
      atlas_.triangles[job.placed[edge / 3]].neighbours[edge % 3] = job.placed[other / 3];
    }
    return true;
  }

  bool add_island(Job& job, ChartCutter& cutter, std::span<const std::uint32_t> island) {
    const ChartSurface::Facet& first = job.surface.facets[island[0]];
    double size = first.rule.size;
    bool flat = job.flat.flatten(island, size);
    // Cutting a triangle would open the mesh, so one that no page can hold gets larger luxels.
    for (; longest_triangle(job, island) > longest_; flat = job.flat.flatten(island, size))
      size *= 2;
    if (size != first.rule.size) {
      const auto factor = static_cast<std::uint64_t>(size / first.rule.size);
      report_(make_warning(Code::coarse_lightmap,
                           "this surface is too large for a lightmap page, so its luxels are " +
                               std::to_string(factor) +
                               " times as wide; split it into smaller brushes"),
              source_of(job.mesh, first));
    }
    FlatBounds bounds;
    double area = 0;
    for (const std::uint32_t facet : island) {
      bounds.add(job.flat.corners(facet));
      area += area_of(job.flat.corners(facet));
    }
    const auto add = [&](std::span<const std::uint32_t> facets) {
      add_chart(job, facets, size);
      return !passes_limit(luxels_);
    };
    const bool plain = flat && (island.size() <= 2 || fills(area, bounds));
    return plain && bounds.longer_side() <= longest_ ? add(island)
                                                     : cutter.cut(island, bounds, add);
  }

  static double longest_triangle(const Job& job, std::span<const std::uint32_t> island) {
    double longest = 0;
    for (const std::uint32_t facet : island) {
      longest = greater(longest, FlatBounds().add(job.flat.corners(facet)).longer_side());
    }
    return longest;
  }

  static bool fills(double area, const FlatBounds& bounds) {
    return std::fabs(area - bounds.size().x * bounds.size().y) < 1e-3;
  }

  std::span<ChartTriangle> triangles_of(const Chart& chart) {
    return std::span(atlas_.triangles).subspan(chart.first_triangle, chart.triangle_count);
  }

  static void move(std::span<ChartTriangle> triangles, Vec2 offset) {
    for (ChartTriangle& triangle : triangles) {
      for (Vec2& corner : triangle.corners) corner = corner + offset;
    }
  }

  /// Lays the chart on its longer side, with its first luxel at (0, 0).
  void add_chart(Job& job, std::span<const std::uint32_t> facets, double luxel_size) {
    FlatBounds upright;
    for (const std::uint32_t facet : facets) upright.add(job.flat.corners(facet));
    const bool turned = upright.size().y > upright.size().x;
    Chart chart{.mesh = job.index,
                .first_triangle = count_of(atlas_.triangles),
                .triangle_count = count_of(facets),
                .luxel_size = luxel_size * space_.scale};
    FlatBounds bounds;
    double area = 0;
    for (const std::uint32_t facet : facets) {
      FlatTriangle corners = job.flat.corners(facet);
      for (Vec2& corner : corners) corner = turned ? Vec2{corner.y, -corner.x} : corner;
      bounds.add(corners);
      area += area_of(corners);
      job.placed[facet] = count_of(atlas_.triangles);
      atlas_.triangles.push_back(
          {job.surface.facets[facet].batch, job.surface.facets[facet].triangle, corners});
    }
    const Vec2 origin{std::floor(bounds.min.x + luxel_slack),
                      std::floor(bounds.min.y + luxel_slack)};
    const auto luxels_to = [](double end) {
      return static_cast<std::uint32_t>(std::max(rounded_up(end - luxel_slack), 1) + 1);
    };
    chart.width = luxels_to(bounds.max.x - origin.x);
    chart.height = luxels_to(bounds.max.y - origin.y);
    move(triangles_of(chart), origin * -1);
    add_outline(chart, fills(area, bounds) || chart.width * chart.height <= 9);
    atlas_.charts.push_back(chart);
  }

  void add_outline(const Chart& chart, bool whole_box) {
    const std::uint32_t first = count_of(runs_);
    if (whole_box) {
      for (std::uint32_t y = 0; y < chart.height; ++y) runs_.push_back({y, 0, chart.width - 1});
    } else {
      add_runs(chart);
    }
    ChartOutline outline{{first, count_of(runs_)}, 0};
    for (const LuxelRun& run : outline.runs.of(runs_)) outline.luxels += run.last - run.first + 1;
    outlines_.push_back(outline);
    luxels_ += outline.luxels;
  }

  /// Records the luxels that a chart occupies, erring wide to include what rounded UVs may read.
  void add_runs(const Chart& chart) {
    mask_.reset(chart.width);
    mask_.grow_to(chart.height);
    const auto last_column = static_cast<std::int32_t>(chart.width) - 1;
    for (const ChartTriangle& triangle : triangles_of(chart)) {
      for_each_row(triangle.corners, 1 + 4 * luxel_slack, [&](auto y, auto first, auto last) {
        if (static_cast<std::uint32_t>(y) >= chart.height) return;
        mask_.take({static_cast<std::uint32_t>(y), static_cast<std::uint32_t>(std::max(first, 0)),
                    static_cast<std::uint32_t>(std::min(last, last_column))});
      });
    }
    mask_.list(runs_);
  }

  const AtlasOptions& options_;
  const Space& space_;
  LuxelRules rules_;
  Report report_;
  double longest_; ///< The greatest width and height of a chart's triangles, in luxels.
  Atlas atlas_;
  std::vector<ChartOutline> outlines_; ///< For each chart.
  std::vector<LuxelRun> runs_;
  LuxelMask mask_;
  double luxels_ = 0;
  std::uint32_t costliest_ = 0; ///< The source of the triangle with the most luxels.
};

} // namespace quakemap::detail
