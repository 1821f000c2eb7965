#include "collision/bullet_world.hpp"
#include "collision/plain_distance.hpp"
#include "collision/separating_axes.hpp"
#include "support/test.hpp"

using namespace quakemap;
using namespace quakemap::test;

namespace {

struct Agreement {
  std::vector<PlainHull> hulls;
  int compared = 0;
  int grazing = 0;
  int hits = 0;
  int bullet_errors = 0;

  /// A contact is grazing if the surface is met at under 10 degrees, or if a box 0.05 thicker or
  /// thinner would stop somewhere else altogether.
  void add(const ColliderSet& world, Way way, const Bounds& box, const Trace& ours,
           std::optional<double> theirs) {
    if (ours.hit && ours.hit->started_inside) return;
    const Vec3 delta = way.end - way.start;
    const Vec3 margin{0.05, 0.05, 0.05};
    bool grazes = ours.hit && dot(ours.hit->normal, normalized(delta)) > -0.17;
    const auto differs = [&](const Trace& other) {
      return !near(other.position, ours.position, 1);
    };
    grazes |= differs(trace_box(world, {box.min - margin, box.max + margin}, way.start, way.end,
                                Contents::solid));
    if (box.size().x > 0) {
      grazes |= differs(trace_box(world, {box.min + margin, box.max - margin}, way.start, way.end,
                                  Contents::solid));
    }
    if (grazes) {
      ++grazing;
      return;
    }
    ++compared;
    hits += ours.hit.has_value();
    CAPTURE(way.start, way.end, box.size(), ours.fraction, theirs.value_or(-1));
    if (near(ours.position, way.start + delta * theirs.value_or(1), 0.1)) return;

    // Bullet's iteration now and then gives up or overshoots. Separating axes must then side with
    // us.
    ++bullet_errors;
    const auto plain =
        plain_trace(hulls, way.start + box.center(), box.size() / 2, delta, Contents::solid);
    CHECK(near(ours.position, way.start + delta * plain.value_or(1), 0.05));
  }
};

/// Where the two differ, plain distances must side with us.
void compare_capsules(const ColliderSet& world, const BulletWorld& bullet,
                      const std::vector<Way>& ways) {
  const std::vector<PlainSolid> solids = plain_solids(world);
  std::size_t agreed_hits = 0;
  std::size_t differed = 0;
  for (const Way& way : ways) {
    const Vec3 delta = way.end - way.start;
    const Trace ours =
        compiled::trace_shape(world, round_player, way.start, way.end, Contents::solid);
    if (ours.hit && ours.hit->started_inside) continue;
    const Vec3 across = ours.hit ? ours.hit->normal : normalized(delta);
    const auto agrees = [&](std::optional<double> other, double within) {
      return near(dot(delta, across) * (ours.fraction - other.value_or(1)), 0, within);
    };
    if (agrees(bullet.sweep(round_player, way), 0.1)) {
      agreed_hits += ours.hit ? 1U : 0U;
    } else {
      ++differed;
      CAPTURE(way.start, way.end);
      CHECK(agrees(plain_trace(solids, round_player, way.start, delta), 0.008));
    }
  }
  CHECK(agreed_hits > ways.size() / 3);
  CHECK(differed < ways.size() / 200);
}

void compare_with_bullet(const ColliderSet& world, const std::vector<Way>& ways) {
  const BulletWorld bullet(world, player);
  compare_capsules(world, bullet, ways);
  Agreement agreement{plain_hulls(world)};
  for (const Way& way : ways) {
    agreement.add(world, way, {{}, {}}, trace_ray(world, way.start, way.end),
                  bullet.accurate_ray(way));
    agreement.add(world, way, player, trace_box(world, player, way.start, way.end, Contents::solid),
                  bullet.sweep(way));
  }
  CAPTURE(agreement.compared);
  CHECK(agreement.bullet_errors < agreement.compared / 200);
  CHECK(agreement.hits > agreement.compared / 3);
  CHECK(agreement.grazing < agreement.compared / 10);
}

} // namespace

TEST_CASE("Bullet finds the same hits in the same hulls") {
  Dice dice(5);
  const Collider things = clutter(dice, 100);
  const std::vector<PosedCollider> world{{&things}, {&things, dice.pose(100)}};
  std::vector<Way> ways(2000);
  for (Way& way : ways) way = {dice.within(450), dice.within(450)};
  compare_with_bullet(world, ways);
}

TEST_CASE("Bullet finds the same hits in real levels", "[slow]") {
  NEEDS_REFERENCE_FILES();
  const Arena arena(reference_file(GENERATE(e1m1, e2m4)));
  compare_with_bullet(arena.collider, ways_through(arena, 3000, 600));
}
