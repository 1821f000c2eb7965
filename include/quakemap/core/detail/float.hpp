#pragma once

// Floating-point operations that stay right under a caller's -ffast-math.

#include <quakemap/core/vector.hpp>

#include <bit>
#include <cstdint>

namespace quakemap::detail {

/// Returns `value` rounded to a double, hidden from the optimiser, which therefore can neither
/// fuse nor reorder arithmetic across this call.
inline double rounded(double value) {
#if defined(__GNUC__) && defined(__SSE2__) && (defined(__x86_64__) || defined(__i386__))
  __asm__("" : "+x"(value));
  return value;
#elif defined(__GNUC__) && defined(__aarch64__)
  __asm__("" : "+w"(value));
  return value;
#elif defined(__GNUC__) && defined(__wasm__)
  __asm__("" : "+r"(value));
  return value;
#else
  const volatile double stored = value;
  return stored;
#endif
}

/// A correctly rounded quotient, never a product with the reciprocal.
inline double divide(double numerator, double denominator) {
  return rounded(rounded(numerator) / rounded(denominator));
}

/// a*b - c*d, each product rounded first, so that equal products give exactly zero.
inline double difference_of_products(double a, double b, double c, double d) {
  return rounded(rounded(a * b) - rounded(c * d));
}

/// The power of two at or just below |value|. It is 1024 for infinity and NaN.
inline int exponent_of(double value) {
  return static_cast<int>((std::bit_cast<std::uint64_t>(rounded(value)) >> 52U) & 0x7FFU) - 1023;
}

/// Two to the power `exponent`, which is within -1022 to 1023.
constexpr double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52U);
}

/// Reads the bits, because -ffast-math turns std::isfinite into `true`.
inline bool is_finite(double value) { return exponent_of(value) != 1024; }

/// Also false when the components are so large that their sum overflows.
inline bool is_finite(Vec3 vector) { return is_finite(component_sum(vector)); }

/// Whether the point is finite, and at most `reach` from the origin on each axis.
inline bool is_within(Vec3 point, double reach) {
  return is_finite(point) && largest_component(point) <= reach;
}

} // namespace quakemap::detail
