#include "mover.hpp"

#include <quakemap/compiled.hpp>

#include <algorithm>
#include <cmath>

namespace walk {

using namespace quakemap;

namespace {

// Quake's spawnflags for doors.
constexpr std::uint32_t start_open = 1;
constexpr std::uint32_t toggle = 32;

Bounds grown(const Bounds& box, Vec3 margin) { return {box.min - margin, box.max + margin}; }

} // namespace

Mover::Mover(const Level& level, const LevelEntity& entity)
    : index_(*entity.model), model_(&level.models()[index_]), rest_(entity.pose),
      way_(entity.direction) {}

std::optional<Mover> Mover::of(const Level& level, const LevelEntity& entity, bool is_wired) {
  if (!entity.model) return std::nullopt;
  // As in Quake, a key that is zero counts as missing.
  const auto key = [&entity](std::string_view name, double otherwise) {
    const double value = entity.source.number(name).value_or(0);
    return value != 0 ? value : otherwise;
  };
  const std::string_view classname = entity.source.classname();
  Mover mover(level, entity);
  const Vec3 size = mover.model_->bounds.size();
  const Vec3 way = entity.direction;
  const double length = dot(size, {std::fabs(way.x), std::fabs(way.y), std::fabs(way.z)});
  const auto set = [&](Sense sense, double travel, double speed, double wait) {
    mover.sense_ = sense;
    mover.travel_ = travel;
    mover.speed_ = key("speed", 0) > 0 ? key("speed", 0) : speed;
    mover.wait_ = key("wait", wait);
  };
  if (classname == "func_button") {
    set(Sense::touch, length - key("lip", 4), 40, 1);
  } else if (classname == "func_plat") {
    // A lift is modelled at the top of its travel.
    set(Sense::boarding, key("height", size.z - 8), 150, 3);
    mover.way_ = {0, 0, 1};
    mover.rest_.origin.z -= mover.travel_;
    mover.parked_ = is_wired;
    if (is_wired) mover.state_.covered = mover.travel_;
  } else if (classname.starts_with("func_door")) {
    mover.swings_ = classname == "func_door_rotating";
    if (mover.swings_) mover.way_ = {0, 0, 1};
    const double travel =
        mover.swings_ ? key("distance", 90) : length - entity.source.number("lip").value_or(8);
    set(is_wired ? Sense::none : Sense::approach, travel, 100, 3);
    const std::uint32_t flags = is_wired ? entity.source.flags("spawnflags").value_or(0) : 0;
    mover.toggles_ = (flags & toggle) != 0;
    if ((flags & start_open) != 0) {
      mover.rest_ = mover.pose_at(travel);
      mover.way_ = -mover.way_;
    }
  } else {
    return std::nullopt;
  }
  return mover;
}

void Mover::resume(const Mover& earlier) {
  state_ = earlier.state_;
  parked_ &= earlier.parked_;
  if (parked_) state_.covered = travel_;
}

void Mover::fire() {
  state_.outbound = !parked_ && !(toggles_ && state_.outbound);
  state_.pause = wait_;
  parked_ = false;
}

bool Mover::advance(std::span<PosedCollider> world, Body& player, double seconds) {
  if (parked_) return false;
  if (senses(player)) {
    // A button that is held down comes out again, and fires anew.
    if (sense_ != Sense::touch || (!state_.outbound && state_.covered == 0)) fire();
  } else if (sense_ == Sense::approach) {
    state_.outbound = false;
  }
  const double goal = state_.outbound ? travel_ : 0;
  const double left = goal - state_.covered;
  if (left == 0) {
    const bool has_just_left = state_.outbound && travel_ == 0 && state_.pause == wait_;
    state_.pause -= seconds;
    if (wait_ >= 0 && !toggles_ && state_.pause <= 0) state_.outbound = false;
    return has_just_left;
  }
  const double stride = speed_ * seconds;
  const double next =
      std::fabs(left) <= stride ? goal : state_.covered + std::copysign(stride, left);
  if (compiled::move_model(world, index_, pose_at(next), player).moved) {
    state_.covered = next;
    return state_.outbound && next == goal;
  }
  // There is no damage here, so a mover that would crush the player reverses.
  if (wait_ >= 0) state_.outbound = !state_.outbound;
  state_.pause = wait_;
  return false;
}

Pose Mover::pose_at(double covered) const {
  const Pose turn = turned_pose({}, way_, swings_ ? covered : 0);
  return {rest_.origin + way_ * (swings_ ? 0 : covered), turn.to_world(rest_.x_axis),
          turn.to_world(rest_.y_axis), turn.to_world(rest_.z_axis)};
}

bool Mover::senses(const Body& player) const {
  const auto is_within = [&](Vec3 margin, const Pose& pose) {
    return compiled::box_contents(PosedCollider{&model_->collider, pose},
                                  grown(player.shape.bounds(), margin),
                                  player.position) != Contents::none;
  };
  if (sense_ == Sense::approach) return is_within({60, 60, 8}, rest_);
  if (sense_ == Sense::touch) return is_within({1, 1, 1}, pose());
  if (sense_ == Sense::none) return false;

  // On a lift or above it in its shaft, and 9 units in from its edges if it is that wide.
  const Bounds& deck = model_->bounds;
  const Vec3 feet = player.position + Vec3{0, 0, player.shape.bounds().min.z} - rest_.origin;
  const auto is_aboard = [&](std::size_t axis) {
    return std::fabs(feet[axis] - deck.center()[axis]) < std::max(deck.size()[axis] / 2 - 9, 16.0);
  };
  const double height = feet.z - deck.max.z;
  return is_aboard(0) && is_aboard(1) && height > state_.covered - 1 && height < travel_ + 8;
}

} // namespace walk
