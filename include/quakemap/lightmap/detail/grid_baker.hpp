#pragma once

// The light grid, in cubes of 64 points, each of which is one bundle.

#include <quakemap/lightmap/detail/bounce.hpp>
#include <quakemap/lightmap/detail/tone.hpp>

namespace quakemap::detail {

class GridBaker {
public:
  /// How many points a grid over `bounds` has along each axis.
  static Vec3 size_over(const Bounds& bounds, double spacing) {
    if (bounds.empty() || spacing == 0) return {};
    const Vec3 cells = bounds.size() / spacing;
    return {std::floor(cells.x) + 3, std::floor(cells.y) + 3, std::floor(cells.z) + 3};
  }

  GridBaker(const BakeStage& stage, double spacing) : stage_(stage), scene_(stage.scene) {
    const Vec3 size = size_over(scene_.bounds, spacing);
    if (size == Vec3{}) return;
    // An odd fraction keeps the points off the planes that mappers build on.
    start_ = scene_.bounds.min - Vec3{1, 1, 1} * (0.6137 * spacing);
    grid_ = {scene_.space, start_ + scene_.origin, spacing};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      grid_.size[axis] = static_cast<std::uint32_t>(size[axis]);
      cubes_[axis] = (grid_.size[axis] + 3) / 4;
    }
    grid_.points.resize(std::size_t{grid_.size[0]} * grid_.size[1] * grid_.size[2]);
    lights_.resize(grid_.points.size());
  }

  /// The work comes in rows of cubes, which threads may take at once.
  [[nodiscard]] std::size_t rows() const { return std::size_t{cubes_[1]} * cubes_[2]; }
  [[nodiscard]] std::size_t row_size() const { return std::size_t{cubes_[0]} * bundle_size; }

  /// Measures the distance from each point to the walls around it. This pass must run first.
  void survey(std::size_t row) {
    for_each_cube(row, false, [&](const Bundle& bundle, std::span<const std::size_t> members) {
      std::array<int, bundle_size> backs{};
      const float spacing = narrow(grid_.spacing);
      for (unsigned side = 0; side < 6; ++side) {
        Vec3 axis;
        axis[side / 2] = side % 2 == 0 ? -1 : 1;
        PointValues distances{};
        const PointMask from_behind = scene_.tracer.follow(
            bundle, narrow(axis), spacing, bundle.all(), {wall_kind | sky_kind},
            [](unsigned /*point*/, const RayHit& /*hit*/) { return true; },
            [&](const Facet& facet) { return inner(facet.normal, narrow(axis)) > 0; }, distances);
        for (unsigned i = 0; i < bundle.count; ++i) {
          grid_.points[members[i]].room[side] =
              static_cast<std::uint8_t>(1 + 254 * (distances[i] / spacing));
          if (distances[i] < spacing) backs[i] += (from_behind & point_bit(i)) != 0 ? 1 : -1;
        }
      }
      for (unsigned i = 0; i < bundle.count; ++i) {
        if (backs[i] > 0) grid_.points[members[i]].room = {};
      }
    });
  }

  /// Adds the light of one bounce.
  void gather(std::size_t row, const Gatherer& gatherer) {
    constexpr unsigned rays = 32;
    std::array<Vec3f, rays> ways{};
    for (unsigned i = 0; i < rays; ++i) {
      const double height = (2 * i + 1.0) / rays - 1;
      const Vec2 across =
          direction_of(i * 360 / std::numbers::phi) * std::sqrt(1 - height * height);
      ways[i] = narrow(Vec3{across.x, across.y, height});
    }
    for_each_cube(row, true, [&](const Bundle& bundle, std::span<const std::size_t> members) {
      for (unsigned i = 0; i < bundle.count; ++i) {
        for (const Vec3f way : ways) {
          gatherer.look(bundle.point(i), way, [&](std::uint32_t style, Vec3f light) {
            add(sum_in(members[i], style), Role::bounced, light * (1.0F / rays),
                way * (strongest(light) / rays));
          });
        }
      }
    });
  }

  void shine(std::size_t row, DirectLight& direct) {
    for_each_cube(row, true, [&](const Bundle& bundle, std::span<const std::size_t> members) {
      direct.receivers = {bundle};
      direct.aim_at({widen(bundle.center - bundle.half), widen(bundle.center + bundle.half)});
      direct.shine();
      for (std::size_t k = 0; k < direct.lights().size(); ++k) {
        const BundleLight& light = direct.lights()[k];
        for (unsigned i = 0; i < bundle.count; ++i) {
          if (light.color[i] == Vec3f{}) continue;
          add(sum_in(members[i], light.style), light.role, light.color[i], direct.towards()[k][i]);
        }
      }
    });
  }

  /// `unlit` is added everywhere.
  LightGrid finish(Vec3f unlit) {
    const Lighting& lighting = stage_.lighting;
    const Vec3f minlight = narrow(lighting.minlight.color * lighting.minlight.intensity);
    const Vec3f ambient = narrow(lighting.ambient.color * lighting.ambient.intensity);
    for (std::size_t i = 0; i < grid_.points.size(); ++i) {
      if (minlight + ambient + unlit != Vec3f{}) sum_in(i, 0);
      for (const auto& [style, sums, toward] : std::exchange(lights_[i], {})) {
        const Vec3f light = style == 0
                                ? with_minlight(lighting, sums.positive() + ambient, minlight)
                                : sums.positive();
        const Vec3f color =
            toned(lighting, light - sums.of(Role::takes), narrow(lighting.maxlight), 1) + unlit;
        const Vec3f way = toward * (strongest(color) / most(strongest(light), 1e-6F));
        grid_.lights.push_back({style, {color.x, color.y, color.z}, {way.x, way.y, way.z}});
      }
      grid_.points[i].lights_end = count_of(grid_.lights);
    }
    return std::move(grid_);
  }

private:
  struct Sum {
    std::uint32_t style = 0;
    RoleSums sums{};
    Vec3f toward{};
  };

  Sum& sum_in(std::size_t point, std::uint32_t style) {
    for (Sum& sum : lights_[point]) {
      if (sum.style == style) return sum;
    }
    return lights_[point].emplace_back(Sum{style});
  }

  static void add(Sum& sum, Role role, Vec3f light, Vec3f toward) {
    sum.sums[static_cast<std::size_t>(role)] += light;
    if (role == Role::adds || role == Role::bounced) sum.toward += toward;
  }

  /// Calls `visit(bundle, indices of its points)`, for all points or for those outside solids.
  template <class Visit> void for_each_cube(std::size_t row, bool only_free, Visit visit) const {
    for (std::size_t cube = 0; cube < cubes_[0]; ++cube) {
      std::array<Vec3f, bundle_size> points{};
      std::array<std::size_t, bundle_size> members{};
      std::size_t count = 0;
      for (std::size_t i = 0; i < bundle_size; ++i) {
        const std::size_t x = 4 * cube + i % 4;
        const std::size_t y = 4 * (row % cubes_[1]) + i / 4 % 4;
        const std::size_t z = 4 * (row / cubes_[1]) + i / 16;
        if (x >= grid_.size[0] || y >= grid_.size[1] || z >= grid_.size[2]) continue;
        members[count] = (z * grid_.size[1] + y) * grid_.size[0] + x;
        if (only_free && grid_.points[members[count]].room[0] == 0) continue;
        const Vec3 place{static_cast<double>(x), static_cast<double>(y), static_cast<double>(z)};
        points[count++] = narrow(start_ + place * grid_.spacing);
      }
      if (count == 0) continue;
      Bundle bundle;
      bundle.assign(std::span(points.data(), count));
      visit(bundle, std::span<const std::size_t>(members.data(), count));
    }
  }

  const BakeStage& stage_;
  const Scene& scene_;
  Vec3 start_; ///< The first point, in the scene.
  std::array<std::uint32_t, 3> cubes_{};
  LightGrid grid_;
  std::vector<std::vector<Sum>> lights_;
};

} // namespace quakemap::detail
