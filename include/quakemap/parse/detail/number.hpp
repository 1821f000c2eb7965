#pragma once

// Decimal text to the nearest double, in any locale.

#include <quakemap/core/detail/float.hpp>
#include <quakemap/core/detail/text.hpp>

#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <system_error>
#include <version>

#if !defined(__cpp_lib_to_chars)
#if __has_include(<fast_float/fast_float.h>)
#include <fast_float/fast_float.h>
#else
#error "quakemap needs std::from_chars for double, or fast_float on the include path"
#endif
#endif

namespace quakemap::detail {

/// Whether a number outside the range of a double is too small rather than too large.
inline bool underflows(std::string_view number) {
  const std::size_t e = number.find_first_of("eE");
  const std::string_view digits = number.substr(0, e);
  const std::size_t point = digits.find('.');
  double magnitude = static_cast<double>(point == std::string_view::npos ? digits.size() : point) -
                     static_cast<double>(digits.find_first_of("123456789"));
  if (e != std::string_view::npos) {
    double exponent = 0;
    for (const char c : number.substr(e)) {
      if (is_digit(c) && exponent < 1e12) exponent = exponent * 10 + (c - '0');
    }
    magnitude += number[e + 1] == '-' ? -exponent : exponent;
  }
  return magnitude < 0;
}

/// The slow path of read_number(), which handles every spelling through the standard library.
inline const char* read_any_number(const char* first, const char* last, double& value) {
  const bool has_sign = first != last && (*first == '+' || *first == '-');
  const char* digits = first + int{has_sign};
  if (digits == last || !(is_digit(*digits) || *digits == '.')) return nullptr;
  if (*first == '+') ++first;
#if defined(__cpp_lib_to_chars)
  const auto [end, error] = std::from_chars(first, last, value);
#else
  const auto [end, error] = fast_float::from_chars(first, last, value);
#endif
  if (error == std::errc::result_out_of_range && underflows(text_between(first, end))) {
    value = 0;
    return end;
  }
  return error == std::errc{} && is_finite(value) ? end : nullptr;
}

inline std::uint64_t load_eight(const char* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

struct Digits {
  std::uint64_t value;
  unsigned count;
};

/// The digits at `text`, at most eight, read all at once. Eight bytes must be readable.
inline Digits read_digits(const char* text) {
  constexpr std::uint64_t each = 0x0101010101010101;
  const std::uint64_t word = load_eight(text) ^ (each * '0');
  // A digit is now below 10, so adding 118 leaves its top bit clear.
  const std::uint64_t others = ((word + each * 118) | word) & (each * 128);
  const unsigned count = static_cast<unsigned>(std::countr_zero(others)) / 8;
  // Two shifts, since one of 64 is undefined. Then neighbours merge: 2, 4 and 8 digits.
  std::uint64_t value = word << (32 - 4 * count) << (32 - 4 * count);
  value = ((value * (10 * 0x100 + 1)) >> 8U) & 0x00FF00FF00FF00FF;
  value = ((value * (100 * 0x10000 + 1)) >> 16U) & 0x0000FFFF0000FFFF;
  return {(value * (10000 * 0x100000000ULL + 1)) >> 32U, count};
}

inline double with_sign(double magnitude, bool negative) {
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(magnitude) |
                               (std::uint64_t{negative} << 63U));
}

/// The bytes that read_roomy_number() may look at.
inline constexpr std::ptrdiff_t number_room = 32;

/// Continues from the end of a number's integer part, at `rest`. If doubles hold both the digits
/// and the power of ten exactly, their quotient is correctly rounded (Clinger, 1990).
inline const char* read_fraction(const char* first, const char* rest, const char* last,
                                 Digits digits, double& value) {
  static constexpr std::array<double, 23> tens{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                               1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                               1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  static constexpr std::array<std::uint32_t, 9> shifts{1,      10,      100,      1000,     10000,
                                                       100000, 1000000, 10000000, 100000000};
  unsigned decimals = 0;
  if (*rest == '.') {
    ++rest;
    Digits more{};
    do {
      more = read_digits(rest);
      digits.value = digits.value * shifts[more.count] + more.value;
      decimals += more.count;
      rest += more.count;
    } while (more.count == 8 && decimals < 16);
  }
  const unsigned count = digits.count + decimals;
  const bool exact = count != 0 && count <= 19 && digits.value <= (1ULL << 53U) && !is_digit(*rest);
  if (rest[0] == 'e' && rest[1] == '-' && is_digit(rest[2]) && is_digit(rest[3]) &&
      !is_digit(rest[4])) {
    decimals += static_cast<unsigned>((rest[2] - '0') * 10 + (rest[3] - '0'));
    rest += 4;
  } else if (rest[0] == 'e' || rest[0] == 'E') {
    return read_any_number(first, last, value);
  }
  if (!exact || decimals >= tens.size()) return read_any_number(first, last, value);
  const auto whole = static_cast<double>(static_cast<std::int64_t>(digits.value));
  value = with_sign(divide(whole, tens[decimals]), *first == '-');
  return rest;
}

/// read_number() where at least `number_room` bytes remain.
inline const char* read_roomy_number(const char* first, const char* last, double& value) {
  const bool negative = *first == '-';
  const Digits digits = read_digits(first + int{negative});
  const char* rest = first + int{negative} + digits.count;
  if (!is_blank(*rest) || digits.count == 0) return read_fraction(first, rest, last, digits, value);
  value = with_sign(static_cast<double>(static_cast<std::int64_t>(digits.value)), negative);
  return rest;
}

/// Reads the number at `first` and returns its end, or null if no finite number starts there.
inline const char* read_number(const char* first, const char* last, double& value) {
  if (std::endian::native == std::endian::little && last - first >= number_room) {
    return read_roomy_number(first, last, value);
  }
  return read_any_number(first, last, value);
}

} // namespace quakemap::detail
