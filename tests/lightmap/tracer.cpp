// The tracer against every triangle in turn.

#include "support/dice.hpp"
#include "support/test.hpp"

#include <quakemap/lightmap/triangle_tracer.hpp>

using namespace quakemap;
using namespace quakemap::detail;
using namespace quakemap::test;

namespace {

using Soup = std::vector<std::array<Vec3, 3>>;

constexpr auto always = [](auto&&... /*hit*/) { return true; };

/// Lone triangles and pairs, on the grid and off it.
Soup soup_of(Dice& dice) {
  Soup soup;
  for (int i = 0; i < 150; ++i) {
    const Vec3 a = dice.whole_point(200);
    const Vec3 u = i % 2 == 0 ? Vec3{dice.whole(90), 0, 0} : dice.whole_point(60);
    const Vec3 v = i % 2 == 0 ? Vec3{0, 0, dice.whole(90)} : dice.whole_point(60);
    soup.push_back({a, a + u, a + u + v});
    if (i % 3 != 0) soup.push_back({a, a + u + v, a + v});
  }
  return soup;
}

/// The nearest distance, or 1e9. Nothing where a ray passes so near an edge that either is right.
std::optional<double> nearest_in(const Soup& soup, Vec3 from, Vec3 way) {
  double best = 1e9;
  for (const auto& corners : soup) {
    const Vec3 normal = normalized(cross(corners[1] - corners[0], corners[2] - corners[0]));
    if (normal == Vec3{}) continue;
    const double distance = dot(corners[0] - from, normal) / dot(way, normal);
    double depth = 1e9;
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3 inward = normalized(cross(corners[(i + 1) % 3] - corners[i], way));
      depth = lesser(depth, dot(from - corners[i], inward) * (dot(way, normal) > 0 ? -1 : 1));
    }
    if (depth > -0.1 && (depth < 0.1 || std::fabs(distance) * length(way) < 0.1))
      return std::nullopt;
    if (depth > 0 && distance > 0) best = lesser(best, distance);
  }
  return best;
}

} // namespace

TEST_CASE("a ray finds the nearest triangle") {
  Dice dice(1);
  const Soup soup = soup_of(dice);
  const TriangleTracer tracer(soup);
  int hits = 0;
  for (int i = 0; i < 600; ++i) {
    const Vec3 way = i % 4 == 0 ? Vec3{0, -1, 0} : dice.direction();
    const Vec3 from = dice.within(200) - way * (i % 5 == 0 ? 1e7 : 0);
    const std::optional<double> exact = nearest_in(soup, from, way);
    if (!exact) continue;
    const std::optional<TriangleHit> hit = tracer.nearest(from, way, 1e8, always);
    REQUIRE(near(hit ? hit->distance : 1e9, *exact, 0.02));
    REQUIRE(tracer.any(from, way, 1e8, always).has_value() == hit.has_value());
    if (!hit) continue;
    ++hits;
    const auto& [a, b, c] = soup[hit->triangle];
    CHECK(hit->front == (dot(cross(b - a, c - a), way) < 0));
    CHECK(near(nearest_in({soup[hit->triangle]}, from, way).value_or(0), *exact, 0.02));
    CHECK(!tracer.nearest(from, way, *exact - 0.05, always));
  }
  CHECK(hits > 150);
  CHECK(!TriangleTracer({}).any({}, {1, 0, 0}, 1, always));
}

TEST_CASE("a bundle finds what its rays find one by one") {
  Dice dice(2);
  const Soup soup = soup_of(dice);
  std::vector<TracedTriangle> triangles;
  for (const auto& [a, b, c] : soup) triangles.push_back({{narrow(a), narrow(b), narrow(c)}});
  const Tracer tracer(triangles);
  std::array<int, 2> seen{};
  for (int round = 0; round < 40; ++round) {
    const Vec3 center = dice.within(200);
    std::vector<Vec3f> points(1 + dice.below(round % 4 == 0 ? 64 : 20));
    for (Vec3f& point : points) point = narrow(center + dice.within(50));
    Bundle bundle;
    bundle.assign(points);
    const Vec3f light = narrow(center + dice.within(round % 2 == 0 ? 40 : 300));
    const Vec3f way = narrow(dice.direction());
    const Facet* blocker = nullptr;
    const PointMask lit = tracer.in_sight(bundle, light, bundle.all(), {}, always, blocker);
    PointValues distances{};
    const PointMask ended =
        tracer.follow(bundle, way, 1e9F, bundle.all(), {}, always, always, distances);
    for (unsigned i = 0; i < bundle.count; ++i) {
      if (const auto exact = nearest_in(soup, widen(points[i]), widen(light - points[i]))) {
        REQUIRE(((lit & point_bit(i)) != 0) == (*exact > 1));
        ++seen[*exact > 1 ? 1 : 0];
      }
      if (const auto exact = nearest_in(soup, widen(points[i]), widen(way))) {
        REQUIRE(near(distances[i], *exact, 0.02));
        REQUIRE(((ended & point_bit(i)) != 0) == (*exact < 1e9));
      }
    }
  }
  CHECK(std::min(seen[0], seen[1]) > 50);
}

TEST_CASE("no ray slips through the edges or corners of a closed solid") {
  Dice dice(3);
  for (int round = 0; round < 50; ++round) {
    const Pose pose = dice.pose(30000);
    const auto tip = [&](unsigned axis, unsigned sides) {
      Vec3 point;
      point[axis] = (sides >> axis & 1U) != 0 ? 700 : -300;
      return pose.to_world(point);
    };
    Soup soup;
    for (unsigned sides = 0; sides < 8; ++sides)
      soup.push_back({tip(0, sides), tip(1, sides), tip(2, sides)});
    const TriangleTracer tracer(soup);
    for (const auto& [a, b, c] : soup) {
      const Vec3 from = pose.origin + dice.within(50);
      for (const Vec3 target : {a, a + (b - a) * dice.between(0, 1), (b + c) / 2})
        REQUIRE(tracer.any(from, target - from, 2, always));
    }
  }
}
