#include "geometry/rational.hpp"
#include "support/dice.hpp"
#include "support/test.hpp"

#include <quakemap/geometry/detail/predicates.hpp>

#include <map>

using namespace quakemap;

namespace {

template <std::size_t N> mpz_class to_gmp(const detail::WideInt<N>& value) {
  mpz_class result;
  mpz_import(result.get_mpz_t(), N, -1, sizeof(std::uint64_t), 0, 0, value.limbs.data());
  return value.negative() ? mpz_class(result - (mpz_class(1) << 64 * N)) : result;
}

template <std::size_t N> detail::WideInt<N> random_wide(test::Dice& dice) {
  detail::WideInt<N> value;
  for (std::uint64_t& limb : value.limbs) {
    const std::array<std::uint64_t, 5> choices{0, ~0ULL, 1ULL << 63U, dice.bits(), dice.bits()};
    limb = choices[dice.below(choices.size())];
  }
  return value;
}

/// Four planes through one point, exactly on the grid and up to rounding off it.
std::array<detail::GridPlane, 4> nearly_concurrent(test::Dice& dice, int kind) {
  const double reach = kind == 3 ? 1e8 : 3000;
  const Vec3 point = kind == 0 ? dice.whole_point(30000) : dice.real_point(reach);
  const Vec3 common = dice.real_point(1);
  std::array<detail::GridPlane, 4> planes;
  for (detail::GridPlane& plane : planes) {
    Vec3 normal =
        kind == 0 ? dice.whole_point(dice.below(2) == 0 ? 3 : 100000) : dice.real_point(1);
    if (kind == 2) normal = common + normal * std::pow(10.0, -static_cast<double>(dice.below(15)));
    const double miss = kind == 0
                            ? dice.whole(1)
                            : dice.whole(1) * std::pow(10.0, -static_cast<double>(dice.below(16)));
    plane = detail::to_grid({normal, dot(normal, point) + miss});
  }
  return planes;
}

} // namespace

TEST_CASE("wide integers agree with GMP") {
  test::Dice dice(2);
  for (int i = 0; i < 3000; ++i) {
    const auto a = random_wide<1>(dice);
    const auto b = random_wide<1>(dice);
    const auto c = random_wide<2>(dice);
    const auto d = random_wide<3>(dice);
    REQUIRE(to_gmp(a * b) == mpz_class(to_gmp(a) * to_gmp(b)));
    REQUIRE(to_gmp(c * d) == mpz_class(to_gmp(c) * to_gmp(d)));
    REQUIRE(d.sign() == sgn(to_gmp(d)));
    REQUIRE(test::near(d.to_double(), to_gmp(d).get_d(), 1e-15 * std::fabs(d.to_double())));
    const auto native = detail::multiply_add(d.limbs[0], d.limbs[1], d.limbs[2], a.limbs[0]);
    const auto portable =
        detail::multiply_add_portable(d.limbs[0], d.limbs[1], d.limbs[2], a.limbs[0]);
    REQUIRE((native.low == portable.low && native.high == portable.high));
  }
}

TEST_CASE("the grid only scales a plane through integer points") {
  test::Dice dice(3);
  for (int i = 0; i < 2000; ++i) {
    const Plane plane = plane_from_points(dice.whole_point(65536), dice.whole_point(65536),
                                          dice.whole_point(65536));
    const detail::GridPlane grid = detail::to_grid(plane);
    const double scale =
        detail::largest_component(plane.normal) / detail::largest_component(grid.normal);
    REQUIRE(Plane{grid.normal * scale, grid.distance * scale} == plane);
  }
}

TEST_CASE("the side of a corner agrees with GMP") {
  const int kind = GENERATE(0, 1, 2, 3);
  test::Dice dice(4);
  std::map<int, int> seen;
  for (int i = 0; i < 4000; ++i) {
    const auto [a, b, c, d] = nearly_concurrent(dice, kind);
    const auto plain = [](const detail::GridPlane& plane) {
      return Plane{plane.normal, plane.distance};
    };
    const auto point = test::intersection(plain(a), plain(b), plain(c));
    if (!point || d.grain == 0 || length(test::approximate(*point)) > detail::world_extent)
      continue;
    const detail::Corner corner = detail::meet(a, b, c);
    const int expected = test::rational_side(*point, plain(d));
    INFO("kind " << kind << " round " << i);
    REQUIRE(detail::side(corner, a, b, c, d) == expected);
    REQUIRE(detail::exact_side(detail::meet_exactly(a, b, c), d) == expected);
    REQUIRE(detail::largest_component(corner.position - test::approximate(*point)) <=
            corner.slack / 6);
    ++seen[expected];
  }
  CHECK(seen[-1] > 300);
  CHECK(seen[1] > 300);
  CHECK((kind != 0 || seen[0] > 30));
}
