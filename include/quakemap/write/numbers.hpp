#pragma once

// Numbers as text, for property values. The writing layer needs the compiled library,
// quakemap::quakemap.

#include <quakemap/core/vector.hpp>

#include <span>
#include <string>

namespace quakemap {

namespace detail {

void append_number(std::string& out, double value);

/// With a space between each two.
void append_numbers(std::string& out, std::span<const double> values);

} // namespace detail

/// The fewest digits that read back as the same double, in any locale. There is no `-0`, and no
/// exponent between 1e-40 and 1e40, since id's compilers misread one.
[[nodiscard]] inline std::string format_number(double value) {
  std::string text;
  detail::append_number(text, value);
  return text;
}

/// Three such numbers, as for an origin.
[[nodiscard]] inline std::string format_vector(Vec3 value) {
  return format_number(value.x) + ' ' + format_number(value.y) + ' ' + format_number(value.z);
}

} // namespace quakemap
