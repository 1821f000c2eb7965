#pragma once

// Tests between boxes. They take maxima, which cost less than branches that cannot be predicted.

#include <quakemap/core/bounds.hpp>
#include <quakemap/core/detail/inline.hpp>

namespace quakemap::detail {

/// The widest gap between two boxes along an axis: 0 if they touch, and below 0 if they overlap.
QUAKEMAP_ALWAYS_INLINE double gap_between(const Bounds& a, const Bounds& b) {
  const Vec3 below = a.min - b.max;
  const Vec3 above = b.min - a.max;
  return greater(greater(greater(below.x, below.y), greater(below.z, above.x)),
                 greater(above.y, above.z));
}

QUAKEMAP_ALWAYS_INLINE bool boxes_meet(const Bounds& a, const Bounds& b) {
  return gap_between(a, b) <= 0;
}
QUAKEMAP_ALWAYS_INLINE bool boxes_overlap(const Bounds& a, const Bounds& b) {
  return gap_between(a, b) < 0;
}

QUAKEMAP_ALWAYS_INLINE Bounds padded(const Bounds& box, double margin) {
  return {box.min - Vec3{margin, margin, margin}, box.max + Vec3{margin, margin, margin}};
}

QUAKEMAP_ALWAYS_INLINE Bounds intersection(const Bounds& a, const Bounds& b) {
  return {{greater(a.min.x, b.min.x), greater(a.min.y, b.min.y), greater(a.min.z, b.min.z)},
          {lesser(a.max.x, b.max.x), lesser(a.max.y, b.max.y), lesser(a.max.z, b.max.z)}};
}

} // namespace quakemap::detail
