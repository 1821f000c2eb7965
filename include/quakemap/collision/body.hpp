#pragma once

#include <quakemap/collision/hit.hpp>
#include <quakemap/collision/shape.hpp>
#include <quakemap/collision/slide_types.hpp>

#include <cstddef>
#include <optional>

namespace quakemap {

/// A player, monster or crate that move_model() can carry and push.
struct Body {
  Shape shape;     ///< The collision shape, relative to `position`.
  Vec3 position{}; ///< In world space. move_model() updates it.
  /// The rotation about the up direction, in degrees, with the sign that turned_pose() uses. A
  /// model that rotates under the body adds to it. The shape itself never rotates.
  double yaw = 0;
  /// The index of the body's own collider among the posed colliders, if it has one. move_model()
  /// moves that collider along with the body.
  std::optional<std::size_t> model{};
  SlideOptions options{}; ///< What blocks the body, and what it can stand on.
};

/// The result of move_model().
struct Move {
  bool moved = false; ///< If false, the model and all bodies are unchanged.
  /// What a body would have been crushed against. If this is empty and `moved` is false, the
  /// model's index or the pose was invalid.
  std::optional<Hit> blocker{};
  std::size_t body = 0; ///< The index of the blocked body, if there is a `blocker`.
};

} // namespace quakemap
