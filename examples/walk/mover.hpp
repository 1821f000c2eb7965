#pragma once

#include <quakemap/collision/body.hpp>
#include <quakemap/level/level.hpp>

#include <optional>
#include <span>

namespace walk {

/// A door, lift or button, which goes from where it rests to the other end of its way and back.
class Mover {
public:
  /// Nothing for an entity of another class. `is_wired` says whether the player can fire it.
  static std::optional<Mover> of(const quakemap::Level& level, const quakemap::LevelEntity& entity,
                                 bool is_wired);

  /// Takes over how far the same one had come in an earlier save.
  void resume(const Mover& earlier);
  void fire();
  /// Notices the player, and moves. Returns whether it has just come to the far end.
  bool advance(std::span<quakemap::PosedCollider> world, quakemap::Body& player, double seconds);

  [[nodiscard]] quakemap::Pose pose() const { return pose_at(state_.covered); }

private:
  /// What sets it off, besides being fired.
  enum class Sense { none, approach, touch, boarding };

  struct State {
    double covered = 0; ///< Of the way, in units or degrees.
    bool outbound = false;
    double pause = 0; ///< Seconds left at the far end.
  };

  Mover(const quakemap::Level& level, const quakemap::LevelEntity& entity);

  [[nodiscard]] quakemap::Pose pose_at(double covered) const;
  [[nodiscard]] bool senses(const quakemap::Body& player) const;

  std::size_t index_; ///< Of its model.
  const quakemap::Model* model_;
  quakemap::Pose rest_;
  quakemap::Vec3 way_; ///< A unit vector, along which it slides or about which it swings.
  bool swings_ = false;
  double travel_ = 0;
  double speed_ = 0;
  double wait_ = 0; ///< Below zero, it stays at the far end.
  bool toggles_ = false;
  bool parked_ = false; ///< A lift that waits at the top until it is fired.
  Sense sense_ = Sense::none;
  State state_;
};

} // namespace walk
