#pragma once

// Convex polygons whose every vertex is three planes, and exact cuts through them.

#include <quakemap/core/detail/array.hpp>
#include <quakemap/core/detail/hash.hpp>
#include <quakemap/geometry/detail/box.hpp>
#include <quakemap/geometry/detail/solid.hpp>
#include <quakemap/mesh/detail/boxes.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>

namespace quakemap::detail {

/// Whether two planes have equal coefficients, or exactly negated ones.
QUAKEMAP_ALWAYS_INLINE bool is_same_either_way(const GridPlane& a, const GridPlane& b) {
  // Sums of differences cost less than branches on which way they face.
  return lesser(component_sum(a.normal - b.normal) + std::fabs(a.distance - b.distance),
                component_sum(a.normal + b.normal) + std::fabs(a.distance + b.distance)) == 0;
}

/// A hash that is equal for a plane and its negation.
QUAKEMAP_ALWAYS_INLINE std::uint64_t hash_of(const GridPlane& plane) {
  return hash_magnitude(hash_magnitude(0, dot(plane.normal, {1, 0x1p-6, 0x1p-13})), plane.distance);
}

/// Three planes that meet in one point.
using PlaneTriple = std::array<const GridPlane*, 3>;

struct ExactVertex {
  Corner corner;
  PlaneTriple planes;
};

QUAKEMAP_ALWAYS_INLINE bool is_one_of(const PlaneTriple& planes, const GridPlane& plane) {
  const auto is_it = [&plane](const GridPlane* own) {
    return std::fabs(own->distance) + std::fabs(own->normal.x) ==
               std::fabs(plane.distance) + std::fabs(plane.normal.x) &&
           is_same_either_way(*own, plane);
  };
  return is_it(planes[0]) || is_it(planes[1]) || is_it(planes[2]);
}

/// The side of the plane that a corner is on. If doubles cannot decide, returns `settle()`.
template <class Settle>
QUAKEMAP_ALWAYS_INLINE int side_of(const Corner& corner, const GridPlane& plane,
                                   const Settle& settle) {
  const double above = height(corner, plane);
  // On a coarse grid, only zero is within the slack.
  if (2 * corner.slack >= corner.grain * plane.grain && std::fabs(above) <= corner.slack)
    return settle();
  return int{above > corner.slack} - int{above < -corner.slack};
}

/// +1 outside, -1 inside, 0 on the plane. Exact.
inline int side_of(const ExactVertex& vertex, const GridPlane& plane) {
  return side_of(vertex.corner, plane, [&] {
    const auto [a, b, c] = vertex.planes;
    return is_one_of(vertex.planes, plane) ? 0 : close_side(vertex.corner, *a, *b, *c, plane);
  });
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
  /// A conservative bounding box. It is exact at the edges that axial planes have cut, and never
  /// flat, so a box that does not overlap it removes no area from the polygon.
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

  /// classify() for a polygon that will not be split next.
  [[nodiscard]] QUAKEMAP_ALWAYS_INLINE Sides peek(const Fragment& polygon, const GridPlane& plane) {
    double lowest = 0;
    double highest = 0;
    double slack = 0;
    double grain = 1;
    for (const RingStep& step : polygon.ring.of(steps)) {
      const Corner& corner = vertices[step.vertex].corner;
      const double above = height(corner, plane);
      lowest = lesser(lowest, above);
      highest = greater(highest, above);
      slack = greater(slack, corner.slack);
      grain = lesser(grain, corner.grain);
    }
    return 2 * slack < grain * plane.grain ? Sides{lowest<-slack, highest> slack}
                                           : classify(polygon, plane);
  }

  /// What doubles alone can tell of a polygon's sides.
  struct Glance {
    Sides certain;
    bool has_doubt = false;
    /// If nothing is certainly inside and something outside, this holds all that may be inside.
    Bounds inside_bounds;
  };

  [[nodiscard]] Glance glance(const Fragment& polygon, const GridPlane& plane) const {
    Glance found;
    double slack = 0;
    double least_outside = world_extent;
    for (const RingStep& step : polygon.ring.of(steps)) {
      const Corner& corner = vertices[step.vertex].corner;
      const double above = height(corner, plane);
      if (above > 2 * corner.slack) {
        found.certain.outside = true;
        least_outside = lesser(least_outside, above / 2);
      } else if (above < -corner.slack) {
        found.certain.inside = true;
      } else {
        found.has_doubt = true;
        found.inside_bounds.add(corner.position);
        slack = greater(slack, corner.slack);
      }
    }
    if (found.has_doubt && found.certain.outside && !found.certain.inside) {
      // An uncertain vertex is at most two slacks inside, so its edges soon cross to the outside.
      const double longest = largest_component(polygon.bounds.size());
      found.inside_bounds =
          padded(found.inside_bounds, slack + 2 * slack * longest / least_outside);
    }
    return found;
  }

  /// Also notes each vertex's side, for split().
  Sides classify(const Fragment& polygon, const GridPlane& given) {
    const GridPlane plane = given;
    sides_.clear();
    int* side = sides_.room_for(polygon.ring.size());
    int lowest = 0;
    int highest = 0;
    for (const RingStep& step : polygon.ring.of(steps)) {
      *side =
          side_of(vertices[step.vertex].corner, plane, [&] { return settle(step.vertex, given); });
      lowest = std::min(lowest, *side);
      highest = std::max(highest, *side++);
    }
    sides_.end_at(side);
    return {lowest < 0, highest > 0};
  }

  /// The parts outside and inside a plane that classify() has just found to cross the polygon.
  std::array<Fragment, 2> split(const Fragment& polygon, const GridPlane& plane) {
    const Cut cut = find_cut(polygon, plane);
    const Fragment outside = part_outside(polygon, cut);
    return {outside, part_inside(polygon, cut)};
  }

  /// Where a plane crosses a polygon's outline.
  struct Cut {
    /// Where the outline leaves one side: the vertex there, with the edge that follows it.
    struct Crossing {
      RingStep step;
      std::uint32_t next;  ///< In the ring: the first vertex that is strictly on the new side.
      std::uint32_t count; ///< How many vertices are strictly on the new side.
    };

    const GridPlane* plane;
    std::uint32_t side; ///< box_side() of its normal.
    Crossing outwards;
    Crossing inwards;
  };

  /// The first half of split(), for a caller that may want only one part.
  QUAKEMAP_ALWAYS_INLINE Cut find_cut(const Fragment& polygon, const GridPlane& plane) {
    const std::uint32_t size = polygon.ring.size();
    Cut cut{&plane, box_side(plane.normal), {}, {}};
    int behind = sides_[size - 1];
    for (std::uint32_t i = 0; i < size; ++i) {
      const int side = sides_[i];
      cut.outwards.next = side > 0 && behind <= 0 ? i : cut.outwards.next;
      cut.inwards.next = side < 0 && behind >= 0 ? i : cut.inwards.next;
      cut.outwards.count += std::uint32_t{side > 0};
      cut.inwards.count += std::uint32_t{side < 0};
      behind = side;
    }
    const bool axial = cut.side != not_a_side && is_plainly_axial(*polygon.plane);
    for (Cut::Crossing* crossing : {&cut.outwards, &cut.inwards}) {
      const std::uint32_t before = (crossing->next == 0 ? size : crossing->next) - 1;
      crossing->step = steps[polygon.ring.first + before];
      if (sides_[before] == 0) continue;
      const GridPlane& edge = *crossing->step.edge;
      crossing->step.vertex = count_of(vertices);
      ExactVertex& vertex = vertices.push_back({{}, {polygon.plane, &edge, &plane}});
      vertex.corner = axial && is_plainly_axial(edge) ? meet_axial(*polygon.plane, edge, plane)
                                                      : meet(*polygon.plane, edge, plane);
    }
    return cut;
  }

  QUAKEMAP_ALWAYS_INLINE Fragment part_outside(const Fragment& polygon, const Cut& cut) {
    return add_part(polygon, cut, cut.outwards, cut.inwards, cut.side ^ 1U);
  }

  QUAKEMAP_ALWAYS_INLINE Fragment part_inside(const Fragment& polygon, const Cut& cut) {
    return add_part(polygon, cut, cut.inwards, cut.outwards, cut.side);
  }

private:
  struct Refined {
    Vec3 position;
    PlaneTriple planes{};
    Corner fine;
  };

  /// The exact side test. A vertex that is uncertain for one plane often is for hundreds, so the
  /// result of refine() is cached.
  int settle(std::uint32_t index, const GridPlane& plane) {
    const ExactVertex& vertex = vertices[index];
    if (is_one_of(vertex.planes, plane)) return 0;
    const auto [a, b, c] = vertex.planes;
    if (refined_.size() <= index) refined_.resize(vertices.size());
    Refined& known = refined_[index];
    if (known.planes != vertex.planes || known.position != vertex.corner.position) {
      known = {vertex.corner.position, vertex.planes, refine(vertex.corner, *a, *b, *c)};
    }
    return refined_side(vertex.corner, known.fine, *a, *b, *c, plane);
  }

  /// Quicker than box_side(), and false for an axial plane that is far off the grid.
  QUAKEMAP_ALWAYS_INLINE static bool is_plainly_axial(const GridPlane& plane) {
    return component_sum(plane.normal) == 1 && plane.grain >= 0x1p-50;
  }

  [[nodiscard]] QUAKEMAP_ALWAYS_INLINE Fragment fragment_from(std::uint32_t first,
                                                              const GridPlane& plane,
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

  /// `closed_side` is the side of its bounds that the cut gives it, if the cut is axial.
  QUAKEMAP_ALWAYS_INLINE Fragment add_part(const Fragment& polygon, const Cut& cut,
                                           const Cut::Crossing& start, const Cut::Crossing& finish,
                                           std::uint32_t closed_side) {
    const std::uint32_t first = count_of(steps);
    RingStep* end = steps.room_for(start.count + 2);
    const std::span<const RingStep> ring = polygon.ring.of(steps);
    *end++ = start.step;
    for (std::uint32_t i = start.next, left = start.count; left > 0; --left) {
      *end++ = ring[i];
      i = i + 1 == ring.size() ? 0 : i + 1;
    }
    *end++ = {finish.step.vertex, cut.plane};
    steps.end_at(end);
    Fragment part = fragment_from(first, *polygon.plane, polygon.bounds);
    if (cut.side != not_a_side) {
      (closed_side % 2 == 0 ? part.bounds.min : part.bounds.max)[cut.side / 2] =
          cut.side % 2 == 0 ? -cut.plane->distance : cut.plane->distance;
    }
    return part;
  }

  Array<int> sides_;
  Array<Refined> refined_; ///< For each vertex. An entry may be from an earlier vertex.
};

} // namespace quakemap::detail
