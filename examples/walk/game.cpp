#include "game.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace walk {

using namespace quakemap;

namespace {

// Quake's movement constants, in map units and seconds.
constexpr double run_speed = 320;
constexpr double jump_speed = 270;
constexpr double swim_speed = 100;
constexpr double top_speed = 2000;
constexpr double gravity = 800;
constexpr double friction = 4;
constexpr double stop_speed = 100;

constexpr Vec3 up{0, 0, 1};
constexpr double longest_step = 1.0 / 120;

Vec3 flat(Vec3 v) { return {v.x, v.y, 0}; }

const LevelEntity* target_of(const Level& level, const LevelEntity& entity) {
  for (const Link& link : entity.links) {
    if (link.key == "target" && !link.targets.empty()) return &level.entities()[link.targets[0]];
  }
  return nullptr;
}

/// Quake III's pads throw the player so that the top of the arc is at their target. Quake's push
/// along their angle.
Vec3 push_of(const Level& level, const LevelEntity& trigger) {
  const LevelEntity* apex = target_of(level, trigger);
  if (const Vec3 way = apex != nullptr ? apex->pose.origin - trigger.pose.origin : Vec3{};
      way.z > 0) {
    const double seconds = std::sqrt(2 * way.z / gravity);
    return flat(way) / seconds + up * (gravity * seconds);
  }
  const double speed = trigger.source.number("speed").value_or(0);
  Vec3 push = trigger.direction * (10 * (speed != 0 ? speed : 1000));
  for (std::size_t axis = 0; axis < 3; ++axis)
    push[axis] = std::clamp(push[axis], -top_speed, top_speed);
  return push;
}

} // namespace

Game::Game(Level level, const Shape& shape) : machinery_(std::move(level)), player_{{shape}} {
  respawn();
}

void Game::reload(Level level, const Changes& models) {
  Machinery later(std::move(level));
  later.resume(machinery_, models);
  machinery_ = std::move(later);
  if (stuck()) respawn();
}

bool Game::stuck() const {
  return compiled::slide_shape(world(), player_.shape, player_.position, {}, 0).stuck;
}

void Game::respawn() {
  player_ = {{player_.shape}};
  if (const LevelEntity* start = level().player_start()) {
    put_at(*start);
  } else if (const Bounds all = level().models()[*level().find("worldspawn")->model].bounds;
             !all.empty()) {
    player_.position = {all.center().x, all.center().y, all.max.z - player_box.min.z};
  }
}

void Game::put_at(const LevelEntity& place) {
  const bool at_feet = place.source.classname() == "info_teleport_destination";
  player_ = {{player_.shape, place.pose.origin + up * (at_feet ? 27 : 0)}};
  // In id Tech 4 the origin is at the feet, and mappers of other games put it there too.
  if (stuck()) player_.position.z -= player_box.min.z;
  player_.yaw = std::atan2(place.direction.y, place.direction.x) * 180 / std::numbers::pi;
}

void Game::look(double degrees_left, double degrees_up) {
  player_.yaw += degrees_left;
  player_.pitch = std::clamp(player_.pitch + degrees_up, -89.0, 89.0);
}

void Game::advance(const Controls& controls, double seconds) {
  while (seconds > 0) {
    const double step = std::min(seconds, longest_step);
    for (const LevelEntity* trigger : machinery_.advance(player_, step)) obey(*trigger);
    move_player(controls, step);
    seconds -= step;
  }
}

void Game::obey(const LevelEntity& trigger) {
  const std::string_view classname = trigger.source.classname();
  if (classname == "trigger_push") player_.velocity = push_of(level(), trigger);
  const LevelEntity* exit = classname == "trigger_teleport" ? target_of(level(), trigger) : nullptr;
  if (exit != nullptr) put_at(*exit);
}

void Game::move_player(const Controls& controls, double seconds) {
  Vec3& velocity = player_.velocity;
  velocity.z -= gravity * seconds;
  const bool swims = has_any(compiled::point_contents(world(), player_.position), Contents::liquid);
  if (swims) velocity.z = std::max(velocity.z, -swim_speed);
  if (controls.jump && (swims || player_.on_ground)) velocity.z = std::max(velocity.z, jump_speed);

  // A player who is thrown sideways cannot steer until landing, so that jump pads hit their target.
  const double thrown = length(flat(velocity));
  const bool has_grip = swims || (player_.on_ground && velocity.z <= 0);
  if (has_grip) {
    const double loss = friction * std::max(thrown, stop_speed) * seconds;
    velocity = normalized(flat(velocity)) * std::max(thrown - loss, 0.0) + up * velocity.z;
  }
  const Vec3 wish = normalized(Vec3{controls.forward, controls.left, 0}) * run_speed;
  const Vec3 run =
      has_grip || thrown < stop_speed ? turned_pose({}, up, player_.yaw).to_world(wish) : Vec3{};

  const Slide slide =
      compiled::slide_shape(world(), player_.shape, player_.position, velocity + run, seconds);
  player_.position = slide.position;
  player_.on_ground = slide.ground.has_value();
  if (slide.obstacle) {
    const Vec3 wall = normalized(flat(slide.obstacle->normal));
    velocity -= wall * std::min(dot(velocity, wall), 0.0);
  }
  velocity.z = slide.velocity.z;
}

} // namespace walk
