#include "geometry/rational.hpp"
#include "support/dice.hpp"
#include "support/invariants.hpp"
#include "support/test.hpp"

#include <quakemap/geometry/build.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <vector>

extern "C" {
#include <libqhull_r/geom_r.h>
#include <libqhull_r/libqhull_r.h>
}

using namespace quakemap;

namespace {

/// A tetrahedron that keeps it closed, and planes that hold the origin. Small integers make many
/// planes meet in one corner or touch an edge.
std::vector<Plane> random_brush(test::Dice& dice, bool on_grid) {
  std::vector<Plane> planes{{{1, 1, 1}, 9}, {{1, -1, -1}, 9}, {{-1, 1, -1}, 9}, {{-1, -1, 1}, 9}};
  for (std::size_t count = dice.below(9) + 2; count > 0; --count) {
    const Vec3 normal = on_grid ? dice.whole_point(dice.below(3) == 0 ? 2 : 1) : dice.real_point(1);
    if (normal == Vec3{}) continue;
    planes.push_back({normal, on_grid ? 3 + dice.whole(2) : 3 + dice.real(2)});
    std::swap(planes.back(), planes[dice.below(planes.size())]);
  }
  return planes;
}

/// Each vertex by the plain method, with the planes that it lies on.
std::map<test::RationalPoint, std::set<std::size_t>> all_triples(const std::vector<Plane>& planes) {
  std::map<test::RationalPoint, std::set<std::size_t>> vertices;
  for (std::size_t a = 0; a < planes.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      for (std::size_t c = 0; c < b; ++c) {
        const auto point = test::intersection(planes[a], planes[b], planes[c]);
        const auto holds = [&point](const Plane& plane) {
          return test::rational_side(*point, plane) <= 0;
        };
        if (point && std::all_of(planes.begin(), planes.end(), holds))
          vertices[*point].insert({a, b, c});
      }
    }
  }
  return vertices;
}

struct HullSize {
  double volume;
  double area;
};

HullSize by_qhull(std::vector<double> coordinates) {
  qhT state;
  qh_zero(&state, stderr);
  std::string command = "qhull Pp";
  const int failed = qh_new_qhull(&state, 3, static_cast<int>(coordinates.size() / 3),
                                  coordinates.data(), 0, command.data(), nullptr, stderr);
  if (failed == 0) qh_getarea(&state, state.facet_list);
  const HullSize size{state.totvol, state.totarea};
  qh_freeqhull(&state, 0);
  int blocks = 0;
  int bytes = 0;
  qh_memfreeshort(&state, &blocks, &bytes);
  REQUIRE(failed == 0);
  return size;
}

} // namespace

TEST_CASE("random brushes agree with all triples in rationals and with Qhull") {
  const bool on_grid = GENERATE(true, false);
  test::Dice dice(5);
  for (int round = 0; round < 250; ++round) {
    INFO("on grid " << on_grid << " round " << round);
    const std::vector<Plane> planes = random_brush(dice, on_grid);
    const Polyhedron solid = test::must(build_polyhedron(planes));
    REQUIRE(test::broken_invariant(solid, planes).empty());

    const auto expected = all_triples(planes);
    REQUIRE(solid.vertices().size() == expected.size());
    std::vector<double> coordinates;
    std::vector<std::set<std::uint32_t>> on_plane(planes.size());
    for (const auto& [point, faces] : expected) {
      const Vec3 p = test::approximate(point);
      const auto found = std::find_if(solid.vertices().begin(), solid.vertices().end(),
                                      [p](Vec3 vertex) { return test::near(vertex, p, 1e-10); });
      REQUIRE(found != solid.vertices().end());
      for (const std::size_t face : faces)
        on_plane[face].insert(static_cast<std::uint32_t>(found - solid.vertices().begin()));
      coordinates.insert(coordinates.end(), {p.x, p.y, p.z});
    }
    for (const Polygon polygon : solid.polygons()) {
      REQUIRE(std::set(polygon.indices().begin(), polygon.indices().end()) ==
              on_plane[polygon.face()]);
    }
    const HullSize hull = by_qhull(coordinates);
    REQUIRE(test::near(solid.volume(), hull.volume, 1e-9 * hull.volume));
    REQUIRE(test::near(solid.area(), hull.area, 1e-9 * hull.area));
  }
}

TEST_CASE("turning a grid brush off the grid keeps its vertices") {
  test::Dice dice(6);
  PolyhedronBuilder builder;
  for (int round = 0; round < 2000; ++round) {
    INFO("round " << round);
    std::vector<Plane> planes = random_brush(dice, true);
    const Polyhedron before = builder.build(planes);
    const Vec3 x = normalized(dice.real_point(1));
    const Vec3 y = normalized(cross(x, dice.real_point(1)));
    const Vec3 shift = dice.real_point(4000);
    for (Plane& plane : planes) {
      plane.normal = x * plane.normal.x + y * plane.normal.y + cross(x, y) * plane.normal.z;
      plane.distance += dot(plane.normal, shift);
    }
    const Polyhedron& after = builder.build(planes);
    REQUIRE(test::broken_invariant(after, planes).empty());
    REQUIRE(after.vertices().size() == before.vertices().size());
    REQUIRE(after.polygons().size() == before.polygons().size());
    REQUIRE(test::near(after.volume(), before.volume(), 1e-8 * before.volume()));
  }
}
