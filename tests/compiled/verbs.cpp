// The compiled verbs beside their inline namesakes. The other suites build their levels with the
// compiled ones, and the released clients with the inline ones.

#include "support/dice.hpp"
#include "support/test.hpp"

#include <quakemap/collision/slide.hpp>
#include <quakemap/compiled.hpp>

using namespace quakemap;
using namespace quakemap::test;

TEST_CASE("the compiled readers pass on their options and diagnostics") {
  const std::string text = "{\n\"classname\" \"worldspawn\"\n";
  CHECK(!compiled::parse(text));
  CHECK(must(compiled::parse(text, {.recover = true})).text().data() != text.data());
  CHECK(must(compiled::parse_borrowed(text, {.recover = true})).text().data() == text.data());
  CHECK(!compiled::load(sample("courtyard.map"), {.limits = {.max_file_size = 100}}));
  CHECK(compiled::load(sample("absent.map")).diagnostics().at(0).code == Code::file_error);
}

TEST_CASE("compiled and inline queries agree") {
  const Level level = must(compiled::build_level(must(compiled::load(sample("courtyard.map")))));
  const std::vector<PosedCollider> world = level.colliders();
  constexpr Bounds box{{-16, -16, -24}, {16, 16, 32}};
  Dice dice(3);
  int overlaps = 0;
  for (int i = 0; i < 300; ++i) {
    const Vec3 a = level.models()[0].bounds.center() + dice.within(400);
    const Vec3 b = a + dice.within(400);
    CHECK(compiled::trace_ray(world, a, b).position == trace_ray(world, a, b).position);
    CHECK(compiled::trace_box(world, box, a, b).position == trace_box(world, box, a, b).position);
    CHECK(compiled::point_contents(world, a) == point_contents(world, a));
    CHECK(compiled::box_contents(world, box, a) == box_contents(world, box, a));
    CHECK(compiled::slide_box(world, box, a, b - a, 0.5).position ==
          slide_box(world, box, a, b - a, 0.5).position);
    Contents seen = Contents::none;
    compiled::for_each_overlap(world, box, a, Contents::all, [&](std::size_t /*model*/, Hull hull) {
      seen |= hull.contents();
      ++overlaps;
    });
    CHECK(seen == box_contents(world, box, a));
  }
  CHECK(overlaps > 10);
}
