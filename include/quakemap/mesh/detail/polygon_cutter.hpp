#pragma once

// Convex polygons whose every vertex is three planes, and exact cuts through them.

#include <quakemap/core/detail/array.hpp>
#include <quakemap/core/detail/hash.hpp>
#include <quakemap/geometry/detail/box.hpp>
#include <quakemap/geometry/detail/solid.hpp>
#include <quakemap/mesh/detail/boxes.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <span>

namespace quakemap::detail {

/// Whether they have the same numbers, or the opposite ones.
inline bool is_same_either_way(const GridPlane& a, const GridPlane& b) {
  const Vec3 n = a.normal;
  const Vec3 m = b.normal;
  const double sign = dot(n, m) < 0 ? -1 : 1;
  return a.distance == sign * b.distance && n == m * sign;
}

/// Equal for planes that are the same either way.
inline std::uint64_t hash_of(const GridPlane& plane) {
  return hash_magnitude(hash_magnitude(0, dot(plane.normal, {1, 0x1p-6, 0x1p-13})), plane.distance);
}

/// Three planes that meet in one point.
using PlaneTriple = std::array<const GridPlane*, 3>;

struct ExactVertex {
  Corner corner;
  PlaneTriple planes;
};

/// side_of() where the height is within the slack.
inline int close_side_of(const ExactVertex& vertex, const GridPlane& plane) {
  if (2 * vertex.corner.slack < vertex.corner.grain * plane.grain) return 0;
  const auto [a, b, c] = vertex.planes;
  if (is_same_either_way(*a, plane) || is_same_either_way(*b, plane) ||
      is_same_either_way(*c, plane)) {
    return 0;
  }
  return close_side(vertex.corner, *a, *b, *c, plane);
}

/// +1 outside, -1 inside, 0 on the plane. Exact.
inline int side_of(const ExactVertex& vertex, const GridPlane& plane) {
  const double above = height(vertex.corner, plane);
  if (std::fabs(above) <= vertex.corner.slack) return close_side_of(vertex, plane);
  return 2 * int{above > 0} - 1;
}

/// A corner of a convex polygon, and the edge from it to the next corner.
struct RingStep {
  std::uint32_t vertex;
  const GridPlane* edge; ///< It meets the polygon's plane in the edge, and may face either way.
};

/// A convex polygon of some area, anticlockwise seen from the front of its plane.
struct Fragment {
  const GridPlane* plane;
  Slice ring; ///< In PolygonCutter::steps.
  /// Holds it for certain. It is exact at the edges that axial planes have cut, and never flat, so
  /// a box that does not overlap it takes no area from it.
  Bounds bounds;
};

/// Which sides of a plane a polygon has vertices on.
struct Sides {
  bool inside = false;
  bool outside = false;
};

/// Holds polygons and cuts them. It keeps pointers to all planes that it is given.
class PolygonCutter {
public:
  Array<ExactVertex> vertices;
  Array<RingStep> steps;

  /// Sets the vertices for the face's corners. The solid's first is at `first_vertex`.
  Fragment add_face(const Solid& solid, const Solid::Face& face, std::uint32_t first_vertex = 0) {
    const std::span<const Solid::Step> ring = face.ring.of(solid.steps);
    const std::uint32_t first = count_of(steps);
    const GridPlane* behind = &solid.faces[ring.back().across].plane;
    RingStep* end = steps.room_for(ring.size());
    for (const Solid::Step& step : ring) {
      const GridPlane* ahead = &solid.faces[step.across].plane;
      const std::uint32_t vertex = first_vertex + step.corner;
      vertices[vertex] = {solid.corners[step.corner], {&face.plane, behind, ahead}};
      *end++ = {vertex, ahead};
      behind = ahead;
    }
    steps.end_at(end);
    Bounds limit = solid.sure_bounds;
    if (face.side != not_a_side) {
      limit.min[face.side / 2] -= 1;
      limit.max[face.side / 2] += 1;
    }
    return fragment_from(first, face.plane, limit);
  }

  /// Also notes each vertex's side, for split().
  Sides classify(const Fragment& polygon, const GridPlane& plane) {
    sides_.clear();
    int* side = sides_.room_for(polygon.ring.size() + 1);
    sides_.end_at(side + polygon.ring.size() + 1);
    Sides found;
    for (const RingStep& step : polygon.ring.of(steps)) {
      *side = side_of(vertices[step.vertex], plane);
      found.inside |= *side < 0;
      found.outside |= *side > 0;
      ++side;
    }
    *side = sides_[0];
    return found;
  }

  /// The parts outside and inside a plane that classify() has just found to cross the polygon.
  /// With `overwrite` they take its place, which must be at the end of `steps`.
  std::array<Fragment, 2> split(const Fragment& polygon, const GridPlane& plane,
                                bool overwrite = false) {
    ring_.clear();
    for (const RingStep& step : polygon.ring.of(steps)) ring_.push_back(step);
    if (overwrite) steps.resize(polygon.ring.first);
    std::array<Bounds, 2> limits{polygon.bounds, polygon.bounds};
    const std::uint32_t side = box_side(plane.normal);
    if (side != not_a_side) {
      const bool faces_up = side % 2 != 0;
      limits[faces_up ? 0 : 1].min[side / 2] = limits[faces_up ? 1 : 0].max[side / 2] =
          faces_up ? plane.distance : -plane.distance;
    }
    Cut cut{*polygon.plane, plane, side != not_a_side && is_unit_axial(*polygon.plane)};
    const Fragment outside = fragment_from(add_part(1, cut), cut.face, limits[0]);
    return {outside, fragment_from(add_part(-1, cut), cut.face, limits[1])};
  }

private:
  struct Cut {
    const GridPlane& face;
    const GridPlane& plane;
    bool axial;                                                 ///< Both planes are.
    std::array<std::uint32_t, 2> crossings{no_index, no_index}; ///< Both parts share these.
  };

  static bool is_unit_axial(const GridPlane& plane) { return box_side(plane.normal) != not_a_side; }

  [[nodiscard]] Fragment fragment_from(std::uint32_t first, const GridPlane& plane,
                                       const Bounds& limit) const {
    const Slice ring{first, count_of(steps)};
    Bounds bounds;
    double slack = 0;
    for (const RingStep& step : ring.of(steps)) {
      const Corner& corner = vertices[step.vertex].corner;
      bounds.add(corner.position);
      slack = greater(slack, corner.slack);
    }
    return {&plane, ring, intersection(padded(bounds, slack), limit)};
  }

  /// Adds the part of ring_ on the side `kept` of the cut, and returns its first step.
  std::uint32_t add_part(int kept, Cut& cut) {
    const std::uint32_t first = count_of(steps);
    RingStep* end = steps.room_for(ring_.size() + 1);
    for (std::size_t i = 0; i < ring_.size(); ++i) {
      const int here = kept * sides_[i];
      const int next = kept * sides_[i + 1];
      const RingStep step = ring_[i];
      if (here >= 0) *end++ = {step.vertex, here == 0 && next < 0 ? &cut.plane : step.edge};
      if (here * next >= 0) continue;
      std::uint32_t& crossing = cut.crossings[std::size_t{sides_[i] > 0}];
      if (crossing == no_index) {
        crossing = count_of(vertices);
        vertices.push_back({cut.axial && is_unit_axial(*step.edge)
                                ? meet_axial(cut.face, *step.edge, cut.plane)
                                : meet(cut.face, *step.edge, cut.plane),
                            {&cut.face, step.edge, &cut.plane}});
      }
      *end++ = {crossing, here > 0 ? &cut.plane : step.edge};
    }
    steps.end_at(end);
    return first;
  }

  Array<RingStep> ring_;
  Array<int> sides_; ///< The first is repeated at the end.
};

} // namespace quakemap::detail
