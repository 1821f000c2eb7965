#pragma once

// Up to 64 points that lie close together, whose rays are traced as one.

#include <quakemap/lightmap/detail/lanes.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace quakemap::detail {

inline constexpr unsigned bundle_size = 64;

/// A bit for each point of a bundle.
using PointMask = std::uint64_t;

constexpr PointMask point_bit(unsigned point) { return PointMask{1} << point; }

/// The bits of the four points from `first` on.
constexpr unsigned four_bits(PointMask mask, unsigned first) {
  return static_cast<unsigned>(mask >> first) & 15U;
}

template <class Visit> void for_each_bit(PointMask mask, Visit visit) {
  for (; mask != 0; mask &= mask - 1) visit(static_cast<unsigned>(std::countr_zero(mask)));
}

/// A number for each point of a bundle.
struct alignas(16) PointValues : std::array<float, bundle_size> {
  [[nodiscard]] Float4 four(unsigned first) const { return Float4::load(data() + first); }
  void set_four(unsigned first, Float4 values) { values.store(data() + first); }
};

/// A vector for each point of a bundle.
struct PointVectors {
  PointValues x;
  PointValues y;
  PointValues z;

  Vec3f operator[](unsigned point) const { return {x[point], y[point], z[point]}; }
  void set(unsigned point, Vec3f value) {
    x[point] = value.x;
    y[point] = value.y;
    z[point] = value.z;
  }
  [[nodiscard]] Vec3x4 four(unsigned first) const {
    return {x.four(first), y.four(first), z.four(first)};
  }
  void set_four(unsigned first, const Vec3x4& values) {
    x.set_four(first, values.x);
    y.set_four(first, values.y);
    z.set_four(first, values.z);
  }
};

struct Bundle {
  unsigned count = 0;
  Vec3f center;
  Vec3f half; ///< Half the size of the points' bounding box.
  /// Relative to `center`. The last point repeats, to fill a group of four.
  PointVectors offsets{};

  /// `points` must hold from 1 to 64 points.
  void assign(std::span<const Vec3f> points) {
    count = static_cast<unsigned>(points.size());
    Vec3f low = points[0];
    Vec3f high = points[0];
    for (const Vec3f point : points) {
      low = least(low, point);
      high = most(high, point);
    }
    center = (low + high) * 0.5F;
    half = most(high - center, center - low);
    for (unsigned i = 0; i < count; ++i) offsets.set(i, points[i] - center);
    for (unsigned i = count; i % 4 != 0; ++i) offsets.set(i, offsets[count - 1]);
  }

  [[nodiscard]] PointMask all() const {
    return count == 0 ? 0 : ~PointMask{0} >> (bundle_size - count);
  }
  [[nodiscard]] Vec3f point(unsigned index) const { return center + offsets[index]; }

  /// The points whose offset along `normal` is at most `limit`.
  [[nodiscard]] PointMask below(Vec3f normal, float limit) const {
    const Vec3x4 normals(normal);
    PointMask mask = 0;
    for (unsigned i = 0; i < count; i += 4) {
      mask |= PointMask{at_most(inner(offsets.four(i), normals), limit)} << i;
    }
    return mask;
  }
};

} // namespace quakemap::detail
