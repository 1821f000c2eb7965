#pragma once

// The first half of a plane line: three points, or Doom 3's equation.

#include <quakemap/parse/detail/cursor.hpp>
#include <quakemap/parse/detail/unexpected.hpp>

#include <array>
#include <bit>
#include <cstring>
#include <span>

namespace quakemap::detail {

struct PlaneSyntax {
  std::array<double, 9> numbers{};
  bool is_equation = false; ///< Then the first four numbers are a, b, c and e.
};

inline Wanted scan_numbers(Cursor& cursor, std::span<double> numbers) {
  for (double& number : numbers) {
    if (!cursor.take_number(number)) return a_number;
  }
  return nullptr;
}

/// `( n n ... )`
inline Wanted scan_group(Cursor& cursor, std::span<double> numbers) {
  if (!cursor.take('(')) return "'('";
  if (const Wanted wanted = scan_numbers(cursor, numbers)) return wanted;
  return cursor.take(')') ? nullptr : "')'";
}

/// A bit for each digit among the 64 bytes at `text`.
template <class B = Bytes> std::uint64_t digit_bits(const char* text) {
  std::uint64_t bits = 0;
  for (unsigned i = 0; i < 64; i += bytes_at_once) {
    const B bytes = B::load(text + i);
    bits |= std::uint64_t{bytes.at_most('9').bits() ^ bytes.at_most('0' - 1).bits()} << i;
  }
  return bits;
}

/// The fast path of scan_plain_points() for integers of up to four digits, as most points are. One
/// bit mask locates the ends of all nine numbers, so that they can be converted independently.
inline bool scan_small_points(Cursor& cursor, PlaneSyntax& plane) {
  static constexpr std::array<std::string_view, 9> separators{" ",     " ", " ) ( ", " ", " ",
                                                              " ) ( ", " ", " ",     " )"};
  const char* text = cursor.at;
  if (cursor.end - text < 80 || std::memcmp(text, "( ", 2) != 0) return false;
  const std::uint64_t digits = digit_bits(text);
  std::uint64_t ends = digits << 1U & ~digits;
  unsigned at = 2;
#if defined(__GNUC__)
#pragma GCC unroll 9
#endif
  for (std::size_t i = 0; i < 9; ++i) {
    const bool negative = text[at] == '-';
    const unsigned first = at + unsigned{negative};
    const auto last = static_cast<unsigned>(std::countr_zero(ends));
    const unsigned count = last - first;
    if (last == 64 || count - 1 > 3 || ((digits >> first) & 1U) == 0 ||
        std::memcmp(text + last, separators[i].data(), separators[i].size()) != 0) {
      return false;
    }
    // As in read_digits(), at half the width.
    auto value = static_cast<std::uint32_t>(load_eight(text + first) & 0x0F0F0F0F)
                 << (32 - 8 * count);
    value = ((value * (10 * 0x100 + 1)) >> 8U) & 0x00FF00FF;
    plane.numbers[i] =
        with_sign(static_cast<double>((value * (100 * 0x10000 + 1)) >> 16U), negative);
    ends &= ends - 1;
    at = last + static_cast<unsigned>(separators[i].size());
  }
  cursor.at += at;
  return true;
}

/// Reads three points if they are spaced exactly as editors write them, and otherwise returns
/// false with the cursor where it was.
inline bool scan_plain_points(Cursor& cursor, PlaneSyntax& plane) {
  const char* at = cursor.at;
  if (cursor.end - at < 2 * number_room || std::memcmp(at, "( ", 2) != 0) {
    return false;
  }
  const char* const roomy_until = cursor.end - 2 * number_room;
  at += 2;
  for (std::size_t point = 0; point < 3; ++point) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      at = read_roomy_number(at, cursor.end, plane.numbers[3 * point + axis]);
      if (at == nullptr || at > roomy_until || *at != ' ') return false;
      ++at;
    }
    if (point == 2) break;
    if (std::memcmp(at, ") ( ", 4) != 0) return false;
    at += 4;
  }
  if (*at != ')') return false;
  cursor.at = at + 1;
  return true;
}

inline Wanted scan_any_plane(Cursor& cursor, PlaneSyntax& plane) {
  const std::span<double> numbers = plane.numbers;
  if (!cursor.take('(')) return "'(' to start a plane line";
  if (const Wanted wanted = scan_numbers(cursor, numbers.first(3))) return wanted;
  plane.is_equation = cursor.take_number(numbers[3]);
  if (!cursor.take(')')) return "')'";
  if (plane.is_equation) {
    // Only a texture matrix follows an equation. Anything else means that this is a point with one
    // number too many.
    const Cursor next = cursor.ahead(0);
    const bool matrix = next.peek() == '(' && next.ahead(1).peek() == '(';
    if (!matrix) cursor = next;
    return matrix ? nullptr : "a texture matrix after a plane of four numbers";
  }
  if (const Wanted wanted = scan_group(cursor, numbers.subspan(3, 3))) return wanted;
  return scan_group(cursor, numbers.subspan(6, 3));
}

inline Wanted scan_plane(Cursor& cursor, PlaneSyntax& plane) {
  plane.is_equation = false;
  const bool plain = std::endian::native == std::endian::little &&
                     (scan_small_points(cursor, plane) || scan_plain_points(cursor, plane));
  return plain ? nullptr : scan_any_plane(cursor, plane);
}

} // namespace quakemap::detail
