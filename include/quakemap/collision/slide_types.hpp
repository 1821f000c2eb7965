#pragma once

#include <quakemap/collision/contents.hpp>
#include <quakemap/collision/hit.hpp>
#include <quakemap/core/vector.hpp>

#include <optional>

namespace quakemap {

/// What blocks a moving shape and what it can stand on, for slide_shape(), slide_box() and Body.
struct SlideOptions {
  /// Hulls that share a bit with this mask block the shape.
  Contents mask = Contents::blocks_player;
  /// The highest step that the shape walks up or down, in the colliders' units. The default is
  /// Quake's 18 map units, converted to the colliders' scale.
  std::optional<double> step_height{};
  /// The up direction. The default is the first collider's Collider::up(). With a zero vector
  /// nothing is ground, and the shape only slides, as when flying or swimming.
  std::optional<Vec3> up{};
  /// The cosine of the steepest slope that counts as ground. The default is about 45.6 degrees.
  double min_ground_cosine = 0.7;
};

/// The result of slide_shape() or slide_box().
struct Slide {
  Vec3 position{}; ///< Where the shape ended, in world space.
  /// The velocity after clipping against the surfaces hit. On the ground it has no vertical part.
  Vec3 velocity{};
  /// The ground that the shape now stands on, or empty in the air. Where a sphere or capsule rests
  /// on an edge, this is the face on top.
  std::optional<Hit> ground{};
  /// The last wall, ceiling or steep slope that deflected the shape. If the shape is stuck in a
  /// hull, this is that hull.
  std::optional<Hit> obstacle{};
  /// Whether the shape could not move, because it started too deep in a hull or the input is
  /// invalid. Input is invalid if a number is NaN, infinite or beyond about 10^48, a box is empty,
  /// or a radius or the time is negative.
  bool stuck = false;
};

} // namespace quakemap
