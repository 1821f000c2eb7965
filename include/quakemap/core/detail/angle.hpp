#pragma once

// Trigonometry from basic arithmetic alone. Each C library rounds its functions differently, which
// would make a level's bytes differ between platforms. These are accurate to a few units in the
// last place.

#include <quakemap/core/detail/float.hpp>
#include <quakemap/core/vector.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>

namespace quakemap::detail {

/// terms[0] + terms[1] * x + terms[2] * x * x and so on.
template <std::size_t N> double polynomial(const std::array<double, N>& terms, double x) {
  double sum = terms[N - 1];
  for (std::size_t i = N - 1; i-- > 0;) sum = rounded(terms[i] + rounded(sum * x));
  return sum;
}

/// -1/n!, 1/(n+2)!, -1/(n+4)! and so on: enough for angles up to 45 degrees.
constexpr std::array<double, 8> taylor_terms(int n) {
  std::array<double, 8> terms{};
  double factorial = -1;
  for (int i = 2; i <= n; ++i) factorial *= i;
  for (double& term : terms) {
    term = 1 / factorial;
    factorial *= -(n + 1) * (n + 2);
    n += 2;
  }
  return terms;
}

/// The cosine and sine as x and y, exact at multiples of 90 degrees.
inline Vec2 direction_of(double degrees) {
  if (degrees == 0) return {1, 0};
  const double turned = std::fmod(degrees, 360.0);
  if (!is_finite(turned)) return {turned, turned};
  const int quarters = static_cast<int>(divide(turned + 405, 90)) - 4;
  const double radians = rounded(rounded(turned - 90 * quarters) * (std::numbers::pi / 180));
  const double squared = rounded(radians * radians);
  static constexpr auto cosine_terms = taylor_terms(2);
  static constexpr auto sine_terms = taylor_terms(3);
  const double cosine = rounded(1 + rounded(squared * polynomial(cosine_terms, squared)));
  const double sine =
      rounded(radians + rounded(rounded(radians * squared) * polynomial(sine_terms, squared)));
  switch ((quarters + 4) % 4) {
  case 0: return {cosine, sine};
  case 1: return {0 - sine, cosine};
  case 2: return {-cosine, 0 - sine};
  default: return {sine, -cosine};
  }
}

/// The angle whose tangent is `slope`, which is from 0 to 1.
inline double arc_tangent(double slope) {
  // The series is expanded about the nearest multiple of 1/4.
  static constexpr std::array at_quarters{0.0, 0.24497866312686414, 0.4636476090008061,
                                          0.6435011087932844, std::numbers::pi / 4};
  static constexpr std::array terms{-1.0 / 3,  1.0 / 5,  -1.0 / 7,  1.0 / 9,
                                    -1.0 / 11, 1.0 / 13, -1.0 / 15, 1.0 / 17};
  const auto quarters = static_cast<std::size_t>(std::round(slope * 4));
  const double start = static_cast<double>(quarters) / 4;
  const double rest = divide(slope - start, 1 + rounded(slope * start));
  const double squared = rounded(rest * rest);
  const double more = rounded(rest + rounded(rounded(rest * squared) * polynomial(terms, squared)));
  return rounded(at_quarters[quarters] + more);
}

/// The angle of (x, y) from +X, from -pi to pi. It is 0 unless both are finite.
inline double radians_of(double y, double x) {
  if (!is_finite(x) || !is_finite(y)) return 0;
  const double across = std::fabs(x);
  const double up = std::fabs(y);
  double angle = 0;
  if (up > across) {
    angle = rounded(std::numbers::pi / 2 - arc_tangent(divide(across, up)));
  } else if (up > 0) {
    angle = arc_tangent(divide(up, across));
  }
  return std::copysign(std::signbit(x) ? std::numbers::pi - angle : angle, y);
}

/// The angle of (x, y) from +X, from -180 to 180.
inline double degrees_of(double y, double x) { return radians_of(y, x) * (180 / std::numbers::pi); }

} // namespace quakemap::detail
