#pragma once

// The brushes behind the faces of a mesh that is not convex. They should overlap little, since
// every overlap is work for the mesher, and none should show through its neighbour.

#include <quakemap/import/detail/bzw_shapes.hpp>
#include <quakemap/write/definitions.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <tuple>
#include <vector>

namespace quakemap::detail {

inline Vec3 outward_normal(const PlanePoints& p) {
  return normalized(cross(p[0] - p[1], p[2] - p[1]));
}

inline Vec3 outward_normal(const BzwPart& plate) { return outward_normal(plate.facets[0].points); }

inline void find_neighbors(std::span<BzwPart> plates) {
  using Edge = std::array<double, 6>;
  const auto edge = [](Vec3 a, Vec3 b) { return Edge{a.x, a.y, a.z, b.x, b.y, b.z}; };
  std::map<Edge, std::size_t> owners;
  for (std::size_t i = 0; i < plates.size(); ++i) {
    Vec3 from = plates[i].outline.back();
    for (const Vec3 to : plates[i].outline) owners.emplace(edge(std::exchange(from, to), to), i);
  }
  for (BzwPart& plate : plates) {
    Vec3 from = plate.outline.back();
    for (const Vec3 to : plate.outline) {
      const auto other = owners.find(edge(to, std::exchange(from, to)));
      plate.neighbors.push_back(other == owners.end() ? Vec3{}
                                                      : outward_normal(plates[other->second]));
    }
  }
}

/// Where most plates face along one axis, as a terrain's do, those are all thickened along it.
/// Then they fit together exactly.
inline void find_common_axis(std::span<BzwPart> plates) {
  constexpr std::size_t fewest = 16;
  constexpr double least_cosine = 0.02;
  Vec3 best;
  double most = 0;
  for (const Vec3 axis :
       {Vec3{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}}) {
    std::size_t count = 0;
    double sum = 0;
    for (const BzwPart& plate : plates) {
      const double cosine = dot(outward_normal(plate), axis);
      count += std::size_t{cosine >= least_cosine};
      sum += cosine;
    }
    if (count < fewest || count * 4 < plates.size() * 3 || sum <= most) continue;
    best = axis;
    most = sum;
  }
  for (BzwPart& plate : plates) {
    const auto overhangs = [best](Vec3 normal) { return dot(normal, best) < -1e-9; };
    if (dot(outward_normal(plate), best) >= least_cosine &&
        std::ranges::none_of(plate.neighbors, overhangs)) {
      plate.axis = best;
    }
  }
}

/// Closes a brush that has only the front of `plate`, placed by `transform`. `thickness` is in map
/// units, whatever the scale of the enclosing groups.
inline void thicken(BrushDefinition& brush, const BzwPart& plate, const Transform& transform,
                    double thickness) {
  const FaceDefinition front = brush.faces[0];
  const PlanePoints& p = *front.points;
  const auto& [x, y, z] = transform.axes;
  const bool mirrored = determinant_of(transform) < 0;
  const Vec3 outward = outward_normal(p);
  const bool has_axis = plate.axis != Vec3{};
  const Vec3 way =
      has_axis ? normalized(x * plate.axis.x + y * plate.axis.y + z * plate.axis.z) : outward;
  const auto add = [&](const PlanePoints& points) {
    brush.faces.push_back({.points = points, .texture = front.texture});
  };
  const Vec3 depth = way * -thickness;
  add({p[0] + depth, p[2] + depth, p[1] + depth});

  Vec3 last = transform(plate.outline.back());
  for (std::size_t i = 0; i < plate.outline.size(); ++i) {
    const Vec3 corner = transform(plate.outline[i]);
    // The direction of so short a side would be mostly rounding.
    if (length(corner - last) < 0.001) continue;
    const Vec3 from = mirrored ? corner : last;
    const Vec3 to = mirrored ? last : corner;
    last = corner;

    // At a ridge the two plates are mitred, unless that would leave them almost no thickness.
    const Vec3 n = plate.neighbors[i];
    const Vec3 other =
        normalized(cross(y, z) * n.x + cross(z, x) * n.y + cross(x, y) * n.z) * (mirrored ? -1 : 1);
    const bool ridge = dot(cross(outward, other), normalized(to - from)) > 1e-6;
    const bool mitred = !has_axis && ridge && dot(outward, other) > -0.9;
    const Vec3 back = (mitred ? normalized(outward + other) : way) * -64;
    // The neighbour takes the same three points, and so has exactly this plane.
    const bool from_first = std::tie(from.x, from.y, from.z) < std::tie(to.x, to.y, to.z);
    add(from_first ? PlanePoints{from + back, from, to} : PlanePoints{from, to, to + back});
  }
}

} // namespace quakemap::detail
