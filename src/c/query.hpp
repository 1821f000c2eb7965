#pragma once

// A world, and what its queries take.

#include "handles.hpp"

#include <quakemap/collision/body.hpp>

#include <deque>
#include <vector>

struct qm_world { // NOLINT(readability-identifier-naming): the C header names it.
  quakemap::Level level;
  std::vector<quakemap::PosedCollider> models;
  std::deque<quakemap::Collider> shapes{}; ///< The colliders of the models after the level's.
  std::vector<quakemap::Body> bodies{};    ///< Kept between moves, to spare allocating.

  [[nodiscard]] const quakemap::Collider& collider_of(size_t model) const {
    const size_t count = level.models().size();
    return model < count ? level.models()[model].collider : shapes[model - count];
  }
};

namespace quakemap::c {

inline Shape from_c(const qm_shape& shape) {
  if (shape.radius == 0) return Bounds{from_c(shape.low), from_c(shape.high)};
  return Capsule{from_c(shape.low), from_c(shape.high), shape.radius};
}

/// A caller's options with their defaults filled in. It is also the filter for
/// ColliderSet::where().
struct Query {
  qm_query in{};

  bool operator()(size_t model, Hull hull) const {
    return in.filter(in.user, model, hull.index()) != 0;
  }

  [[nodiscard]] Contents mask_or(Contents usual) const {
    return in.mask != 0 ? Contents{in.mask} : usual;
  }

  [[nodiscard]] std::optional<size_t> own_model() const {
    return in.has_own_model != 0 ? std::optional(in.own_model) : std::nullopt;
  }

  [[nodiscard]] SlideOptions slide_options() const {
    SlideOptions options{.mask = mask_or(Contents::blocks_player)};
    if (in.step_height != 0) options.step_height = in.step_height;
    if (in.min_ground_cosine != 0) options.min_ground_cosine = in.min_ground_cosine;
    if (from_c(in.up) != Vec3{}) options.up = from_c(in.up);
    if (in.flying != 0) options.up = Vec3{};
    return options;
  }
};

} // namespace quakemap::c
