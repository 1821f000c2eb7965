#pragma once

// The rules of play, in the map's own units and axes.

#include "machinery.hpp"

#include <quakemap/collision/body.hpp>
#include <quakemap/compiled.hpp>
#include <quakemap/level/level.hpp>

#include <span>

namespace walk {

/// Quake's player box. By default, slides climb Quake's 18-unit steps.
inline constexpr quakemap::Bounds player_box{{-16, -16, -24}, {16, 16, 32}};
inline constexpr quakemap::Capsule player_capsule{{0, 0, -8}, {0, 0, 16}, 16};

struct Controls {
  double forward = 0; ///< From -1 to 1, as is `left`.
  double left = 0;
  bool jump = false;
};

/// The player's state. `yaw` is anticlockwise from +X.
struct Player : quakemap::Body {
  /// The velocity from falling, jumping and pushes. Running is added to it.
  quakemap::Vec3 velocity{};
  double pitch = 0; ///< In degrees, upwards.
  bool on_ground = false;

  [[nodiscard]] quakemap::Vec3 eye() const { return position + quakemap::Vec3{0, 0, 22}; }
};

class Game {
public:
  Game(quakemap::Level level, const quakemap::Shape& shape);

  /// Switches to a newer save of the map. The player, doors and lifts keep their state.
  void reload(quakemap::Level level, const quakemap::Changes& models);
  void respawn();
  void look(double degrees_left, double degrees_up);
  void advance(const Controls& controls, double seconds);

  [[nodiscard]] const quakemap::Level& level() const { return machinery_.level(); }
  [[nodiscard]] const Player& player() const { return player_; }
  /// Whether the player is so deep in a solid that nothing moves.
  [[nodiscard]] bool stuck() const;
  /// Returns the current pose of each of the level's models. A removed model has no collider.
  [[nodiscard]] std::span<const quakemap::PosedCollider> world() const {
    return machinery_.world();
  }

private:
  void put_at(const quakemap::LevelEntity& place);
  void obey(const quakemap::LevelEntity& trigger);
  void move_player(const Controls& controls, double seconds);

  Machinery machinery_;
  Player player_;
};

} // namespace walk
