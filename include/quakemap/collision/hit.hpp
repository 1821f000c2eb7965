#pragma once

#include <quakemap/collision/contents.hpp>
#include <quakemap/core/vector.hpp>

#include <cstddef>
#include <optional>
#include <string_view>

namespace quakemap {

/// The hull and face that stopped a raycast or sweep.
struct Hit {
  /// The unit normal in world space, pointing out of the hull. If `started_inside`, it is the
  /// direction of the shortest way out.
  Vec3 normal{};
  /// Whether the ray or shape was already inside the hull at its start.
  bool started_inside = false;
  /// The penetration depth along `normal` if `started_inside`, in the colliders' units.
  double depth = 0;
  Contents contents = Contents::none; ///< The contents of the whole hull.
  std::size_t model = 0;      ///< An index into the posed colliders that the query was given.
  std::size_t hull = 0;       ///< An index into the model's Collider::hulls().
  std::size_t map_entity = 0; ///< Hull::map_entity(): in a level, an index into Map::entities().
  std::size_t brush = 0;      ///< Hull::brush(): an index into the entity's brushes or patches.
  /// The index of the face in its brush, or of the triangle in its patch, as Hull::face() returns
  /// it. At an edge or corner, this is the face whose normal is closest to `normal`.
  std::size_t face = 0;
  std::string_view texture{}; ///< The face's texture name. Valid as long as the Collider lives.
  /// Whether the hull is a triangle. If so, `brush` is the index of a patch.
  bool is_triangle = false;
  /// The contact point in model space, so that a decal placed there moves with a door. For a ray,
  /// sphere or capsule it is where that touches the hull. For a box it is the point on the face's
  /// plane nearest to the box's centre.
  Vec3 point{};
};

/// The result of a raycast or sweep: how far the ray or shape travelled, and what it hit.
///
/// Input is invalid if a number is NaN, infinite or beyond about 10^48, a box is empty or a radius
/// is negative. The result then has no hit, a fraction of 0, and the start as its position, or zero
/// if the start itself is invalid.
struct Trace {
  /// The part of the distance travelled, from 0 to 1. It is 0 for a start inside a hull.
  double fraction = 1;
  Vec3 position{};          ///< Where the ray or shape stopped, in world space.
  std::optional<Hit> hit{}; ///< What was hit, or empty if nothing was.
};

/// Where a ray enters and leaves one hull, as for_each_crossing() reports it.
struct Crossing {
  Trace entry{}; ///< What trace_ray() would return if this were the only hull. It always has a hit.
  /// Where the ray leaves the hull, with the outward normal of the exit face. If the ray ends
  /// inside the hull, this has the ray's end and no hit.
  Trace exit{};
};

} // namespace quakemap
