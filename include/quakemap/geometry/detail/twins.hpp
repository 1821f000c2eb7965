#pragma once

#include <quakemap/core/detail/array.hpp>
#include <quakemap/geometry/detail/predicates.hpp>

#include <cmath>
#include <cstddef>
#include <optional>
#include <span>

namespace quakemap::detail {

/// Finds planes that repeat an earlier one. The same off-grid plane defined by different points
/// rounds to different doubles, so planes count as equal when only rounding separates them.
class TwinFinder {
public:
  struct Twin {
    std::size_t index;
    bool mirrored; ///< It faces the other way, so the two enclose nothing.
  };

  void clear() { keys_.clear(); }

  /// Looks for the last of `planes` among the others. Call it once for each plane as it is added.
  std::optional<Twin> find(std::span<const GridPlane> planes) {
    const GridPlane& plane = planes.back();
    if (plane.grain == 0) {
      keys_.push_back(-1);
      return std::nullopt;
    }
    // One number, the same for parallel planes, rules out nearly all pairs.
    const double scale = 1 / component_sum(plane.normal);
    const double key = std::fabs(dot(plane.normal, {0.13, 0.47, 0.91})) * scale;
    keys_.push_back(key);
    for (std::size_t i = 0; i + 1 < keys_.size(); ++i) {
      if (std::fabs(keys_[i] - key) > 4 * same_direction) continue;
      const GridPlane& other = planes[i];
      const bool mirrored = dot(plane.normal, other.normal) < 0;
      const double other_scale = (mirrored ? -1 : 1) / component_sum(other.normal);
      if (std::fabs(plane.distance * scale - other.distance * other_scale) <= same_distance &&
          largest_component(plane.normal * scale - other.normal * other_scale) <= same_direction) {
        keys_.back() = -1;
        return Twin{i, mirrored};
      }
    }
    return std::nullopt;
  }

private:
  // The rounding error in a normal and a distance, for 17-digit points that are one unit apart and
  // thousands of units from the origin.
  static constexpr double same_direction = 1e-12;
  static constexpr double same_distance = 1e-8;

  /// Each plane's key for that quick rejection, or -1 for a plane that is not compared.
  Array<double> keys_;
};

} // namespace quakemap::detail
