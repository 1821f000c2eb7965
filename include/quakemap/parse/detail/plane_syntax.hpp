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

/// Reads three points if they are spaced exactly as editors write them, and otherwise returns
/// false with the cursor where it was.
inline bool scan_plain_points(Cursor& cursor, PlaneSyntax& plane) {
  const char* at = cursor.at;
  if (std::endian::native != std::endian::little || cursor.end - at < 2 * number_room ||
      std::memcmp(at, "( ", 2) != 0) {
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
  plane.is_equation = false;
  return true;
}

inline Wanted scan_any_plane(Cursor& cursor, PlaneSyntax& plane) {
  const std::span<double> numbers = plane.numbers;
  if (!cursor.take('(')) return "'(' to start a plane line";
  if (const Wanted wanted = scan_numbers(cursor, numbers.first(3))) return wanted;
  plane.is_equation = cursor.take_number(numbers[3]);
  if (!cursor.take(')')) return "')'";
  if (plane.is_equation) {
    // Only a texture matrix follows an equation. Anything else means a point with a number too
    // many.
    const Cursor next = cursor.ahead(0);
    const bool matrix = next.peek() == '(' && next.ahead(1).peek() == '(';
    if (!matrix) cursor = next;
    return matrix ? nullptr : "a texture matrix after a plane of four numbers";
  }
  if (const Wanted wanted = scan_group(cursor, numbers.subspan(3, 3))) return wanted;
  return scan_group(cursor, numbers.subspan(6, 3));
}

inline Wanted scan_plane(Cursor& cursor, PlaneSyntax& plane) {
  return scan_plain_points(cursor, plane) ? nullptr : scan_any_plane(cursor, plane);
}

} // namespace quakemap::detail
