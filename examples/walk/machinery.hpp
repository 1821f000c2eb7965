#pragma once

#include "mover.hpp"

#include <quakemap/level/changes.hpp>
#include <quakemap/level/level.hpp>

#include <map>
#include <optional>
#include <span>
#include <vector>

namespace walk {

/// A level's doors, lifts, buttons and triggers, and the links by which they fire each other.
class Machinery {
public:
  explicit Machinery(quakemap::Level level);

  /// Takes over the state of the models that an earlier save also had.
  void resume(const Machinery& earlier, const quakemap::Changes& models);
  /// Advances the doors, lifts and buttons, which may move the player. Returns the triggers that
  /// the player sets off.
  std::vector<const quakemap::LevelEntity*> advance(quakemap::Body& player, double seconds);

  [[nodiscard]] const quakemap::Level& level() const { return level_; }
  /// Returns the current pose of each of the level's models. A removed model has no collider.
  [[nodiscard]] std::span<const quakemap::PosedCollider> world() const { return world_; }

private:
  /// What the game keeps for each of the level's entities.
  struct Part {
    std::optional<Mover> mover;
    bool gone = false;
    double count = 0;        ///< How often it has been fired.
    double asleep_until = 0; ///< The time until which a trigger cannot fire again.
    double awake_until = 0;  ///< A teleporter that links lead to works only just after it is fired.
  };

  [[nodiscard]] bool touch(std::size_t trigger);
  void fire(std::size_t entity);
  void fire_targets_later(std::size_t entity);
  void fire_targets(std::size_t entity);
  void remove(std::size_t entity);

  quakemap::Level level_;
  std::vector<quakemap::PosedCollider> world_;
  std::vector<Part> parts_;
  std::multimap<double, std::size_t> delayed_; ///< Entities whose targets are yet to fire, by time.
  double time_ = 0;
};

} // namespace walk
