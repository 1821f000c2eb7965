#pragma once

// The rules of play, in the map's own units and axes.

#include <quakemap/compiled.hpp>
#include <quakemap/level/level.hpp>

#include <span>
#include <vector>

namespace walk {

struct Controls {
  double forward = 0; ///< From -1 to 1, as is `left`.
  double left = 0;
  bool jump = false;
};

struct Player {
  quakemap::Vec3 position{};
  quakemap::Vec3 velocity{};
  double yaw = 0;   ///< In degrees, anticlockwise from +X.
  double pitch = 0; ///< In degrees, upwards.
  bool on_ground = false;

  [[nodiscard]] quakemap::Vec3 eye() const { return position + quakemap::Vec3{0, 0, 22}; }
};

class Game {
public:
  explicit Game(quakemap::Level level);

  /// Goes on in a later save of the map. The player and the doors stay as they are.
  void reload(quakemap::Level level, const quakemap::Changes& models);
  void respawn();
  void look(double degrees_left, double degrees_up);
  void advance(const Controls& controls, double seconds);

  [[nodiscard]] const quakemap::Level& level() const { return level_; }
  [[nodiscard]] const Player& player() const { return player_; }
  /// Whether the player is so deep in a solid that nothing moves.
  [[nodiscard]] bool stuck() const;
  /// Where each of the level's models is now.
  [[nodiscard]] std::span<const quakemap::PosedCollider> world() const { return world_; }

private:
  void move_doors(double seconds);
  void move_player(const Controls& controls, double seconds);

  quakemap::Level level_;
  std::vector<quakemap::PosedCollider> world_;
  std::vector<double> opened_; ///< For each model that is a door, in units or degrees.
  Player player_;
};

} // namespace walk
