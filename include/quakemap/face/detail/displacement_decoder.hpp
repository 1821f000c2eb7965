#pragma once

#include <quakemap/face/detail/decode.hpp>
#include <quakemap/face/displacement.hpp>

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace quakemap::detail {

/// Reads the power and the two axes into `head`, and at most `most` further numbers.
inline Wanted scan_displacement(Cursor& cursor, std::span<double, 7> head,
                                std::vector<double>& rest, std::size_t most) {
  if (!cursor.take('{')) return "'{'";
  if (!cursor.take_number(head[0])) return a_number;
  for (const std::span<double> axis : {head.subspan(1, 3), head.subspan(4, 3)}) {
    if (!cursor.take('[')) return "'['";
    if (const Wanted wanted = scan_numbers(cursor, axis)) return wanted;
    if (!cursor.take(']')) return "']'";
  }
  while (rest.size() < most && !cursor.take('}')) {
    if (!cursor.take_number(rest.emplace_back())) return a_number;
  }
  return nullptr;
}

inline std::optional<Displacement> decode_displacement(Reading& reading) {
  const Location start = reading.cursor.location();
  std::array<double, 7> head{};
  std::vector<double> rest;
  if (const Wanted wanted = scan_displacement(reading.cursor, head, rest, 4 * 17 * 17 + 4)) {
    reading.report_unexpected(wanted);
    return std::nullopt;
  }
  const int power = head[0] == 2 || head[0] == 3 || head[0] == 4 ? static_cast<int>(head[0]) : 0;
  const std::size_t side = (std::size_t{1} << power) + 1;
  const std::size_t points = side * side;
  if (power == 0 || (rest.size() != 4 * points + 2 && rest.size() != 4 * points + 3)) {
    reading.report(make_error(Code::bad_displacement,
                              "a displacement needs a power of 2, 3 or 4, and a direction and a "
                              "distance for each of its 25, 81 or 289 points"),
                   start);
    return std::nullopt;
  }
  Displacement result{power, vector_at(head, 1), vector_at(head, 4)};
  const std::size_t first = rest.size() - 4 * points;
  if (first == 3) result.max_distance = rest[0];
  result.min_tessellation = rest[first - 2];
  result.smoothing_angle = rest[first - 1];
  for (std::size_t i = 0; i < points; ++i) {
    result.directions.push_back(vector_at(rest, first + 3 * i));
    result.distances.push_back(rest[first + 3 * points + i]);
  }
  return result;
}

} // namespace quakemap::detail
