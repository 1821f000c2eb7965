#pragma once

// Cutting a face into the pieces that each hold one light.

#include <quakemap/core/bounds.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// Convex polygons that make up a face, or a piece of one.
struct Shard {
  using Corners = std::vector<Vec3>;

  std::vector<Corners> polygons;

  struct Measures {
    Vec3 center; ///< The centroid.
    Vec3 normal;
    double area = 0;     ///< As seen along `normal`.
    double flatness = 1; ///< `area` divided by the true surface area.
    Bounds bounds;
  };

  [[nodiscard]] Measures measure() const {
    Measures all;
    double sum = 0;
    for (const Corners& polygon : polygons) {
      for (std::size_t i = 2; i < polygon.size(); ++i) {
        const Vec3 normal = cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]) / 2;
        all.center += (polygon[0] + polygon[i - 1] + polygon[i]) * (length(normal) / 3);
        all.normal += normal;
        sum += length(normal);
      }
      for (const Vec3 corner : polygon) all.bounds.add(corner);
    }
    if (sum == 0) return {};
    return {all.center / sum, normalized(all.normal), length(all.normal), length(all.normal) / sum,
            all.bounds};
  }

  /// The least and the greatest dot product of `axis` with a corner.
  [[nodiscard]] std::pair<double, double> span_along(Vec3 axis) const {
    Bounds span;
    for (const Corners& polygon : polygons) {
      for (const Vec3 corner : polygon) span.add(Vec3{dot(corner, axis), 0, 0});
    }
    return {span.min.x, span.max.x};
  }

  /// The part where the dot product with `axis` is at most `limit`.
  [[nodiscard]] Shard below(Vec3 axis, double limit) const {
    Shard part;
    for (const Corners& polygon : polygons) {
      Corners kept;
      for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3 from = polygon[i];
        const Vec3 to = polygon[(i + 1) % polygon.size()];
        const double here = dot(from, axis) - limit;
        const double next = dot(to, axis) - limit;
        if (here <= 0) kept.push_back(from);
        if (here * next < 0) kept.push_back(from + (to - from) * (here / (here - next)));
      }
      if (kept.size() >= 3) part.polygons.push_back(std::move(kept));
    }
    return part;
  }
};

/// The edges that only one of a face's polygons has. Returns none if there are too many polygons.
inline std::vector<std::array<Vec3, 2>> outline_of(const Shard& face) {
  constexpr std::size_t most_polygons = 256;
  std::vector<std::array<Vec3, 2>> edges;
  if (face.polygons.size() > most_polygons) return edges;
  for (const Shard::Corners& polygon : face.polygons) {
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Vec3 next = polygon[(i + 1) % polygon.size()];
      if (std::erase(edges, std::array{next, polygon[i]}) == 0) edges.push_back({polygon[i], next});
    }
  }
  return edges;
}

/// Returns the plane of the next cut through a piece of a face, as an axis and a distance along it.
/// The axis is zero if no cut is needed.
inline std::pair<Vec3, double> next_cut(const Shard& shard, Vec3 normal,
                                        const std::vector<std::array<Vec3, 2>>& outline,
                                        const std::array<Vec3, 2>& texel_axes) {
  const Bounds box = shard.measure().bounds;
  for (const auto& [from, to] : outline) {
    const Vec3 middle = (from + to) / 2;
    Bounds with_edge = box;
    with_edge.add(middle);
    if (box.empty() || length(with_edge.size() - box.size()) > 0.1) continue;
    const Vec3 axis = normalized(cross(to - from, normal));
    const auto [low, high] = shard.span_along(axis);
    const double line = dot(middle, axis);
    if (high - line > 1 && line - low > 1) return {axis, line};
  }
  for (const Vec3 axis : texel_axes) {
    const auto [low, high] = shard.span_along(axis);
    if (high - low > 240) return {axis, low + 224 * std::ceil((high - low - 240) / 448)};
  }
  for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    const auto [low, high] = shard.span_along(axis);
    const double line = 128 * std::floor((low + high) / 256 + 0.5);
    if (high - line >= 8 && line - low >= 8) return {axis, line};
  }
  return {};
}

/// Calls `visit(shard)` for the pieces that Quake's `_surface` lights sit on, until it returns
/// false. The compiler cuts a flat face along its own edges until the parts are convex, then
/// wherever it exceeds 240 texels along one of `texel_axes`, and then along the map's 128-unit
/// grid, but never within 8 units of an end.
template <class Visit>
void for_each_surface_piece(Shard face, const std::array<Vec3, 2>& texel_axes, Visit visit) {
  const Shard::Measures whole = face.measure();
  const auto outline = whole.flatness > 0.999 ? outline_of(face) : outline_of({});
  std::vector<Shard> waiting{std::move(face)};
  while (!waiting.empty()) {
    const Shard shard = std::move(waiting.back());
    waiting.pop_back();
    if (shard.polygons.empty()) continue;
    const auto [axis, at] = next_cut(shard, whole.normal, outline, texel_axes);
    if (axis != Vec3{}) {
      waiting.push_back(shard.below(axis, at));
      waiting.push_back(shard.below(-axis, -at));
    } else if (!visit(shard)) {
      return;
    }
  }
}

} // namespace quakemap::detail
