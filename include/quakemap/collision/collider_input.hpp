#pragma once

// What a ColliderBuilder is told.

#include <quakemap/collision/contents.hpp>
#include <quakemap/collision/pose.hpp>

#include <cstdint>

namespace quakemap {

/// The space that a collider is built in: the map's point P becomes pose.to_world(P * scale).
struct ColliderOptions {
  /// Units per map unit, above zero. The queries' tolerances follow it.
  double scale = 1;
  /// Its axes say where the map's axes point, and its origin can move a pivot to zero.
  Pose pose{};
};

/// What fills a hull, and the numbers by which a hit names it.
struct HullSource {
  Contents contents = Contents::solid;
  std::uint32_t map_entity = 0;
  std::uint32_t brush = 0; ///< Or patch.
};

} // namespace quakemap
