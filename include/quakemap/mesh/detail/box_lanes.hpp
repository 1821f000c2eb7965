#pragma once

// Four points or boxes tested against a box at once. Rounding to floats keeps the order of numbers,
// so boxes that meet still do afterwards. A few that only nearly meet are found too.

#include <quakemap/core/bounds.hpp>
#include <quakemap/core/detail/inline.hpp>

#include <array>
#include <bit>
#include <cstdint>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#endif

namespace quakemap::detail {

inline constexpr std::uint32_t lane_count = 4;

/// A lane that has not been set is in no box.
struct PointLanes {
  using Lanes = std::array<float, lane_count>;

  Lanes x{1e30F, 1e30F, 1e30F, 1e30F};
  Lanes y{};
  Lanes z{};

  QUAKEMAP_ALWAYS_INLINE void set(std::size_t lane, const Vec3& point) {
    x[lane] = static_cast<float>(point.x);
    y[lane] = static_cast<float>(point.y);
    z[lane] = static_cast<float>(point.z);
  }

  QUAKEMAP_ALWAYS_INLINE static PointLanes all(const Vec3& point) {
    const auto spread = [](double value) {
      const auto single = static_cast<float>(value);
      return Lanes{single, single, single, single};
    };
    return {spread(point.x), spread(point.y), spread(point.z)};
  }
};

struct BoxLanes {
  PointLanes min;
  PointLanes max;

  QUAKEMAP_ALWAYS_INLINE static BoxLanes all(const Bounds& box) {
    return {PointLanes::all(box.min), PointLanes::all(box.max)};
  }
};

/// A bit for each lane in which the box from `min` to `max` meets `box`.
QUAKEMAP_ALWAYS_INLINE std::uint32_t meeting(const PointLanes& min, const PointLanes& max,
                                             const BoxLanes& box) {
#if defined(__SSE2__) || defined(_M_X64)
  // NOLINTBEGIN(portability-simd-intrinsics): the other branch is the portable one.
  const auto at_most = [](const PointLanes& a, const PointLanes& b) {
    const __m128 x = _mm_cmple_ps(_mm_loadu_ps(a.x.data()), _mm_loadu_ps(b.x.data()));
    const __m128 y = _mm_cmple_ps(_mm_loadu_ps(a.y.data()), _mm_loadu_ps(b.y.data()));
    const __m128 z = _mm_cmple_ps(_mm_loadu_ps(a.z.data()), _mm_loadu_ps(b.z.data()));
    return _mm_and_ps(_mm_and_ps(x, y), z);
  };
  return static_cast<std::uint32_t>(
      _mm_movemask_ps(_mm_and_ps(at_most(min, box.max), at_most(box.min, max))));
  // NOLINTEND(portability-simd-intrinsics)
#else
  std::uint32_t found = 0;
  for (std::uint32_t i = 0; i < lane_count; ++i) {
    const auto at_most = [i](const PointLanes& a, const PointLanes& b) {
      return std::uint32_t{a.x[i] <= b.x[i]} & std::uint32_t{a.y[i] <= b.y[i]} &
             std::uint32_t{a.z[i] <= b.z[i]};
    };
    found |= (at_most(min, box.max) & at_most(box.min, max)) << i;
  }
  return found;
#endif
}

/// A bit for each point in the box, of at most 32 points.
QUAKEMAP_ALWAYS_INLINE std::uint32_t points_in(const BoxLanes& box, const PointLanes* first,
                                               const PointLanes* last) {
  std::uint32_t found = 0;
  while (last != first) {
    --last;
    found = found << lane_count | meeting(*last, *last, box);
  }
  return found;
}

/// Clears the lowest bit that is set, and returns its index.
QUAKEMAP_ALWAYS_INLINE std::uint32_t take_lowest(std::uint32_t& bits) {
  const auto index = static_cast<std::uint32_t>(std::countr_zero(bits));
  bits &= bits - 1;
  return index;
}

} // namespace quakemap::detail
