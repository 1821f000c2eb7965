#pragma once

#include <quakemap/collision/hit.hpp>
#include <quakemap/collision/shape.hpp>
#include <quakemap/collision/slide_types.hpp>

#include <cstddef>
#include <optional>

namespace quakemap {

/// A player, monster or crate that move_model() can carry and push.
struct Body {
  Shape shape;
  Vec3 position{};
  /// In degrees about the up direction, as turned_pose() counts them. A model that turns under the
  /// body adds to it. The shape itself never turns.
  double yaw = 0;
  /// The index of its own collider among the models, if it has one. That is moved along with it.
  std::optional<std::size_t> model{};
  SlideOptions options{}; ///< What blocks it, and what it can stand on.
};

/// What came of move_model().
struct Move {
  bool moved = false; ///< If not, the model and all bodies are where they were.
  /// What a body would have been crushed against. Without one, and not moved, the input is
  /// unusable.
  std::optional<Hit> blocker{};
  std::size_t body = 0; ///< The index of that body.
};

} // namespace quakemap
