#pragma once

// Sixteen bytes at a time. SSE2 and NEON are always present on their processors, so the choice is
// made at compile time.

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#elif defined(__aarch64__) && defined(__ARM_NEON) && !defined(__AARCH64EB__)
#include <arm_neon.h>
#endif

namespace quakemap::detail {

inline constexpr std::ptrdiff_t bytes_at_once = 16;

/// equal() and at_most() give 255 for each byte that matches, and bits() packs those, the first in
/// bit 0.
struct PortableBytes {
  std::array<std::uint8_t, bytes_at_once> bytes;

  static PortableBytes load(const char* text) {
    PortableBytes result{};
    std::memcpy(result.bytes.data(), text, bytes_at_once);
    return result;
  }

  [[nodiscard]] PortableBytes equal(char c) const {
    PortableBytes result = *this;
    for (std::uint8_t& byte : result.bytes) byte = byte == static_cast<std::uint8_t>(c) ? 255 : 0;
    return result;
  }

  [[nodiscard]] PortableBytes at_most(char c) const {
    PortableBytes result = *this;
    for (std::uint8_t& byte : result.bytes) byte = byte <= static_cast<std::uint8_t>(c) ? 255 : 0;
    return result;
  }

  PortableBytes operator|(PortableBytes other) const {
    for (std::size_t i = 0; i < bytes.size(); ++i) other.bytes[i] |= bytes[i];
    return other;
  }

  [[nodiscard]] unsigned bits() const {
    unsigned result = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) result |= (bytes[i] & 1U) << i;
    return result;
  }
};

#if defined(__SSE2__) || defined(_M_X64)

struct Bytes {
  __m128i bytes;

  static Bytes load(const char* text) {
    Bytes result{};
    std::memcpy(&result.bytes, text, bytes_at_once);
    return result;
  }

  [[nodiscard]] Bytes equal(char c) const { return {_mm_cmpeq_epi8(bytes, _mm_set1_epi8(c))}; }

  [[nodiscard]] Bytes at_most(char c) const {
    return {_mm_cmpeq_epi8(bytes, _mm_min_epu8(bytes, _mm_set1_epi8(c)))};
  }

  Bytes operator|(Bytes other) const { return {_mm_or_si128(bytes, other.bytes)}; }
  [[nodiscard]] unsigned bits() const { return static_cast<unsigned>(_mm_movemask_epi8(bytes)); }
};

#elif defined(__aarch64__) && defined(__ARM_NEON) && !defined(__AARCH64EB__)

struct Bytes {
  uint8x16_t bytes;

  static Bytes load(const char* text) {
    return {vld1q_u8(reinterpret_cast<const std::uint8_t*>(text))};
  }

  [[nodiscard]] Bytes equal(char c) const {
    return {vceqq_u8(bytes, vdupq_n_u8(static_cast<std::uint8_t>(c)))};
  }

  [[nodiscard]] Bytes at_most(char c) const {
    return {vcleq_u8(bytes, vdupq_n_u8(static_cast<std::uint8_t>(c)))};
  }

  Bytes operator|(Bytes other) const { return {vorrq_u8(bytes, other.bytes)}; }

  [[nodiscard]] unsigned bits() const {
    const uint8x16_t weighted =
        vandq_u8(bytes, vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201)));
    return unsigned{vaddv_u8(vget_low_u8(weighted))} | unsigned{vaddv_u8(vget_high_u8(weighted))}
                                                           << 8U;
  }
};

#else

using Bytes = PortableBytes;

#endif

} // namespace quakemap::detail
