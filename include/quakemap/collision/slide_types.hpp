#pragma once

#include <quakemap/collision/contents.hpp>
#include <quakemap/collision/hit.hpp>
#include <quakemap/core/vector.hpp>

#include <optional>

namespace quakemap {

struct SlideOptions {
  Contents mask = Contents::blocks_player;
  /// The highest step that it walks up or down, in the colliders' units. The default is Quake's 18
  /// map units, at their scale.
  std::optional<double> step_height{};
  /// The default is the first collider's. With a zero vector nothing is ground, and the shape only
  /// slides, as when flying or swimming.
  std::optional<Vec3> up{};
  /// The cosine of the steepest slope that is ground.
  double min_ground_cosine = 0.7;
};

struct Slide {
  Vec3 position{};
  /// What the surfaces left of the velocity. On the ground it has no upward or downward part.
  Vec3 velocity{};
  /// What it stands on now. Where a round shape rests on an edge, this is the face on top.
  std::optional<Hit> ground{};
  /// The last wall, ceiling or steep slope that turned it. If it is stuck, the hull that holds it.
  std::optional<Hit> obstacle{};
  /// It did not move, because it began too deep in a hull or the input is unusable.
  bool stuck = false;
};

} // namespace quakemap
