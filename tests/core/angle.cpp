#include "support/test.hpp"

#include <quakemap/core/detail/angle.hpp>

#include <cmath>
#include <limits>

using namespace quakemap;

TEST_CASE("Directions and angles agree with the C library's") {
  // libc++'s pi_v<long double> has only the digits of a double.
  const long double to_radians = std::acos(-1.0L) / 180;
  // Where long double is double, the reference loses this much in its conversion to radians.
  constexpr long double slack = 8 * std::numeric_limits<long double>::epsilon();
  for (int i = -3600; i <= 3600; ++i) {
    const double degrees = i * 0.0997;
    CAPTURE(degrees);
    const Vec2 way = detail::direction_of(degrees);
    REQUIRE(std::fabs(way.x - std::cos(degrees * to_radians)) < 2e-16 + slack);
    REQUIRE(std::fabs(way.y - std::sin(degrees * to_radians)) < 2e-16 + slack);
    const double angle = std::atan2(way.y * 3, way.x * 3);
    REQUIRE(std::fabs(detail::radians_of(way.y * 3, way.x * 3) - angle) <=
            5e-16 * std::fabs(angle));
  }
}

TEST_CASE("Right angles are exact") {
  for (const double turns : {-720.0, -360.0, 0.0, 360.0}) {
    CHECK(detail::direction_of(turns) == Vec2{1, 0});
    CHECK(detail::direction_of(turns + 90) == Vec2{0, 1});
    CHECK(detail::direction_of(turns + 180) == Vec2{-1, 0});
    CHECK(detail::direction_of(turns + 270) == Vec2{0, -1});
  }
  CHECK(detail::degrees_of(0, 0) == 0);
  CHECK(detail::degrees_of(2, 2) == 45);
  CHECK(detail::degrees_of(-2, 0) == -90);
  CHECK(detail::degrees_of(0, -2) == 180);
}
