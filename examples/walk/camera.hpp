#pragma once

#include "game.hpp"

#include <quakemap/cells/view.hpp>

#include <cstddef>
#include <string>

namespace walk {

/// The viewpoint, and the culling for it. When frozen, it keeps the player's last visible set and
/// flies freely, so that the culling can be inspected from outside.
class Camera {
public:
  /// The tangent of half the vertical field of view.
  static constexpr double slope = 0.75;

  explicit Camera(const quakemap::Level& level);

  void reload(const quakemap::Level& level);
  void toggle_freeze() { frozen_ = !frozen_; }
  /// Moves the frozen camera along the player's view direction, through any wall.
  void fly(const Player& player, const Controls& controls, double seconds);
  /// Finds what to draw in this frame.
  void look(const Game& game, double aspect);

  [[nodiscard]] bool frozen() const { return frozen_; }
  [[nodiscard]] quakemap::Vec3 eye() const { return eye_; }
  [[nodiscard]] const quakemap::View& view() const { return view_; }
  /// For the window's title.
  [[nodiscard]] std::string summary(std::size_t drawn) const;

private:
  quakemap::View view_;
  quakemap::Frustum frustum_;
  quakemap::ViewStatus sight_ = quakemap::ViewStatus::not_built;
  quakemap::Vec3 eye_;
  std::size_t triangles_ = 0; ///< In the whole level.
  bool frozen_ = false;
};

} // namespace walk
