#pragma once

#include <quakemap/collision/contents.hpp>
#include <quakemap/core/vector.hpp>

#include <cstddef>
#include <optional>
#include <string_view>

namespace quakemap {

/// What stopped a trace. `texture` lives as long as the Collider.
struct Hit {
  Vec3 normal{}; ///< Unit length, out of the hull. From inside, the shortest way out of it.
  bool started_inside = false;
  double depth = 0; ///< From inside, the length of that way.
  Contents contents = Contents::none;
  std::size_t model = 0;      ///< Index among the posed colliders that the query was given.
  std::size_t hull = 0;       ///< Index in that model's Collider::hulls().
  std::size_t map_entity = 0; ///< Hull::map_entity()
  std::size_t brush = 0;      ///< Hull::brush()
  std::size_t face = 0;       ///< Hull::face(). At an edge or corner, the one most like `normal`.
  std::string_view texture{};
  bool is_triangle = false; ///< Then `brush` counts patches.
  /// Where a ray, sphere or capsule touches the hull, in the model's own space, so that a mark made
  /// there moves with a door. For a box, the point of the face's plane nearest to its centre.
  Vec3 point{};
};

/// How far a ray or shape came. With unusable input it stays where it is: no hit, fraction 0, and
/// the start as its position, or zero if the start itself is unusable.
struct Trace {
  double fraction = 1; ///< Of the way, from 0 to 1. It is 0 from inside a hull.
  Vec3 position{};
  std::optional<Hit> hit{};
};

/// A ray's way through one hull.
struct Crossing {
  Trace entry{}; ///< As trace_ray() would give it if this hull were alone. It always has a hit.
  /// Where it leaves, with that face's outward normal. If it ends inside, its end and no hit.
  Trace exit{};
};

} // namespace quakemap
