#pragma once

#include <quakemap/core/vector.hpp>

#include <cstddef>
#include <vector>

namespace quakemap {

struct ControlPoint {
  Vec3 position{};
  Vec2 uv{}; ///< In texture repeats.

  friend constexpr bool operator==(const ControlPoint&, const ControlPoint&) = default;
};

/// The control points of a patch: quadratic Bezier pieces of 3x3 points that share their borders.
/// Its front is the side from which (i, j), (i+1, j), (i+1, j+1) run anticlockwise.
struct ControlGrid {
  std::size_t width = 0;  ///< Odd, and at least 3.
  std::size_t height = 0; ///< Odd, and at least 3.
  /// In file order: point j of column i is at i * height + j.
  std::vector<ControlPoint> points{};

  friend bool operator==(const ControlGrid&, const ControlGrid&) = default;
};

} // namespace quakemap
