#include "checks.hpp"

#include <quakemap/geometry/build.hpp>

namespace quakemap::test {
namespace {

constexpr Vec3 odd_angles{17, 41, 73};

/// The area of the faces that rounding moves by over half of the distance within which two planes
/// count as one. Their points lie close together, and a real gap may open beside them.
double area_of_moved_faces(const std::vector<Scene>& plain, const std::vector<Scene>& turned) {
  const PointMap exactly = rotate_and_round(odd_angles, 10);
  PolyhedronBuilder builder;
  double area = 0;
  for (std::size_t s = 0; s < plain.size(); ++s) {
    for (std::size_t b = 0; b < plain[s].brushes.size(); ++b) {
      for (const Polygon polygon : builder.build(plain[s].brushes[b].planes).polygons()) {
        const Plane plane = normalized(turned[s].brushes[b].planes[polygon.face()]);
        bool moved = false;
        Vec3 doubled;
        for (std::size_t i = 0; i < polygon.size(); ++i) {
          moved |= std::fabs(dot(plane.normal, exactly(polygon[i])) - plane.distance) > 0.0005;
          doubled = doubled + cross(polygon[i], polygon[(i + 1) % polygon.size()]);
        }
        area += moved ? length(doubled) / 2 : 0;
      }
    }
  }
  return area;
}

/// Returns whether rounding opened gaps.
bool check_closed_when_turned(const std::filesystem::path& path) {
  INFO(path.string());
  const std::vector<Scene> scenes = scenes_of(path);
  const std::vector<Scene> turned_scenes = scenes_of(path, rotate_and_round(odd_angles));
  const MeshFacts plain = facts_of(scenes);
  const MeshFacts turned = facts_of(turned_scenes);
  CHECK((plain.volume > 0) == !scenes.empty());
  CHECK(plain.open_edges + turned.open_edges == 0);
  CHECK(plain.flat + turned.flat == 0);
  CHECK(near(turned.volume, plain.volume, 1e-4 * plain.volume));
  // Walls that stayed between touching brushes would show in the area.
  CHECK(turned.area >= 0.999 * plain.area);
  if (turned.area <= 1.001 * plain.area) return false;
  CHECK(turned.area - plain.area < 2 * area_of_moved_faces(scenes, turned_scenes));
  return true;
}

TEST_CASE("the samples are closed also when rotated and rounded") {
  for (const std::filesystem::path& path : files_in(sample(""))) {
    CHECK(!check_closed_when_turned(path));
  }
}

TEST_CASE("the same input gives the same mesh") {
  const Scene scene = scenes_of(sample("courtyard.map"), rotate_and_round({5, 6, 7})).at(0);
  CHECK(must(scene.mesh()) == must(scene.mesh()));
}

TEST_CASE("the Quake corpus is closed also when rotated and rounded", "[slow]") {
  NEEDS_REFERENCE_FILES();
  int maps_with_gaps = 0;
  for (const char* folder : {"corpus/quake", "corpus/quake-valve220", "corpus/quake3"}) {
    for (const std::filesystem::path& path : files_in(reference_file(folder))) {
      maps_with_gaps += check_closed_when_turned(path);
    }
  }
  CHECK(maps_with_gaps <= 1);
}

} // namespace
} // namespace quakemap::test
