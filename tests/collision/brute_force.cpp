#include "collision/scenes.hpp"
#include "collision/separating_axes.hpp"
#include "support/test.hpp"

using namespace quakemap;
using namespace quakemap::test;

namespace {

/// The player's centre is 4 above its position.
constexpr Vec3 player_half{16, 16, 28};

/// Returns whether there was a hit from outside.
bool check_trace(const Trace& trace, std::optional<double> expected, Way way, double gap) {
  CAPTURE(way.start, way.end);
  REQUIRE(trace.hit.has_value() == expected.has_value());
  REQUIRE(near(trace.position, way.start + (way.end - way.start) * trace.fraction, 1e-9));
  if (!expected) return false;
  REQUIRE(trace.hit->started_inside == (*expected < 0));
  if (*expected < 0) return false;
  const double left = dot(trace.hit->normal, way.end - way.start) * (trace.fraction - *expected);
  REQUIRE((near(left, gap, 1e-5) || (trace.fraction == 0 && left >= 0 && left < gap)));
  return true;
}

/// Finds the hulls near a walker by looking at all of them now and then.
class Neighbourhood {
public:
  explicit Neighbourhood(const ColliderSet& world) : hulls_(plain_hulls(world)) {}

  /// Whether the player is more than 0.001 deep in a solid.
  bool holds_player(Vec3 position) {
    if (length(position - center_) > 64) look_around(position);
    return std::ranges::any_of(close_, [&](const PlainHull* hull) {
      return hull
          ->first_overlap(position + player.center(), player_half - Vec3{1, 1, 1} * 0.001, {})
          .has_value();
    });
  }

private:
  void look_around(Vec3 position) {
    center_ = position;
    close_.clear();
    for (const PlainHull& hull : hulls_) {
      const Vec3 under = hull.bounds.min - position;
      const Vec3 over = position - hull.bounds.max;
      if (under.x < 100 && over.x < 100 && under.y < 100 && over.y < 100 && under.z < 100 &&
          over.z < 100 && has_any(hull.contents, Contents::blocks_player)) {
        close_.push_back(&hull);
      }
    }
  }

  std::vector<PlainHull> hulls_;
  std::vector<const PlainHull*> close_;
  Vec3 center_{1e9, 0, 0};
};

/// Runs, turns and jumps at random from each of the places in turn.
void roam(const ColliderSet& world, const std::vector<Vec3>& places, const Bounds& level,
          std::size_t steps) {
  Neighbourhood solids(world);
  Dice dice(3);
  Slide at;
  Vec3 heading;
  double distance = 0;
  for (std::size_t step = 0; step < steps; ++step) {
    if (step % 2000 == 0) at = {places[dice.below(places.size())]};
    if (step % 2000 == 0 || dice.below(30) == 0) heading = dice.direction();
    const Vec3 run = normalized(Vec3{heading.x, heading.y, 0}) * (step % 500 == 0 ? 20000 : 320);
    const double seconds = dice.between(0.002, 0.05);
    const double rise = at.ground && dice.below(20) == 0 ? 270 : at.velocity.z - 800 * seconds;
    const Vec3 before = at.position;
    at = slide_box(world, player, before, {run.x, run.y, rise}, seconds);
    distance += length(at.position - before);

    Bounds reached = level;
    reached.add(at.position);
    const bool inside = solids.holds_player(at.position);
    if (at.stuck || inside || reached != level) {
      CAPTURE(step, before, at.position, at.stuck, inside);
      FAIL("the player is in a solid or out of the level");
    }
  }
  // Unhindered it would cover 8 units a step.
  CHECK(distance / static_cast<double>(steps) > 4);
}

} // namespace

TEST_CASE("queries on posed models agree with brute force") {
  Dice dice(GENERATE(1U, 2U, 3U));
  const Collider first = clutter(dice, 80);
  const Collider second = clutter(dice, 30);
  Pose mirrored = dice.pose(100);
  mirrored.y_axis = -mirrored.y_axis;
  const std::vector<PosedCollider> world{
      {&first}, {&second, {dice.within(100)}}, {&second, dice.pose(100)}, {&second, mirrored}};
  const std::vector<PlainHull> hulls = plain_hulls(world);

  int hits = 0;
  for (int i = 0; i < 2000; ++i) {
    const Way way{dice.within(450), dice.within(450)};
    const Vec3 delta = way.end - way.start;
    const Contents mask = i % 3 == 0 ? Contents::water : Contents::blocks_player;
    const Vec3 half = dice.within(15) + Vec3{15.1, 15.1, 15.1};
    const Vec3 offset = dice.within(20);
    const Bounds box{offset - half, offset + half};
    hits += check_trace(trace_ray(world, way.start, way.end, mask),
                        plain_trace(hulls, way.start, {1e-9, 1e-9, 1e-9}, delta, mask), way, 0);
    hits += check_trace(trace_box(world, box, way.start, way.end, mask),
                        plain_trace(hulls, way.start + offset, half, delta, mask), way, 1.0 / 128);

    Contents at_point = Contents::none;
    Contents in_box = Contents::none;
    int overlaps = 0;
    for (const PlainHull& hull : hulls) {
      if (hull.first_overlap(way.start, {}, {})) at_point |= hull.contents;
      if (!hull.first_overlap(way.start + offset, half, {})) continue;
      in_box |= hull.contents;
      overlaps += has_any(hull.contents, mask);
    }
    for_each_overlap(world, box, way.start, mask, [&](std::size_t, Hull) { --overlaps; });
    REQUIRE(overlaps == 0);
    REQUIRE(point_contents(world, way.start) == at_point);
    REQUIRE(box_contents(world, box, way.start) == in_box);
  }
  CHECK(hits > 1000);
}

TEST_CASE("traces through real levels agree with brute force", "[slow]") {
  NEEDS_REFERENCE_FILES();
  const Arena arena(reference_file(GENERATE(e1m1, e2m4)));
  const std::vector<PlainHull> hulls = plain_hulls(arena.collider);
  int hits = 0;
  for (const Way& way : ways_through(arena, 1000, 600)) {
    const Vec3 delta = way.end - way.start;
    hits += check_trace(trace_ray(arena.collider, way.start, way.end),
                        plain_trace(hulls, way.start, {}, delta, Contents::solid), way, 0);
    hits += check_trace(
        trace_box(arena.collider, player, way.start, way.end),
        plain_trace(hulls, way.start + player.center(), player_half, delta, Contents::solid), way,
        1.0 / 128);
  }
  CHECK(hits > 1000);
}

TEST_CASE("a player never ends in a solid among turned clutter") {
  Dice dice(11);
  const Collider things = clutter(dice, 250);
  std::vector<Planes> walls;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (const double side : {-400, 400}) {
      Bounds wall{{-500, -500, -500}, {500, 500, 500}};
      wall.min[axis] = side;
      wall.max[axis] = side + 0.125;
      walls.push_back(block(wall.min, wall.max));
    }
  }
  const Collider room = collider_of(walls);
  const std::vector<PosedCollider> world{{&room}, {&things}, {&things, dice.pose(50)}};
  std::vector<Vec3> places;
  while (places.size() < 50) {
    const Vec3 place = dice.within(350);
    if (!trace_box(world, player, place, place).hit) places.push_back(place);
  }
  roam(world, places, {{-400, -400, -400}, {400, 400, 400}}, 30000);
}

TEST_CASE("a player roams a real level", "[slow]") {
  NEEDS_REFERENCE_FILES();
  const Arena arena(reference_file(GENERATE(e1m1, e2m4)));
  REQUIRE(arena.places.size() > 20);
  roam(arena.collider, arena.places, arena.collider.bounds(), 50000);
}
