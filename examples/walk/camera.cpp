#include "camera.hpp"

#include <quakemap/core/transform.hpp>

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <numbers>

namespace walk {

using namespace quakemap;

namespace {

/// Returns the rotation that maps X to the view direction, Y to the left and Z to the screen's up.
Transform head_of(const Player& player) {
  return rotation({0, 0, 1}, player.yaw) * rotation({0, -1, 0}, player.pitch);
}

} // namespace

Camera::Camera(const Level& level) : view_(level.cells()) { reload(level); }

void Camera::reload(const Level& level) {
  view_ = View(level.cells());
  triangles_ = 0;
  for (const Model& model : level.models()) {
    for (const MeshBatch& batch : model.mesh.batches) triangles_ += batch.sources.size();
  }
}

void Camera::fly(const Player& player, const Controls& controls, double seconds) {
  constexpr double speed = 600;
  eye_ += head_of(player)({controls.forward, controls.left, controls.jump ? 1.0 : 0.0}) *
          (speed * seconds);
}

void Camera::look(const Game& game, double aspect) {
  if (!frozen_) {
    const Transform head = head_of(game.player());
    eye_ = game.player().eye();
    frustum_ = {eye_, head({1, 0, 0}), head({0, 0, 1}), std::atan(slope) * 360 / std::numbers::pi,
                aspect};
  }
  // An area portal has no model whose position could close it, so it stays open.
  const Level& level = game.level();
  const std::span<const Door> doors = level.cells().doors();
  for (std::size_t i = 0; i < doors.size(); ++i) {
    const std::optional<std::size_t> model = doors[i].model;
    view_.set_closed(i, model && game.world()[*model].collider != nullptr &&
                            game.world()[*model].pose ==
                                level.entities()[level.models()[*model].entity].pose);
  }
  sight_ = view_.look(frustum_);
}

std::string Camera::summary(std::size_t drawn) const {
  constexpr std::array reasons{"", "", ", as the level is not sealed", ", as the eye is in a wall",
                               ", as the eye is outside"};
  return fmt::format("{} of {} triangles{}{}", drawn, triangles_,
                     reasons.at(static_cast<std::size_t>(sight_)), frozen_ ? ", frozen" : "");
}

} // namespace walk
