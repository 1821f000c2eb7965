#include "game.hpp"

#include <quakemap/compiled.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace walk {

using namespace quakemap;

namespace {

// Quake's player. slide_box() takes its 18-unit steps by default.
constexpr Bounds player_box{{-16, -16, -24}, {16, 16, 32}};
constexpr double run_speed = 320;
constexpr double jump_speed = 270;
constexpr double swim_speed = 100;
constexpr double gravity = 800;
constexpr Vec3 up{0, 0, 1};

/// Doors open while this box round the player touches their closed place.
constexpr Bounds approach_box{{-76, -76, -32}, {76, 76, 40}};
constexpr double longest_step = 1.0 / 120;

} // namespace

Game::Game(Level level)
    : level_(std::move(level)), world_(level_.colliders()), opened_(world_.size()) {
  respawn();
}

void Game::reload(Level level, const Changes& models) {
  std::vector<double> opened(level.models().size());
  for (const Match match : models.kept) opened[match.after] = opened_[match.before];
  for (const Match match : models.changed) opened[match.after] = opened_[match.before];
  opened_ = std::move(opened);
  level_ = std::move(level);
  world_ = level_.colliders();
  move_doors(0);
  if (stuck()) respawn();
}

bool Game::stuck() const {
  return compiled::slide_box(world_, player_box, player_.position, {}, 0).stuck;
}

void Game::respawn() {
  player_ = {};
  if (const LevelEntity* start = level_.player_start()) {
    player_.position = start->pose.origin;
    // In id Tech 4 the origin is at the feet, and mappers of other games put it there too.
    if (stuck()) player_.position.z -= player_box.min.z;
    player_.yaw = std::atan2(start->direction.y, start->direction.x) * 180 / std::numbers::pi;
  } else if (const Bounds all = level_.models()[*level_.find("worldspawn")->model].bounds;
             !all.empty()) {
    player_.position = {all.center().x, all.center().y, all.max.z - player_box.min.z};
  }
}

void Game::look(double degrees_left, double degrees_up) {
  player_.yaw += degrees_left;
  player_.pitch = std::clamp(player_.pitch + degrees_up, -89.0, 89.0);
}

void Game::advance(const Controls& controls, double seconds) {
  while (seconds > 0) {
    const double step = std::min(seconds, longest_step);
    move_doors(step);
    move_player(controls, step);
    seconds -= step;
  }
}

void Game::move_doors(double seconds) {
  for (const LevelEntity& door : level_.entities()) {
    if (!door.model || !door.source.classname().starts_with("func_door")) continue;
    const Model& model = level_.models()[*door.model];
    const auto key = [&door](std::string_view name, double otherwise) {
      return door.source.number(name).value_or(otherwise);
    };
    const bool swings = door.source.classname() == "func_door_rotating";
    const Vec3 way = door.direction;
    const Vec3 extent{std::fabs(way.x), std::fabs(way.y), std::fabs(way.z)};
    const double travel =
        swings ? key("distance", 90) : dot(model.bounds.size(), extent) - key("lip", 8);
    const bool approached =
        compiled::box_contents(PosedCollider{&model.collider, door.pose}, approach_box,
                               player_.position) != Contents::none;

    double& opened = opened_[*door.model];
    const double most = (key("speed", 0) > 0 ? key("speed", 0) : 100) * seconds;
    opened += std::clamp((approached ? travel : 0) - opened, -most, most);

    const Pose& closed = door.pose;
    const Pose turn = turned_pose({}, up, swings ? opened : 0);
    world_[*door.model].pose = {closed.origin + way * (swings ? 0 : opened),
                                turn.to_world(closed.x_axis), turn.to_world(closed.y_axis),
                                turn.to_world(closed.z_axis)};
  }
}

void Game::move_player(const Controls& controls, double seconds) {
  const Vec3 wish = normalized(Vec3{controls.forward, controls.left, 0}) * run_speed;
  Vec3 velocity = turned_pose({}, up, player_.yaw).to_world(wish);
  velocity.z = player_.velocity.z - gravity * seconds;
  if (has_any(compiled::point_contents(world_, player_.position), Contents::liquid)) {
    velocity.z = controls.jump ? jump_speed : std::max(velocity.z, -swim_speed);
  } else if (controls.jump && player_.on_ground) {
    velocity.z = jump_speed;
  }
  const Slide slide = compiled::slide_box(world_, player_box, player_.position, velocity, seconds);
  player_.position = slide.position;
  player_.velocity = slide.velocity;
  player_.on_ground = slide.ground.has_value();
}

} // namespace walk
