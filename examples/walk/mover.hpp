#pragma once

#include <quakemap/collision/body.hpp>
#include <quakemap/level/level.hpp>

#include <optional>
#include <span>

namespace walk {

/// A door, lift or button, which travels from its rest position to a far end and back.
class Mover {
public:
  /// Returns nullopt for an entity of another class. `is_wired` says whether the player can fire
  /// it.
  static std::optional<Mover> of(const quakemap::Level& level, const quakemap::LevelEntity& entity,
                                 bool is_wired);

  /// Copies the progress of the same mover from an earlier save of the map.
  void resume(const Mover& earlier);
  void fire();
  /// Reacts to the player, and moves. Returns whether the mover has just reached the far end.
  bool advance(std::span<quakemap::PosedCollider> world, quakemap::Body& player, double seconds);

  [[nodiscard]] quakemap::Pose pose() const { return pose_at(state_.covered); }

private:
  /// What sets it off, besides being fired.
  enum class Sense { none, approach, touch, boarding };

  struct State {
    double covered = 0; ///< The distance travelled, in units or degrees.
    bool outbound = false;
    double pause = 0; ///< Seconds left at the far end.
  };

  Mover(const quakemap::Level& level, const quakemap::LevelEntity& entity);

  [[nodiscard]] quakemap::Pose pose_at(double covered) const;
  [[nodiscard]] bool senses(const quakemap::Body& player) const;

  std::size_t index_; ///< The index of the mover's model.
  const quakemap::Model* model_;
  quakemap::Pose rest_;
  quakemap::Vec3 way_; ///< A unit vector, along which it slides or about which it swings.
  bool swings_ = false;
  double travel_ = 0;
  double speed_ = 0;
  double wait_ = 0; ///< Seconds to wait at the far end. If negative, the mover stays there.
  bool toggles_ = false;
  bool parked_ = false; ///< A lift that waits at the top until it is fired.
  Sense sense_ = Sense::none;
  State state_;
};

} // namespace walk
