#pragma once

// Valve400 displacement blocks. No real file with one is known, so this is untested on any.

#include <quakemap/core/vector.hpp>

#include <optional>
#include <vector>

namespace quakemap {

/// The fields of a Valve400 displacement. The library builds no geometry from them, because it is
/// not known which corner of the face comes first.
struct Displacement {
  int power = 0; ///< 2 to 4. Each side has 2^power + 1 points.
  Vec3 u_axis{}; ///< The block's first bracketed axis, as written.
  Vec3 v_axis{}; ///< The block's second bracketed axis, as written.
  /// The maximum distance, as written. Only maps below version 350 have it.
  std::optional<double> max_distance{};
  double min_tessellation = 0;     ///< The minimum tessellation, as written.
  double smoothing_angle = 0;      ///< The smoothing angle, as written.
  std::vector<Vec3> directions{};  ///< The direction in which each point is displaced, row by row.
  std::vector<double> distances{}; ///< How far each point is displaced, row by row.

  friend bool operator==(const Displacement&, const Displacement&) = default;
};

} // namespace quakemap
