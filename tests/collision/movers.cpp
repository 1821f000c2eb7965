#include "collision/scenes.hpp"
#include "support/test.hpp"

#include <limits>

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// Model 0 stands still, and model 1 moves. Each test runs with a box and with a capsule.
struct Stage {
  Stage(const std::vector<Planes>& fixed, const Planes& moving, Vec3 position)
      : room(collider_of(fixed)), mover(collider_of({moving})),
        body{GENERATE(Shape(player), Shape(round_player)), position} {}

  Move move(const Pose& pose) { return compiled::move_model(world, 1, pose, body); }

  /// A frame of standing still under gravity.
  Slide stand() {
    const Slide slide =
        compiled::slide_shape(world, body.shape, body.position, {0, 0, -800.0 / 60}, 1.0 / 60);
    body.position = slide.position;
    return slide;
  }

  Collider room;
  Collider mover;
  std::vector<PosedCollider> world{{&room}, {&mover}};
  Body body;
};

Planes ground_floor() { return block({-900, -900, -16}, {900, 900, 0}); }
Planes platform() { return block({-128, -128, -8}, {128, 128, 0}); }
Planes door_leaf() { return block({-1, -200, 0}, {1, 200, 128}); }

} // namespace

TEST_CASE("a rider has ground on every frame, whichever way the lift goes") {
  const Vec3 velocity = GENERATE(Vec3{0, 0, -100}, Vec3{0, 0, 3000}, Vec3{200, -50, -900});
  Stage stage({}, platform(), {10, 20, 24});
  for (int frame = 1; frame <= 102; ++frame) {
    REQUIRE(stage.move({velocity * (frame / 60.0)}).moved);
    const Slide slide = stage.stand();
    REQUIRE((slide.ground && slide.ground->model == 1));
  }
  CHECK(near(stage.body.position, Vec3{10, 20, 24} + velocity * 1.7, 0.01));
}

TEST_CASE("a turntable carries and turns its rider") {
  const int frames = GENERATE(1, 90);
  const double degrees = GENERATE(90.0, -170.0);
  Stage stage({}, platform(), {100, 0, 24});
  for (int frame = 1; frame <= frames; ++frame) {
    REQUIRE(stage.move(turned_pose({}, {0, 0, 1}, degrees * frame / frames)).moved);
  }
  CHECK(
      near(stage.body.position, turned_pose({}, {0, 0, 1}, degrees).to_world({100, 0, 24}), 0.01));
  CHECK(near(stage.body.yaw, degrees, 1e-6));
}

TEST_CASE("a rider stays on a platform that tilts and tilts back") {
  Stage stage({}, platform(), {60, 0, 24});
  for (int frame = -30; frame <= 30; ++frame) {
    REQUIRE(stage.move(turned_pose({}, {0, 1, 0}, 30 - std::abs(frame))).moved);
    REQUIRE(stage.stand().ground);
  }
  CHECK(near(stage.body.position, {60, 0, 24}, 3));
}

TEST_CASE("a wall or a floor takes a rider off, and does not stop the model") {
  Stage walled({block({100, -64, 4}, {116, 64, 99})}, platform(), {0, 0, 24});
  CHECK(walled.move({{150, 30, 0}}).moved);
  CHECK(near(walled.body.position, {84, 30, 24}, 0.02));

  Stage floored({block({-900, -900, -66}, {900, 900, -50})}, platform(), {0, 0, 24});
  CHECK(floored.move({{0, 0, -100}}).moved);
  CHECK(near(floored.body.position, {0, 0, -26}, 0.02));
}

TEST_CASE("a thin door pushes a body at any speed, and leaves one beside it alone") {
  const double stride = GENERATE(0.5, 400.0);
  Stage stage({ground_floor()}, door_leaf(), {100, 0, 24});
  for (int i = 1; i * stride <= 400; ++i) REQUIRE(stage.move({{i * stride, 0, 0}}).moved);
  CHECK(near(stage.body.position, {417, 0, 24}, 0.02));
  const Vec3 rest = stage.body.position;
  CHECK(stage.move({{400, 300, 0}}).moved);
  CHECK(stage.move({{0, 0, 0}}).moved);
  CHECK(stage.body.position == rest);
}

TEST_CASE("a door pushes a body up a ramp and along a slanted wall") {
  const Planes all = block({-900, -900, -16}, {900, 900, 500});
  Stage stage({cut(all, {-0.2, 0, 1}, {}), cut(all, {-0.3, 1, 0}, {0, -40, 0})}, door_leaf(),
              {30, 0, 34});
  for (int x = 1; x <= 200; ++x) REQUIRE(stage.move({{1.0 * x, 0, 0}}).moved);
  CHECK(near(stage.body.position.x, 217, 0.02));
  CHECK(stage.body.position.y > 40);
  CHECK(!compiled::trace_shape(stage.world, stage.body.shape, stage.body.position,
                               stage.body.position)
             .hit);
}

TEST_CASE("a swinging door sweeps a body before it, also in half a turn at once") {
  const int frames = GENERATE(1, 60);
  Stage stage({ground_floor()}, block({0, -1, 0}, {600, 1, 128}), {50, 30, 24});
  stage.world[1].pose = turned_pose({}, {0, 0, 1}, 0.01);
  for (int frame = 1; frame <= frames; ++frame) {
    REQUIRE(stage.move(turned_pose({}, {0, 0, 1}, 180.0 * frame / frames)).moved);
  }
  CHECK(near(stage.body.position.y, -17, 0.1));
  CHECK(stage.body.position.x < -30);
  CHECK(stage.body.yaw == 0);
}

TEST_CASE("a crush changes nothing and names what is in the way") {
  const double stride = GENERATE(1.0, 500.0);
  Stage door({ground_floor(), block({200, -900, 0}, {202, 900, 200})}, door_leaf(), {100, 0, 24});
  Move move{true};
  while (move.moved) move = door.move({door.world[1].pose.origin + Vec3{stride, 0, 0}});
  REQUIRE(move.blocker);
  CHECK((move.blocker->model == 0 && move.blocker->brush == 1));
  CHECK(door.world[1].pose.origin.x == (stride == 1 ? 167 : 0));
  CHECK(near(door.body.position.x, stride == 1 ? 184 : 100, 0.02));
  CHECK(!door.stand().stuck);
}

TEST_CASE("one body that is caught holds up all, and a body's collider goes with it") {
  Stage stage({block({40, -64, 70}, {128, 64, 80})}, platform(), {});
  const Collider monster = make_collider(stage.body.shape, stage.room);
  stage.world.push_back({&monster, {{-60, 0, 24}}});
  std::array bodies{Body{stage.body.shape, {-60, 0, 24}, 0, 2},
                    Body{stage.body.shape, {80, 0, 24}}};
  REQUIRE(compiled::move_model(stage.world, 1, {{5, 0, 10}}, bodies).moved);
  CHECK(near(stage.world[2].pose.origin, {-55, 0, 34}, 0.01));

  const Move move = compiled::move_model(stage.world, 1, {{5, 0, 20}}, bodies);
  CHECK((!move.moved && move.body == 1));
  CHECK(move.blocker->normal == Vec3{0, 0, -1});
  CHECK(near(bodies[0].position, {-55, 0, 34}, 0.01));
  CHECK(stage.world[1].pose.origin.z == 10);
}

TEST_CASE("a model that does not block a body moves through it, and bad input moves nothing") {
  Stage stage({ground_floor()}, door_leaf(), {100, 0, 24});
  stage.body.options.mask = Contents::water;
  CHECK(stage.move({{200, 0, 0}}).moved);
  CHECK(stage.body.position == Vec3{100, 0, 24});

  CHECK(!stage.move({{std::numeric_limits<double>::quiet_NaN(), 0, 0}}).moved);
  CHECK(!stage.move({{}, {-1, 0, 0}}).moved);
  CHECK(!compiled::move_model(stage.world, 2, {}, stage.body).moved);
  CHECK(stage.world[1].pose == Pose{{200, 0, 0}});
}
