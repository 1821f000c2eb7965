#pragma once

// Float vectors and four-lane SIMD. SSE2 and NEON are always present on their processors, so the
// choice is made at compile time.

#include <quakemap/core/vector.hpp>

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#elif defined(__aarch64__) && defined(__ARM_NEON)
#include <arm_neon.h>
#endif

namespace quakemap::detail {

/// Stands in for infinity, which -ffast-math does not have.
inline constexpr float endless = 1e30F;

/// A point, a direction or a colour.
struct Vec3f {
  float x = 0;
  float y = 0;
  float z = 0;

  constexpr float operator[](std::size_t axis) const { return std::array{x, y, z}[axis]; }
  friend constexpr bool operator==(const Vec3f&, const Vec3f&) = default;
};

constexpr float narrow(double value) { return static_cast<float>(value); }
constexpr Vec3f narrow(Vec3 a) { return {narrow(a.x), narrow(a.y), narrow(a.z)}; }
constexpr Vec3 widen(Vec3f a) { return {a.x, a.y, a.z}; }

constexpr float least(float a, float b) { return a < b ? a : b; }
constexpr float most(float a, float b) { return a > b ? a : b; }

constexpr Vec3f operator+(Vec3f a, Vec3f b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3f operator-(Vec3f a, Vec3f b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3f operator*(Vec3f a, Vec3f b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
constexpr Vec3f operator*(Vec3f a, float k) { return {a.x * k, a.y * k, a.z * k}; }
constexpr Vec3f& operator+=(Vec3f& a, Vec3f b) { return a = a + b; }
constexpr float inner(Vec3f a, Vec3f b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3f outer(Vec3f a, Vec3f b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
constexpr Vec3f least(Vec3f a, Vec3f b) {
  return {least(a.x, b.x), least(a.y, b.y), least(a.z, b.z)};
}
constexpr Vec3f most(Vec3f a, Vec3f b) { return {most(a.x, b.x), most(a.y, b.y), most(a.z, b.z)}; }
constexpr float strongest(Vec3f a) { return most(a.x, most(a.y, a.z)); }
inline Vec3f magnitude(Vec3f a) { return {std::fabs(a.x), std::fabs(a.y), std::fabs(a.z)}; }
inline float norm(Vec3f a) { return std::sqrt(inner(a, a)); }
/// Zero stays zero.
inline Vec3f unit(Vec3f a) { return a * (1 / most(norm(a), 1e-18F)); }

// Each form of Float4 has the same operations. A comparison gives a bit for each lane, the first in
// bit 0, and keep() sets the lanes to 0 whose bits are clear.

#if defined(__SSE2__) || defined(_M_X64) || (defined(__aarch64__) && defined(__ARM_NEON))
/// For each set of four bits, a lane of ones where the bit is set.
alignas(16) inline constexpr auto lane_masks = [] {
  std::array<std::array<std::uint32_t, 4>, 16> masks{};
  for (std::uint32_t i = 0; i < 64; ++i) masks[i / 4][i % 4] = 0U - ((i / 4 >> i % 4) & 1U);
  return masks;
}();
#endif

// NOLINTBEGIN(portability-simd-intrinsics): the portable form is below.
#if defined(__SSE2__) || defined(_M_X64)

struct Float4 {
  __m128 lanes;

  Float4() = default;
  Float4(__m128 all) : lanes(all) {}
  Float4(float each) : lanes(_mm_set1_ps(each)) {}
  static Float4 load(const float* from) { return _mm_loadu_ps(from); }
  void store(float* to) const { _mm_storeu_ps(to, lanes); }

  friend Float4 operator+(Float4 a, Float4 b) { return _mm_add_ps(a.lanes, b.lanes); }
  friend Float4 operator-(Float4 a, Float4 b) { return _mm_sub_ps(a.lanes, b.lanes); }
  friend Float4 operator*(Float4 a, Float4 b) { return _mm_mul_ps(a.lanes, b.lanes); }
  friend Float4 operator/(Float4 a, Float4 b) { return _mm_div_ps(a.lanes, b.lanes); }
  friend Float4 least(Float4 a, Float4 b) { return _mm_min_ps(a.lanes, b.lanes); }
  friend Float4 most(Float4 a, Float4 b) { return _mm_max_ps(a.lanes, b.lanes); }
  friend Float4 root(Float4 a) { return _mm_sqrt_ps(a.lanes); }
  friend Float4 rotated(Float4 a) { return _mm_shuffle_ps(a.lanes, a.lanes, 0x39); }
  friend unsigned at_most(Float4 a, Float4 b) {
    return static_cast<unsigned>(_mm_movemask_ps(_mm_cmple_ps(a.lanes, b.lanes)));
  }
  friend Float4 keep(Float4 a, unsigned bits) {
    return _mm_and_ps(a.lanes, std::bit_cast<__m128>(lane_masks[bits]));
  }
};

#elif defined(__aarch64__) && defined(__ARM_NEON)

struct Float4 {
  float32x4_t lanes;

  Float4() = default;
  Float4(float32x4_t all) : lanes(all) {}
  Float4(float each) : lanes(vdupq_n_f32(each)) {}
  static Float4 load(const float* from) { return vld1q_f32(from); }
  void store(float* to) const { vst1q_f32(to, lanes); }

  friend Float4 operator+(Float4 a, Float4 b) { return vaddq_f32(a.lanes, b.lanes); }
  friend Float4 operator-(Float4 a, Float4 b) { return vsubq_f32(a.lanes, b.lanes); }
  friend Float4 operator*(Float4 a, Float4 b) { return vmulq_f32(a.lanes, b.lanes); }
  friend Float4 operator/(Float4 a, Float4 b) { return vdivq_f32(a.lanes, b.lanes); }
  friend Float4 least(Float4 a, Float4 b) { return vminq_f32(a.lanes, b.lanes); }
  friend Float4 most(Float4 a, Float4 b) { return vmaxq_f32(a.lanes, b.lanes); }
  friend Float4 root(Float4 a) { return vsqrtq_f32(a.lanes); }
  friend Float4 rotated(Float4 a) { return vextq_f32(a.lanes, a.lanes, 1); }
  friend unsigned at_most(Float4 a, Float4 b) {
    constexpr std::array<std::uint32_t, 4> bits{1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vcleq_f32(a.lanes, b.lanes), vld1q_u32(bits.data())));
  }
  friend Float4 keep(Float4 a, unsigned bits) {
    const uint32x4_t mask = vld1q_u32(lane_masks[bits].data());
    return vreinterpretq_f32_u32(vandq_u32(vreinterpretq_u32_f32(a.lanes), mask));
  }
};

#else

struct Float4 {
  std::array<float, 4> lanes;

  Float4() = default;
  Float4(float each) : lanes{each, each, each, each} {}
  template <class Lane> static Float4 of(Lane lane) {
    Float4 result(0);
    for (std::size_t i = 0; i < 4; ++i) result.lanes[i] = lane(i);
    return result;
  }
  static Float4 load(const float* from) {
    return of([&](std::size_t i) { return from[i]; });
  }
  void store(float* to) const {
    for (std::size_t i = 0; i < 4; ++i) to[i] = lanes[i];
  }

  friend Float4 operator+(Float4 a, Float4 b) {
    return of([&](std::size_t i) { return a.lanes[i] + b.lanes[i]; });
  }
  friend Float4 operator-(Float4 a, Float4 b) {
    return of([&](std::size_t i) { return a.lanes[i] - b.lanes[i]; });
  }
  friend Float4 operator*(Float4 a, Float4 b) {
    return of([&](std::size_t i) { return a.lanes[i] * b.lanes[i]; });
  }
  friend Float4 operator/(Float4 a, Float4 b) {
    return of([&](std::size_t i) { return a.lanes[i] / b.lanes[i]; });
  }
  friend Float4 least(Float4 a, Float4 b) {
    return of([&](std::size_t i) { return detail::least(a.lanes[i], b.lanes[i]); });
  }
  friend Float4 most(Float4 a, Float4 b) {
    return of([&](std::size_t i) { return detail::most(a.lanes[i], b.lanes[i]); });
  }
  friend Float4 root(Float4 a) {
    return of([&](std::size_t i) { return std::sqrt(a.lanes[i]); });
  }
  friend Float4 rotated(Float4 a) {
    return of([&](std::size_t i) { return a.lanes[(i + 1) % 4]; });
  }
  friend unsigned at_most(Float4 a, Float4 b) {
    unsigned bits = 0;
    for (unsigned i = 0; i < 4; ++i) bits |= unsigned{a.lanes[i] <= b.lanes[i]} << i;
    return bits;
  }
  friend Float4 keep(Float4 a, unsigned bits) {
    return of([&](std::size_t i) { return (bits >> i & 1U) != 0 ? a.lanes[i] : 0.0F; });
  }
};

#endif
// NOLINTEND(portability-simd-intrinsics)

inline Float4 magnitude(Float4 a) { return most(a, 0.0F - a); }

inline std::array<float, 4> unpack(Float4 a) {
  std::array<float, 4> lanes{};
  a.store(lanes.data());
  return lanes;
}

/// Four points, directions or colours.
struct Vec3x4 {
  Float4 x;
  Float4 y;
  Float4 z;

  Vec3x4() = default;
  Vec3x4(Float4 xs, Float4 ys, Float4 zs) : x(xs), y(ys), z(zs) {}
  Vec3x4(Vec3f each) : x(each.x), y(each.y), z(each.z) {}

  friend Vec3x4 operator+(const Vec3x4& a, const Vec3x4& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend Vec3x4 operator-(const Vec3x4& a, const Vec3x4& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  friend Vec3x4 operator*(const Vec3x4& a, Float4 k) { return {a.x * k, a.y * k, a.z * k}; }
  friend Float4 inner(const Vec3x4& a, const Vec3x4& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
  }
  friend Vec3x4 outer(const Vec3x4& a, const Vec3x4& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
  friend Vec3x4 magnitude(const Vec3x4& a) {
    return {detail::magnitude(a.x), detail::magnitude(a.y), detail::magnitude(a.z)};
  }
};

} // namespace quakemap::detail
