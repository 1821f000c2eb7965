#pragma once

// A shape that slides along walls and walks up and down steps.

#include <quakemap/collision/detail/slider.hpp>
#include <quakemap/collision/slide_types.hpp>
#include <quakemap/collision/trace.hpp>

namespace quakemap {

/// Moves `shape` from `start` at `velocity` for `seconds`, sliding along walls and never entering a
/// hull. This is the move of a character controller: the caller applies gravity, friction and
/// jumping by changing the velocity between calls.
///
/// A shape that stands on ground and is not moving up walks: it follows slopes at its horizontal
/// speed, and climbs and descends steps. A sphere or capsule rolls over a step's edge, and is
/// stopped by the same ledges as a box. A shape that starts slightly inside a hull is first pushed
/// out. A slope too steep to stand on only pushes the shape sideways and never lifts it, and no
/// surface increases its upward speed. Slide::stuck reports invalid input. The call does not
/// allocate.
inline Slide slide_shape(const ColliderSet& world, const Shape& shape, Vec3 start, Vec3 velocity,
                         double seconds, const SlideOptions& options = {}) {
  using detail::is_usable;
  const bool usable = is_usable(shape) && is_usable(start) && is_usable(velocity) &&
                      is_usable(Vec3{seconds}) && is_usable(options) &&
                      is_usable(start + velocity * seconds) && seconds >= 0;
  if (!usable) return {.position = detail::refused_trace(start).position, .stuck = true};
  return detail::Slider(world, shape, options).slide(start, velocity, seconds);
}

/// Moves an axis-aligned box along walls and over steps. See slide_shape() for the contract.
inline Slide slide_box(const ColliderSet& world, const Bounds& box, Vec3 start, Vec3 velocity,
                       double seconds, const SlideOptions& options = {}) {
  return slide_shape(world, box, start, velocity, seconds, options);
}

} // namespace quakemap
