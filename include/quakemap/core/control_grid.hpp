#pragma once

#include <quakemap/core/vector.hpp>

#include <cstddef>
#include <vector>

namespace quakemap {

/// One control point of a Bezier patch.
struct ControlPoint {
  Vec3 position{}; ///< In map units.
  Vec2 uv{};       ///< The texture coordinate, in texture repeats.

  friend constexpr bool operator==(const ControlPoint&, const ControlPoint&) = default;
};

/// The control points of a patch: quadratic Bezier pieces of 3x3 points that share their borders.
/// The patch's front is the side from which (i, j), (i+1, j), (i+1, j+1) run anticlockwise.
struct ControlGrid {
  std::size_t width = 0;  ///< The number of columns: odd, and at least 3.
  std::size_t height = 0; ///< The number of points in each column: odd, and at least 3.
  /// The points in file order. Point j of column i has the index `i * height + j`.
  std::vector<ControlPoint> points{};

  friend bool operator==(const ControlGrid&, const ControlGrid&) = default;
};

} // namespace quakemap
