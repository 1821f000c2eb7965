#include "support/test.hpp"

#include <quakemap/face/parse_displacement.hpp>
#include <quakemap/face/parse_patch.hpp>

using namespace quakemap;

namespace {

std::string patch_text(const std::string& head, int groups, int points,
                       const std::string& pairs = "") {
  std::string text = "{\n" + head + "\n(\n";
  for (int i = 0; i < groups; ++i) {
    text += "( ";
    for (int j = 0; j < points; ++j)
      text += "( " + std::to_string(i) + ' ' + std::to_string(j) + " 9 0.5 2 ) ";
    text += ")\n";
  }
  return text + ")\n" + pairs + "}\n}";
}

std::string patch_problem(const std::string& size, int groups, int points) {
  return test::summary(
      parse_patch({patch_text("patchDef2 { a ( " + size + " 0 0 0 )", groups, points)})
          .diagnostics());
}

} // namespace

TEST_CASE("a patch's outer index runs over its width") {
  const PatchDefinition patch =
      test::must(parse_patch({patch_text("patchDef2 { base/arch ( 5 3 1 2 3 )", 5, 3)}));
  CHECK(patch.texture == "base/arch");
  CHECK(patch.grid.width == 5);
  CHECK(patch.grid.height == 3);
  CHECK(patch.grid.points.at(4 * 3 + 1) == ControlPoint{{4, 1, 9}, {0.5, 2}});
  CHECK(patch.flags == SurfaceFlags{1, 2, 3});
  CHECK_FALSE(patch.subdivisions.has_value());
}

TEST_CASE("a patchDef3 has subdivisions and may have properties") {
  const PatchDefinition patch = test::must(
      parse_patch({patch_text("PATCHDEF3 { \"a b\" ( 3 3 4 1 0 0 0 )", 3, 3, "\"k\" \"v\"\n")}));
  CHECK(patch.texture == "a b");
  CHECK(patch.subdivisions == std::array<std::uint32_t, 2>{4, 1});
  CHECK(patch.properties.at(0).second == "v");
}

TEST_CASE("a patch's size must fit its points") {
  CHECK(patch_problem("3 3", 2, 3) == "bad-patch@6");
  CHECK(patch_problem("3 3", 3, 4) == "bad-patch@4");
  CHECK(patch_problem("4 3", 4, 3) == "bad-patch@2");
  CHECK(patch_problem("-3 3", 3, 3) == "bad-patch@2");
  CHECK(patch_problem("2000000001 3", 3, 3) == "limit-exceeded@2");
}

TEST_CASE("a displacement is decoded into its fields") {
  std::string numbers;
  for (int i = 0; i < 25; ++i) numbers += " 0 " + std::to_string(i) + " 1";
  for (int i = 0; i < 25; ++i) numbers += ' ' + std::to_string(100 + i);
  const std::string head = "{ 2 [ 1 0 0 ] [ 0 1 0 ] ";
  const Displacement now = test::must(parse_displacement({head + "3 45" + numbers + " }"}));
  CHECK(now.power == 2);
  CHECK(now.v_axis == Vec3{0, 1, 0});
  CHECK_FALSE(now.max_distance.has_value());
  CHECK(now.min_tessellation == 3);
  CHECK(now.smoothing_angle == 45);
  CHECK(now.directions.at(24) == Vec3{0, 24, 1});
  CHECK(now.distances.at(24) == 124);
  CHECK(test::must(parse_displacement({head + "64 3 45" + numbers + " }"})).max_distance == 64);
  CHECK(test::summary(parse_displacement({head + "3" + numbers + " }"}).diagnostics()) ==
        "bad-displacement@1");
}
