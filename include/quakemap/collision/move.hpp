#pragma once

// Doors, lifts and trains that carry and push what is in their way.

#include <quakemap/collision/body.hpp>
#include <quakemap/collision/detail/pusher.hpp>

#include <algorithm>
#include <cstddef>
#include <span>

namespace quakemap {

/// Moves `world[model]` to `pose`: its origin in a straight line, and its axes by the shortest
/// turn. Bodies that stand on it ride along, as far as walls let them, and those in its way are
/// pushed aside. It passes through none at any speed. Other models do not stop the model itself,
/// and bodies do not stop each other.
///
/// If a body has nowhere to go, nothing changes, and the result names the body and what it is
/// caught against. The game then hurts it, or sends the door back. Nothing changes either if there
/// is no such model, or if `pose` is not finite or would mirror it. It does not allocate.
inline Move move_model(std::span<PosedCollider> world, std::size_t model, const Pose& pose,
                       std::span<Body> bodies) {
  using detail::is_usable;
  if (model >= world.size() || !is_usable(pose)) return {};
  PosedCollider& mover = world[model];
  if (!detail::usable_store(mover) || mover.pose == pose) bodies = {};
  if (!bodies.empty() && detail::is_mirrored(mover.pose) != detail::is_mirrored(pose)) return {};

  const auto is_no_body = [bodies, model](std::size_t other, Hull /*hull*/) {
    return other == model ||
           std::ranges::none_of(bodies, [other](const Body& body) { return body.model == other; });
  };
  const ColliderSet solids = ColliderSet(world).where(is_no_body);
  const detail::PosePath path(bodies.empty() ? pose : mover.pose, pose);
  const auto shove = [&](const Body& body) {
    const bool counts = body.model != model && is_usable(body.shape) && is_usable(body.position) &&
                        is_usable(body.options);
    return counts ? detail::Pusher(solids, mover, model, body).shove(path)
                  : detail::Shove{body.position, body.yaw};
  };

  // No body may move before all are known to be free. Asking twice spares keeping the answers.
  for (std::size_t i = 1; i < bodies.size(); ++i) {
    if (const std::optional<Hit> blocker = shove(bodies[i]).blocker) return {false, blocker, i};
  }
  for (Body& body : bodies) {
    const detail::Shove end = shove(body);
    if (end.blocker) return {false, end.blocker, 0};
    if (body.model && *body.model < world.size() && is_usable(body.position)) {
      world[*body.model].pose.origin += end.position - body.position;
    }
    body.position = end.position;
    body.yaw = end.yaw;
  }
  mover.pose = pose;
  return {true};
}

/// The same for one body.
inline Move move_model(std::span<PosedCollider> world, std::size_t model, const Pose& pose,
                       Body& body) {
  return move_model(world, model, pose, std::span(&body, 1));
}

} // namespace quakemap
