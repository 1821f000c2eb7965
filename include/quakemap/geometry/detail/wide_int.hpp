#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace quakemap::detail {

struct WideProduct {
  std::uint64_t low;
  std::uint64_t high;
};

/// a*b + c + d from 32-bit halves. The result always fits in 128 bits.
constexpr WideProduct multiply_add_portable(std::uint64_t a, std::uint64_t b, std::uint64_t c,
                                            std::uint64_t d) {
  constexpr std::uint64_t half = 0xFFFFFFFF;
  const std::uint64_t low = (a & half) * (b & half) + (c & half) + (d & half);
  const std::uint64_t left = (a >> 32U) * (b & half) + (low >> 32U) + (c >> 32U);
  const std::uint64_t right = (a & half) * (b >> 32U) + (left & half) + (d >> 32U);
  return {(right << 32U) | (low & half), (a >> 32U) * (b >> 32U) + (left >> 32U) + (right >> 32U)};
}

constexpr WideProduct multiply_add(std::uint64_t a, std::uint64_t b, std::uint64_t c,
                                   std::uint64_t d) {
// WebAssembly has the type, but multiplies it in a slow call.
#if defined(__SIZEOF_INT128__) && !defined(__wasm__)
  const __uint128_t sum = __uint128_t{a} * b + c + d;
  return {static_cast<std::uint64_t>(sum), static_cast<std::uint64_t>(sum >> 64U)};
#else
  return multiply_add_portable(a, b, c, d);
#endif
}

/// A two's complement integer of N 64-bit limbs, least significant first. A product is as wide as
/// both factors together; the caller sees to it that sums fit.
template <std::size_t N> struct WideInt {
  std::array<std::uint64_t, N> limbs{};

  [[nodiscard]] constexpr bool negative() const { return (limbs[N - 1] >> 63U) != 0; }

  [[nodiscard]] constexpr int sign() const {
    std::uint64_t any = 0;
    for (const std::uint64_t limb : limbs) any |= limb;
    return negative() ? -1 : int{any != 0};
  }

  /// Within a few units in the last place.
  [[nodiscard]] constexpr double to_double() const {
    WideInt size;
    size.subtract_shifted(*this, 0, ~std::uint64_t{0});
    if (!negative()) size = *this;
    double result = 0;
    for (std::size_t i = N; i-- > 0;) result = result * 0x1p64 + static_cast<double>(size.limbs[i]);
    return negative() ? -result : result;
  }

  friend constexpr WideInt operator+(WideInt a, const WideInt& b) {
    std::uint64_t carry = 0;
    for (std::size_t i = 0; i < N; ++i) {
      const WideProduct sum = multiply_add(a.limbs[i], 1, b.limbs[i], carry);
      a.limbs[i] = sum.low;
      carry = sum.high;
    }
    return a;
  }

  /// Subtracts `other & mask`, moved up by `shift` limbs so that it reaches the top limb.
  template <std::size_t M>
  constexpr void subtract_shifted(const WideInt<M>& other, std::size_t shift, std::uint64_t mask) {
    std::uint64_t carry = 1;
    for (std::size_t i = 0; i < M; ++i) {
      const WideProduct sum = multiply_add(limbs[i + shift], 1, ~(other.limbs[i] & mask), carry);
      limbs[i + shift] = sum.low;
      carry = sum.high;
    }
  }
};

template <std::size_t N> constexpr WideInt<N> operator-(WideInt<N> a, const WideInt<N>& b) {
  a.subtract_shifted(b, 0, ~std::uint64_t{0});
  return a;
}

template <std::size_t N, std::size_t M>
constexpr WideInt<N + M> operator*(const WideInt<N>& a, const WideInt<M>& b) {
  WideInt<N + M> product;
  for (std::size_t i = 0; i < N; ++i) {
    std::uint64_t carry = 0;
    for (std::size_t j = 0; j < M; ++j) {
      const WideProduct sum = multiply_add(a.limbs[i], b.limbs[j], product.limbs[i + j], carry);
      product.limbs[i + j] = sum.low;
      carry = sum.high;
    }
    product.limbs[i + M] = carry;
  }
  // Read as unsigned, a negative factor is too large by 2^(its width).
  product.subtract_shifted(b, N, 0 - std::uint64_t{a.negative()});
  product.subtract_shifted(a, M, 0 - std::uint64_t{b.negative()});
  return product;
}

#if defined(__SIZEOF_INT128__) && !defined(__wasm__)

// The narrowest cases are the hottest, and compilers have built-in types for them.

constexpr WideInt<2> from_native(__uint128_t value) {
  return {{static_cast<std::uint64_t>(value), static_cast<std::uint64_t>(value >> 64U)}};
}

constexpr __uint128_t to_native(const WideInt<2>& value) {
  return __uint128_t{value.limbs[1]} << 64U | value.limbs[0];
}

constexpr WideInt<2> operator*(const WideInt<1>& a, const WideInt<1>& b) {
  return from_native(static_cast<__uint128_t>(__int128_t{static_cast<std::int64_t>(a.limbs[0])} *
                                              static_cast<std::int64_t>(b.limbs[0])));
}

constexpr WideInt<2> operator-(const WideInt<2>& a, const WideInt<2>& b) {
  return from_native(to_native(a) - to_native(b));
}

#endif

} // namespace quakemap::detail
