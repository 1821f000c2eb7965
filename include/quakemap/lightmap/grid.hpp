#pragma once

// Samples the light grid (light probes), to light models that move.

#include <quakemap/core/detail/float.hpp>
#include <quakemap/lightmap/baked_light.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

namespace quakemap {

/// A light probe: the light at one point, as light_at() returns it. To shade a model, multiply its
/// texture by `color * (1 - focus + focus * max(0, dot(normal, direction)))`.
struct LightSample {
  LightColor color{}; ///< The total light, as if a surface faced every light at once.
  /// The unit vector towards the dominant light, in output space. Zero if `focus` is 0.
  Vec3 direction{};
  /// How directional the light is: 1 if it all comes from one direction, 0 if evenly from all.
  double focus = 0;
};

namespace detail {

/// The interpolation weight of a grid point for a sample at `offset` from it, in grid spacings.
inline double weight_of(const GridPoint& point, Vec3 offset) {
  double weight = point.room[0] == 0 ? 1e-9 : 1;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double way = std::fabs(offset[axis]);
    weight *= 1 - way;
    // A grid point behind a wall gets a tiny weight, so it matters only if all eight are hidden.
    if (255 * way > point.room[2 * axis + (offset[axis] > 0 ? 1 : 0)]) weight *= 1e-4;
  }
  return weight;
}

} // namespace detail

/// Samples the light grid at a point in output space, to light a model that moves.
///
/// It interpolates the eight nearest grid points (light probes), leaving out those behind a wall. A
/// point outside the grid gets the light at the grid's border. `strengths` scales each light style,
/// as in mix_light(). Returns `std::nullopt` if BakeOptions::grid_spacing was 0 or the point is not
/// finite.
[[nodiscard]] inline std::optional<LightSample> light_at(const BakedLight& light, Vec3 point,
                                                         std::span<const float> strengths = {}) {
  const detail::LightGrid& grid = light.grid;
  if (grid.points.empty() || !detail::is_finite(detail::component_sum(point))) return std::nullopt;
  Vec3 place;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    Vec3 along;
    along[axis] = 1;
    const double in_map = dot(point, grid.space.direction(along)) / grid.space.scale;
    place[axis] =
        std::clamp((in_map - grid.origin[axis]) / grid.spacing, 0.0, grid.size[axis] - 1.001);
  }
  Vec3 color;
  Vec3 toward;
  double total = 0;
  for (unsigned corner = 0; corner < 8; ++corner) {
    std::size_t index = 0;
    Vec3 offset;
    for (unsigned axis = 3; axis-- > 0;) {
      const double line = std::floor(place[axis]) + (corner >> axis & 1U);
      index = index * grid.size[axis] + static_cast<std::size_t>(line);
      offset[axis] = place[axis] - line;
    }
    const double weight = detail::weight_of(grid.points[index], offset);
    total += weight;
    for (std::size_t i = index == 0 ? 0 : grid.points[index - 1].lights_end;
         i < grid.points[index].lights_end; ++i) {
      const auto& [style, own, way] = grid.lights[i];
      const double share = weight * detail::strength_of(light, style, strengths);
      color += Vec3{own[0], own[1], own[2]} * share;
      toward += Vec3{way[0], way[1], way[2]} * share;
    }
  }
  const double brightness = detail::largest_component(color);
  color = color / total;
  return LightSample{
      {static_cast<float>(color.x), static_cast<float>(color.y), static_cast<float>(color.z)},
      grid.space.direction(normalized(toward)),
      brightness > 0 ? detail::lesser(length(toward) / brightness, 1) : 0};
}

} // namespace quakemap
