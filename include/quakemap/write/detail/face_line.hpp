#pragma once

// A plane line as the numbers that are written, and those as text.

#include <quakemap/parse/detail/plane_syntax.hpp>
#include <quakemap/parse/detail/tail_syntax.hpp>
#include <quakemap/write/numbers.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace quakemap::detail {

struct FaceLine {
  PlaneSyntax plane;
  Notation notation = Notation::axial;
  std::array<double, 18> numbers{}; ///< The alignment, then the game's, in file order.
  std::size_t count = 0;
  std::uint8_t quark = 0;

  void add(std::initializer_list<double> more) {
    for (const double number : more) numbers[count++] = number;
  }

  [[nodiscard]] std::span<const double> tail_numbers() const { return {numbers.data(), count}; }
};

inline std::span<const double> numbers_of(const PlaneSyntax& plane) {
  return {plane.numbers.data(), plane.is_equation ? std::size_t{4} : std::size_t{9}};
}

inline bool all_finite(std::span<const double> numbers) {
  return std::all_of(numbers.begin(), numbers.end(), [](double n) { return is_finite(n); });
}

/// The spaces inside the brackets are not style: id's compilers need them.
inline void append_group(std::string& out, std::span<const double> numbers,
                         std::string_view open = "( ", std::string_view close = " )") {
  out += open;
  append_numbers(out, numbers);
  out += close;
}

inline void append_plane(std::string& out, const PlaneSyntax& plane) {
  const std::span<const double> numbers = numbers_of(plane);
  append_group(out, numbers.first(plane.is_equation ? 4 : 3));
  for (std::size_t i = 3; i < 9 && !plane.is_equation; i += 3) {
    append_group(out, numbers.subspan(i, 3), " ( ");
  }
}

/// All that follows the plane. `name` is already spelled.
inline void append_tail(std::string& out, const FaceLine& line, std::string_view name) {
  std::span<const double> rest = line.tail_numbers();
  if (line.notation == Notation::matrix) {
    append_group(out, rest.first(3), " ( ( ");
    append_group(out, rest.subspan(3, 3), " ( ", " ) )");
    rest = rest.subspan(6);
  }
  out.append(1, ' ').append(name);
  if (line.notation == Notation::valve) {
    append_group(out, rest.first(4), " [ ", " ]");
    append_group(out, rest.subspan(4, 4), " [ ", " ]");
    rest = rest.subspan(8);
  }
  if (!rest.empty()) append_group(out, rest, " ", "");
}

} // namespace quakemap::detail
