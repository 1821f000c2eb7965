#pragma once

// Valve400 displacement blocks. No real file with one is known, so this is untested on any.

#include <quakemap/core/vector.hpp>

#include <optional>
#include <vector>

namespace quakemap {

/// The fields of a displacement. They are not turned into geometry, because which corner of the
/// face comes first is not known.
struct Displacement {
  int power = 0; ///< 2 to 4. Each side has 2^power + 1 points.
  Vec3 u_axis{};
  Vec3 v_axis{};
  std::optional<double> max_distance{}; ///< Only in maps below version 350.
  double min_tessellation = 0;
  double smoothing_angle = 0;
  std::vector<Vec3> directions{};  ///< One for each point, row by row.
  std::vector<double> distances{}; ///< Likewise.

  friend bool operator==(const Displacement&, const Displacement&) = default;
};

} // namespace quakemap
