#pragma once

#include "game.hpp"

#include <quakemap/cells/view.hpp>

#include <cstddef>
#include <string>

namespace walk {

/// Where the picture is taken from, and what is drawn in it. Frozen, it keeps drawing what the
/// player last saw and flies free, so that one can step outside and look at that.
class Camera {
public:
  /// Of the top of the picture.
  static constexpr double slope = 0.75;

  explicit Camera(const quakemap::Level& level);

  void reload(const quakemap::Level& level);
  void toggle_freeze() { frozen_ = !frozen_; }
  /// Where the player looks, through any wall.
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
