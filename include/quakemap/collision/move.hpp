#pragma once

// Doors, lifts and trains that carry and push what is in their way.

#include <quakemap/collision/body.hpp>
#include <quakemap/collision/detail/pusher.hpp>

#include <algorithm>
#include <cstddef>
#include <span>

namespace quakemap {

/// Moves `world[model]` to `pose`, carrying and pushing `bodies` as a door, lift or train does. The
/// origin moves in a straight line, and the axes by the shortest rotation. Bodies that stand on the
/// model ride along, as far as walls allow, and bodies in its way are pushed aside. The model never
/// tunnels through a body, at any speed. Other models do not block the model itself, and bodies do
/// not block each other.
///
/// If a body has nowhere to go, nothing changes, and the result names the body and what it is
/// caught against. The game can then damage the body, or reverse the door. Nothing changes either
/// if `model` is out of range, if `pose` is not finite, or if there are bodies and `pose` would
/// mirror the model. The call does not allocate.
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

  // No body may move until all are known to be free. Computing each move twice avoids storing it.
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

/// Moves `world[model]` to `pose`, carrying or pushing a single body. It calls the overload that
/// takes a span of bodies, and has the same contract.
inline Move move_model(std::span<PosedCollider> world, std::size_t model, const Pose& pose,
                       Body& body) {
  return move_model(world, model, pose, std::span(&body, 1));
}

} // namespace quakemap
