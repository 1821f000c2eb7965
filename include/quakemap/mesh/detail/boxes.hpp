#pragma once

// Tests between boxes. They take maxima, which cost less than branches that cannot be predicted.

#include <quakemap/core/bounds.hpp>

namespace quakemap::detail {

/// The widest gap between two boxes along an axis: 0 if they touch, and below 0 if they overlap.
inline double gap_between(const Bounds& a, const Bounds& b) {
  const Vec3 below = a.min - b.max;
  const Vec3 above = b.min - a.max;
  return greater(greater(greater(below.x, below.y), greater(below.z, above.x)),
                 greater(above.y, above.z));
}

inline bool boxes_meet(const Bounds& a, const Bounds& b) { return gap_between(a, b) <= 0; }
inline bool boxes_overlap(const Bounds& a, const Bounds& b) { return gap_between(a, b) < 0; }
inline bool box_holds(const Bounds& box, Vec3 point) { return boxes_meet(box, {point, point}); }

inline Bounds padded(const Bounds& box, double margin) {
  return {box.min - Vec3{margin, margin, margin}, box.max + Vec3{margin, margin, margin}};
}

inline Bounds intersection(const Bounds& a, const Bounds& b) {
  return {{greater(a.min.x, b.min.x), greater(a.min.y, b.min.y), greater(a.min.z, b.min.z)},
          {lesser(a.max.x, b.max.x), lesser(a.max.y, b.max.y), lesser(a.max.z, b.max.z)}};
}

} // namespace quakemap::detail
