#pragma once

// The options and per-hull input of a ColliderBuilder.

#include <quakemap/collision/contents.hpp>
#include <quakemap/collision/pose.hpp>

#include <cstdint>

namespace quakemap {

/// The space that a collider is built in: the map's point P becomes `pose.to_world(P * scale)`.
struct ColliderOptions {
  /// Collider units per map unit, above zero. The queries' tolerances scale with it.
  double scale = 1;
  /// The transform applied after scaling. Its axes say where the map's axes point, and its origin
  /// can move a pivot to zero.
  Pose pose{};
};

/// A hull's contents, and the numbers that identify the hull in a Hit.
struct HullSource {
  Contents contents = Contents::solid; ///< The bits that a query's mask is tested against.
  std::uint32_t map_entity = 0;        ///< Reported as Hit::map_entity and Hull::map_entity().
  /// The brush's or patch's number, reported as Hit::brush and Hull::brush().
  std::uint32_t brush = 0;
};

} // namespace quakemap
