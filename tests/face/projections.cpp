#include "support/test.hpp"

#include <quakemap/face/parse_face.hpp>

using namespace quakemap;

namespace {

void check_uv(std::string_view line, Vec3 point, Vec2 expected) {
  const Vec2 uv = test::must(parse_face(line)).uv(point);
  INFO(line << " gives " << uv);
  CHECK(test::near(uv, expected, 1e-6));
}

} // namespace

TEST_CASE("axial UVs") {
  check_uv("( 0 0 16 ) ( 0 64 16 ) ( 64 0 16 ) a 8 -4 30 0.5 2", {40, 24, 16},
           {101.282032, -4.392305});
  check_uv("( 64 0 0 ) ( 64 0 32 ) ( 0 64 0 ) a 3 5 0 0 -1", {48, 16, 20}, {19, 25});
  check_uv("( 0 8 0 ) ( 1 8 0 ) ( 0 8 1 ) a 0 0 0 1 1", {5, 8, 7}, {5, -7});
  check_uv("( 0 8 0 ) ( 0 8 1 ) ( 1 8 0 ) a 0 0 0 1 1", {5, 8, 7}, {5, -7});
}

TEST_CASE("right angles are exact") {
  for (const double rotation : {90.0, 450.0, -270.0}) {
    CHECK(uv_map({.rotation = rotation}, {0, 0, 1})({1e6, 3, 0}) == Vec2{3, 1e6});
  }
}

TEST_CASE("axial ties go to Z and then X") {
  const auto u_of = [](Vec3 normal, AxialTies ties) { return uv_map({}, normal, ties)({1, 2, 3}); };
  CHECK(u_of({1, 1, 1}, AxialTies::exact) == Vec2{1, -2});
  CHECK(u_of({-1, 1 + 1e-15, 0}, AxialTies::exact) == Vec2{2, -3});
  CHECK(u_of({1, 1.00005, 0}, AxialTies::exact) == Vec2{1, -3});
  CHECK(u_of({1, 1.00005, 0}, AxialTies::netradiant) == Vec2{2, -3});
}

TEST_CASE("Valve220 UVs use the axes as they are and not the rotation") {
  check_uv("( 0 0 0 ) ( 0 32 0 ) ( 32 0 24 ) a [ 0.8 0 0.6 10 ] [ 0 -1 0 6 ] 77 0.5 0.25",
           {16, 8, 12}, {50, -26});
  check_uv("( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) a [ 2 1 0 0 ] [ 0 3 5 1 ] 0 0 1", {4, 2, 0}, {10, 7});
}

TEST_CASE("matrix UVs are in repeats") {
  check_uv(
      "( 0 0 8 ) ( 0 32 8 ) ( 32 0 32 ) ( ( 0.015625 0.0078125 0.25 ) ( 0 0.03125 -0.5 ) ) a 0 0 0",
      {16, 8, 20}, {-0.06875, -1.275});
  check_uv("( 0 0 1 -8 ) ( ( 0.03125 0 0 ) ( 0 0.015625 0.5 ) ) \"a\" 0 0 0", {104, 48, 24},
           {1.5, 2.125});
  check_uv("( -0 1e-9 -1 0 ) ( ( 1 0 0 ) ( 0 1 0 ) ) \"a\"", {3, 4, 0}, {4, -3});
  CHECK(uv_map({.projection = Projection::matrix}, {0, 0, 1}).unit == UvUnit::repeats);
}

TEST_CASE("QuArK's points carry the UVs") {
  const std::string line = "( 16 0 32 ) ( 16 256 32 ) ( 80 64 32 ) a 9 9 9 9 9";
  check_uv(line + " //TX1", {48, 96, 32}, {64, -32});
  check_uv(line + "\t;TX1", {48, 96, 32}, {64, -32});
  check_uv(line + " 0 0 0//TX2", {48, 96, 32}, {32, -64});
}

TEST_CASE("the 1996 form swaps and flips") {
  const std::string floor = "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) a 10 20 ";
  check_uv(floor + "0", {3, 4, 0}, {13, 16});
  check_uv(floor + "2", {3, 4, 0}, {7, 16});
  check_uv(floor + "4", {3, 4, 0}, {13, 24});
  check_uv(floor + "1", {3, 4, 0}, {6, 23});
  check_uv(floor + "7", {3, 4, 0}, {14, 17});
}
