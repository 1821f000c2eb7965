#pragma once

// Numbers as text, for property values. The writing layer needs the compiled library,
// quakemap::quakemap.

#include <quakemap/core/vector.hpp>

#include <span>
#include <string>

namespace quakemap {

namespace detail {

void append_number(std::string& out, double value);

/// Appends the numbers, separated by spaces.
void append_numbers(std::string& out, std::span<const double> values);

} // namespace detail

/// Formats a number with the fewest digits that read back as the same double, whatever the locale.
/// It never writes `-0`, nor an exponent for magnitudes between 1e-40 and 1e40, since id's
/// compilers misread exponents.
[[nodiscard]] inline std::string format_number(double value) {
  std::string text;
  detail::append_number(text, value);
  return text;
}

/// Formats a vector, such as an origin, as three format_number() values separated by spaces.
[[nodiscard]] inline std::string format_vector(Vec3 value) {
  return format_number(value.x) + ' ' + format_number(value.y) + ' ' + format_number(value.z);
}

} // namespace quakemap
