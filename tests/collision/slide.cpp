#include "collision/scenes.hpp"
#include "support/test.hpp"

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// Brushes on a floor at z = 0. Each test runs in map space and in two engines' spaces, and speaks
/// in map units.
class Course {
public:
  explicit Course(std::vector<Planes> brushes, const Shape& shape = player)
      : space_(GENERATE(ColliderOptions{},
                        ColliderOptions{1.0 / 32, {{}, {1, 0, 0}, {0, 0, -1}, {0, 1, 0}}},
                        ColliderOptions{2.54, {{}, {0, 1, 0}, {1, 0, 0}, {0, 0, 1}}})) {
    brushes.push_back(block({-2000, -2000, -16}, {2000, 2000, 0}));
    collider_ = collider_of(brushes, space_);
    Bounds box;
    box.add(out(shape.bounds().min));
    box.add(out(shape.bounds().max));
    const std::optional<Capsule>& round = shape.capsule();
    shape_ = round
                 ? Shape(Capsule{out(round->bottom), out(round->top), round->radius * space_.scale})
                 : box;
  }

  /// Holds a level velocity under gravity for a second, at 60 frames.
  Slide run(Vec3 start, Vec3 pace, double jump = 0) {
    Slide at{start, {0, 0, jump}};
    airborne = 0;
    highest = start.z;
    for (int frame = 0; frame < 60; ++frame) {
      const Vec3 velocity = pace + Vec3{0, 0, at.velocity.z - 800.0 / 60};
      at = compiled::slide_shape(collider_, shape_, out(at.position), out(velocity), 1.0 / 60);
      at.position = space_.pose.to_model(at.position) / space_.scale;
      at.velocity = space_.pose.to_model(at.velocity) / space_.scale;
      airborne += !at.ground;
      highest = std::max(highest, at.position.z);
    }
    return at;
  }

  int airborne = 0; ///< Frames of the last run.
  double highest = 0;

private:
  [[nodiscard]] Vec3 out(Vec3 v) const { return space_.pose.to_world(v * space_.scale); }

  ColliderOptions space_;
  Collider collider_;
  Shape shape_ = player;
};

constexpr Vec3 standing{0, 0, 24};
constexpr Vec3 forward{320, 0, 0};

/// Rises along x from x = 100.
Planes ramp(double slope) {
  return cut(block({0, -500, -8}, {1000, 500, 5000}), {-slope, 0, 1}, {100, 0, 0});
}

} // namespace

TEST_CASE("a box keeps the part of its velocity that runs along a wall") {
  Course course({block({100, -500, 0}, {116, 100, 128}), block({100, 100, 0}, {116, 500, 128})});
  const Slide end = course.run(standing, {200, 200, 0});
  CHECK(near(end.position, {84, 200, 24}, 0.02));
  CHECK(near(end.velocity, {0, 200, 0}, 1e-9));
  CHECK(end.obstacle->brush == 1);
  CHECK(end.ground->brush == 2);
}

TEST_CASE("a box comes to rest in a sharp corner") {
  const Planes room = block({-500, -500, 0}, {500, 500, 128});
  Course course({cut(room, {-1, -4, 0}, {200, 0, 0}), cut(room, {-1, 4, 0}, {200, 0, 0})});
  const Slide end = course.run({0, 10, 24}, forward);
  CHECK(near(end.position, {120, 0, 24}, 0.1));
  CHECK(near(end.velocity, {}, 1e-9));
  CHECK(near(course.run(end.position, -forward).position, {-200, 0, 24}, 0.1));
}

TEST_CASE("a box walks up and down steps of 18 units without leaving the ground") {
  std::vector<Planes> steps;
  for (const double i : {1, 2, 3, 4, 5})
    steps.push_back(block({24 * i, -64, 0}, {500, 64, 18 * i}));
  Course course(steps);
  const Slide top = course.run(standing, forward);
  CHECK(near(top.position, {320, 0, 114}, 0.02));
  CHECK(course.airborne == 0);
  CHECK(near(course.run(top.position, -forward).position, standing, 0.02));
  CHECK(course.airborne == 0);
}

TEST_CASE("a higher step takes a jump") {
  Course course({block({100, -64, 0}, {500, 64, 18.1})});
  CHECK(near(course.run(standing, forward).position, {84, 0, 24}, 0.02));
  CHECK(near(course.run(standing, forward, 270).position, {320, 0, 42.1}, 0.02));
  CHECK(course.airborne > 20);
}

TEST_CASE("a step under a ceiling is taken only where the box fits") {
  const double headroom = GENERATE(55.0, 57.0);
  Course course({block({100, -64, 0}, {500, 64, 8}), block({0, -64, 8 + headroom}, {500, 64, 99})});
  CHECK(near(course.run(standing, forward).position.x, headroom > 56 ? 320 : 84, 0.02));
}

TEST_CASE("a box follows a ramp at its level speed and stands still on it") {
  Course course({ramp(0.75)});
  const Slide top = course.run(standing, forward);
  CHECK(near(top.position, {320, 0, 24 + 236 * 0.75}, 0.02));
  CHECK(near(course.run(top.position, {}).position, top.position, 0.02));
  CHECK(near(course.run(top.position, -forward).position, standing, 0.02));
  CHECK(course.airborne == 0);
}

TEST_CASE("a steep slope is a wall to a walker and a slide to one who falls on it") {
  Course course({ramp(2)});
  CHECK(near(course.run(standing, {320, 100, 0}).position, {84, 100, 24}, 0.05));
  CHECK(course.airborne == 0);
  const Slide fallen = course.run({95, 0, 60}, {});
  CHECK(near(fallen.position.z, 24, 0.02));
  CHECK(fallen.ground);
}

TEST_CASE("a held direction gains no height on steep slopes or in a gully between them") {
  const double slope = GENERATE(1.05, 1.2, 3.0, 20.0);
  const double gully = GENERATE(0.0, 0.5, 2.0);
  const Planes hill = block({-900, -900, -8}, {1000, 900, 5000});
  Course course(
      {cut(hill, {-slope, gully, 1}, {100, 0, 0}), cut(hill, {-slope, -gully, 1}, {100, 0, 0})});
  const Slide end = course.run(standing, {320, GENERATE(0.0, 40.0), 0}, 270);
  CHECK(course.highest <= 24 + 270 * 270 / (2 * 800.0));
  CHECK(near(end.position.z, 24, 0.02));
  CHECK(end.ground);
}

TEST_CASE("neither the end of a ramp nor a wall across it throws a runner up") {
  const Shape shape = GENERATE(Shape(player), Shape(round_player));
  Course walled({ramp(1), block({200, -500, 0}, {216, 500, 900})}, shape);
  for (const double start : {130.0, 150.0, 170.0, 183.0}) {
    walled.run({start, 0, 125}, forward, -300);
    CHECK(walled.highest <= 125);
  }
  Course cliff({cut(ramp(1), {1, 0, 0}, {200, 0, 0})}, shape);
  cliff.run(standing, forward);
  CHECK(near(cliff.highest, 124, 3));
}

TEST_CASE("a box falls from a ledge and bumps its head") {
  Course course({block({-64, -64, 0}, {64, 64, 64}), block({200, -64, 60}, {500, 64, 64})});
  CHECK(near(course.run({0, 0, 88}, -forward).position, {-320, 0, 24}, 0.02));
  CHECK(course.airborne > 20);
  CHECK(near(course.run({300, 0, 24}, {}, 270).position, {300, 0, 24}, 0.02));
  CHECK(course.airborne < 10);
}

TEST_CASE("a round shape climbs a step and no ledge") {
  const double radius = GENERATE(4.0, 16.0, 24.0, 80.0);
  const double height = GENERATE(1.0, 8.0, 18.0, 18.1, 22.0, 30.0);
  const Vec3 pace = GENERATE(Vec3{320, 0, 0}, Vec3{40, 300, 0}, Vec3{1500, 100, 0});
  CAPTURE(radius, height, pace);
  Course course({block({radius + 4, -900, 0}, {1900, 900, height})},
                Capsule{{0, 0, radius - 24}, {0, 0, 2 * radius - 24}, radius});
  Slide end = course.run(standing, pace);
  if (height > 18) {
    CHECK(course.highest < 24.02);
    CHECK(end.position.x < radius + 4);
    return;
  }
  CHECK(course.airborne == 0);
  CHECK(near(end.position.x, pace.x, 0.5));
  CHECK(course.highest < 24.02 + height);
  end = course.run(end.position, -pace);
  CHECK(near(end.position, standing, 0.5));
  CHECK(course.airborne == 0);
}

TEST_CASE("a capsule walks up and down stairs, stands on them and jumps from them") {
  const double tread = GENERATE(8.0, 16.0, 24.0, 40.0);
  const bool open = GENERATE(false, true);
  CAPTURE(tread, open);
  std::vector<Planes> steps;
  for (const double i : {1, 2, 3, 4, 5}) {
    const Vec3 low{20 + tread * i, -64, open ? 16 * i - 2 : 0};
    steps.push_back(block(low, {open && i < 5 ? low.x + tread : 900, 64, 16 * i}));
  }
  Course course(steps, round_player);
  const Slide top = course.run(standing, forward);
  CHECK(near(top.position, {320, 0, 104}, 0.1));
  CHECK(course.airborne == 0);
  CHECK(near(course.run(top.position, -forward).position, standing, 0.1));
  CHECK(course.airborne == 0);

  // Just on the first edge, where the contact is steep.
  const Slide perched = course.run(standing, {6 + tread, 0, 0});
  CHECK(perched.position.z > 28);
  CHECK(perched.ground->brush == 0);
  CHECK(perched.ground->face == 5);
  CHECK(near(course.run(perched.position, {}).position, perched.position, 0.02));
  course.run(perched.position, {10, 0, 0}, 270);
  CHECK(course.highest > perched.position.z + 40);
}

TEST_CASE("a jumping capsule is not thrown up by an edge") {
  for (int i = 20; i < 43; ++i) {
    const double height = 1.5 * i;
    Course course({block({100, -64, 0}, {500, 64, height})}, round_player);
    for (const double start : {-40, -20, 0, 30, 83}) {
      CAPTURE(height, start);
      const Slide end = course.run({start, 0, 24}, forward, 270);
      CHECK(course.highest < 24.02 + std::max(height, 45.0));
      // The jump is 43 high, and a gentle contact is up to 0.3 radii above the capsule's foot.
      if (height > 43.4 + 4.8) CHECK(near(end.position, {84, 0, 24}, 0.02));
      if (height < 40) CHECK(near(end.position.z, 24 + height, 0.02));
    }
  }
}

TEST_CASE("a capsule walks across a slot that is narrower than itself") {
  const double width = GENERATE(8.0, 24.0, 31.0);
  Course course(
      {block({-500, -64, 0}, {100, 64, 100}), block({100 + width, -64, 0}, {500, 64, 100})},
      round_player);
  CHECK(near(course.run({0, 0, 124}, forward).position, {320, 0, 124}, 0.5));
  const Slide sunk = course.run({100 + width / 2, 0, 140}, {});
  REQUIRE(sunk.ground);
  CHECK(near(course.run(sunk.position, {100, 0, 0}).position.z, 124, 0.02));
}

TEST_CASE("a capsule stands where it is wedged between a ledge and a wall") {
  Course course({block({-500, -64, 0}, {100, 64, 100}), block({130, -64, 0}, {500, 64, 300})},
                round_player);
  const Slide sunk = course.run({113, 0, 140}, {});
  CHECK(sunk.position.z < 118);
  CHECK(sunk.ground);
}

TEST_CASE("a capsule follows a ramp over its crest, and is stopped by a steep one") {
  const Planes gentle = cut(ramp(0.75), {0, 0, 1}, {0, 0, 90});
  Course course({cut(gentle, {1, 0, 0}, {400, 0, 0})}, round_player);
  const Slide top = course.run(standing, forward);
  CHECK(near(top.position, {320, 0, 114}, 0.1));
  CHECK(near(course.run(top.position, -forward).position, standing, 0.1));
  CHECK(course.airborne == 0);

  Course cliff({ramp(1.2)}, round_player);
  CHECK(near(cliff.run(standing, forward, 270).position.z, 24, 0.02));
  CHECK(cliff.highest < 24 + 45);
}

TEST_CASE("a rising model carries the box and a box deep in one is stuck") {
  const Collider lift = collider_of({block({-64, -64, -200}, {64, 64, 0})});
  Slide at{standing};
  for (int height = 0; height <= 100; height += 4) {
    at = slide_box(PosedCollider{&lift, {{0, 0, 1.0 * height}}}, player, at.position, {}, 0.02);
  }
  CHECK(near(at.position, {0, 0, 124}, 0.02));
  CHECK(at.ground);
  const Slide buried = slide_box(lift, player, {0, 0, -50}, forward, 1);
  CHECK(buried.stuck);
  CHECK(buried.obstacle->started_inside);
  CHECK(buried.position == Vec3{0, 0, -50});
}

TEST_CASE("without an up direction a box only slides") {
  const Collider slope = collider_of({ramp(0.5)});
  const Slide end = slide_box(slope, player, {300, 0, 132}, {0, 0, -50}, 1, {.up = Vec3{}});
  CHECK(near(end.position, {280, 0, 122}, 0.02));
  CHECK(!end.ground);
}

TEST_CASE("positions may be kept as floats") {
  const Collider slope = collider_of({ramp(0.3)}, {.pose = {{8000, 8000, 8000}}});
  Dice dice(4);
  Slide at = slide_box(slope, player, {8500, 8000, 8300}, {0, 0, -500}, 1);
  for (int frame = 0; frame < 20000; ++frame) {
    for (std::size_t i = 0; i < 3; ++i) at.position[i] = static_cast<float>(at.position[i]);
    const Vec3 way{dice.between(-1, 1), dice.between(-1, 1), 0};
    const Vec3 wanted = at.position + way;
    at = slide_box(slope, player, at.position, way, 1);
    REQUIRE((at.ground && near(Vec2{at.position.x, at.position.y}, {wanted.x, wanted.y}, 0.01)));
  }
}
