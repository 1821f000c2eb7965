#include "checks.hpp"

namespace quakemap::test {
namespace {

void check_closed_when_turned(const std::filesystem::path& path) {
  INFO(path.string());
  const MeshFacts plain = facts_of(scenes_of(path));
  const MeshFacts turned = facts_of(scenes_of(path, rotate_and_round({17, 41, 73})));
  CHECK(plain.open_edges + turned.open_edges == 0);
  CHECK(plain.flat + turned.flat == 0);
  CHECK(near(turned.volume, plain.volume, 1e-4 * plain.volume));
  // Walls that stayed between touching brushes would show in the area. One map has planes through
  // points so close together that rounding them opens real gaps, of up to 0.007.
  if (path.filename() == "trenchbroom__subtrahend.map") return;
  CHECK(near(turned.area, plain.area, 0.001 * plain.area));
}

TEST_CASE("the samples are closed also when rotated and rounded") {
  for (const std::filesystem::path& path : files_in(sample(""))) check_closed_when_turned(path);
}

TEST_CASE("the same input gives the same mesh") {
  const Scene scene = scenes_of(sample("courtyard.map"), rotate_and_round({5, 6, 7})).at(0);
  CHECK(must(scene.mesh()) == must(scene.mesh()));
}

TEST_CASE("the Quake corpus is closed also when rotated and rounded", "[slow]") {
  NEEDS_REFERENCE_FILES();
  for (const char* folder : {"corpus/quake", "corpus/quake-valve220", "corpus/quake3"}) {
    for (const std::filesystem::path& path : files_in(reference_file(folder))) {
      check_closed_when_turned(path);
    }
  }
}

} // namespace
} // namespace quakemap::test
