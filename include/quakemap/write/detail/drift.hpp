#pragma once

// Points and equations round differently, and where planes almost coincide that can move a corner
// far. Conversion therefore measures how far the vertices moved.

#include <quakemap/core/transform.hpp>
#include <quakemap/geometry/build.hpp>
#include <quakemap/map/map.hpp>
#include <quakemap/write/detail/write_report.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace quakemap::detail {

inline constexpr double vertex_tolerance = 0.001;

/// Whether each of `points` has one of `others` within the tolerance.
inline bool all_near(std::span<const Vec3> points, std::vector<Vec3> others) {
  // A unit vector that no brush is likely to be flat along.
  const auto key = [](Vec3 p) { return dot(p, {0.48, 0.6, 0.64}); };
  std::sort(others.begin(), others.end(), [&](Vec3 a, Vec3 b) { return key(a) < key(b); });
  return std::all_of(points.begin(), points.end(), [&](Vec3 point) {
    auto other = std::partition_point(others.begin(), others.end(), [&](Vec3 candidate) {
      return key(candidate) < key(point) - vertex_tolerance;
    });
    for (; other != others.end() && key(*other) <= key(point) + vertex_tolerance; ++other) {
      if (length(*other - point) <= vertex_tolerance) return true;
    }
    return false;
  });
}

/// The two maps have the same brushes in the same order. `turns` holds the transform that was
/// applied to each entity's brushes.
inline void report_drift(const Map& before, const Map& after, const Limits& limits,
                         WriteReport& report, std::span<const Transform> turns = {}) {
  PolyhedronBuilder builder;
  const auto vertices_of = [&](Brush brush) {
    const std::span<const Vec3> vertices = builder.build(brush.planes(), limits).vertices();
    return std::vector(vertices.begin(), vertices.end());
  };
  for (std::size_t i = 0; i < before.brushes().size(); ++i) {
    const Brush old = before.brushes()[i];
    const Brush now = after.brushes()[i];
    if (std::equal(old.planes().begin(), old.planes().end(), now.planes().begin(),
                   now.planes().end())) {
      continue;
    }
    std::vector<Vec3> a = vertices_of(old);
    const Transform turn = turns.empty() ? Transform{} : turns[old.entity_index()];
    for (Vec3& vertex : a) vertex = turn(vertex);
    const std::vector<Vec3> b = vertices_of(now);
    const auto is_close = [](Vec3 p, Vec3 q) { return length(p - q) <= vertex_tolerance; };
    if (std::equal(a.begin(), a.end(), b.begin(), b.end(), is_close)) continue;
    if (all_near(a, b) && all_near(b, a)) continue;
    report.at_entity(old.entity_index());
    report.at_brush(old.index(), old.source().location);
    report.warn(Code::data_lost, "this brush has planes that almost coincide, so in their new form "
                                 "its corners differ by more than 0.001; delete the spare face");
  }
}

} // namespace quakemap::detail
