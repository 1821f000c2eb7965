#include "checks.hpp"

#include <cmath>
#include <limits>
#include <numbers>

namespace quakemap::test {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double endless = std::numeric_limits<double>::infinity();

Scene one_cube() {
  Scene scene;
  scene.add_box({0, 0, 0}, {16, 16, 16});
  return scene;
}

bool is_refused(const Scene& scene, const MeshOptions& options = {}) {
  const Result<Mesh> result = scene.mesh(options);
  return !result && summary(result.diagnostics()) == "invalid-argument@0";
}

TEST_CASE("nothing gives an empty mesh") {
  CHECK(must(Scene{}.mesh({.keep_hidden = GENERATE(false, true)})) == Mesh{});
}

TEST_CASE("a bad brush costs only itself and is named") {
  Scene scene = one_cube();
  scene.add({{{0, 0, 1}, 8}});
  scene.add_box({0, 0, 0}, {8, 8, 8}).planes[1].distance = -4;
  scene.add_box({0, 0, 0}, {8, 8, 1e8});
  scene.add_box({0, 0, 0}, {8, 8, 8}).planes[0].normal.x = not_a_number;
  scene.add({});
  scene.add_prism(30, 64, 0, 64);
  const Result<Mesh> mesh =
      scene.mesh({.keep_hidden = GENERATE(false, true), .limits = {.max_brush_faces = 20}});
  REQUIRE(mesh);
  CHECK(summary(mesh.diagnostics()) == "open-brush@0 empty-brush@0 limit-exceeded@0 open-brush@0 "
                                       "open-brush@0 limit-exceeded@0");
  CHECK(!has_errors(mesh.diagnostics()));
  for (std::size_t i = 0; i < mesh.diagnostics().size(); ++i) {
    CHECK(mesh.diagnostics()[i].brush == i + 1);
  }
  CHECK(facts_of(*mesh).area == 6 * 256);
}

TEST_CASE("repeated and degenerate planes are passed over") {
  std::vector<Plane> planes = one_cube().brushes[0].planes;
  planes.insert(planes.end(), {{{0, 0, 3}, 48},
                               {{1e-13, 0, 1}, 16},
                               {{}, 1},
                               {{1, 1, 0}, 32},
                               {{1, 1, 1}, endless},
                               {{1e-200, 0, 0}, 1e200}});
  Scene scene;
  scene.add(planes);
  const MeshFacts facts = closed_facts(scene, {.keep_hidden = GENERATE(false, true)});
  CHECK(facts.triangles == 12);
  CHECK(near(facts.volume, 4096, 1e-9));
}

TEST_CASE("a brush thinner than the tolerance leaves no trace") {
  Scene scene = one_cube();
  scene.add_box({4, 4, 16}, {8, 8, 16.0005});
  scene.add_box({40, 0, 0}, {40.0005, 16, 16});
  CHECK(closed_facts(scene).triangles == 12);
}

TEST_CASE("options and input that break their contract are refused") {
  Scene scene = one_cube();
  for (const double bad : {-1.0, not_a_number, endless}) {
    CHECK(is_refused(scene, {.space = {.scale = bad}}));
    CHECK(is_refused(scene, {.chunk_size = bad}));
  }
  CHECK(is_refused(scene, {.space = {.scale = 0}}));
  CHECK(is_refused(scene, {.space = {.up = Axis::minus_x}}));
  scene.pivot.y = not_a_number;
  CHECK(is_refused(scene));

  scene = one_cube();
  scene.brushes[0].faces.pop_back();
  CHECK(is_refused(scene));

  std::vector<SurfaceVertex> vertices{{{0, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}}};
  const std::array<std::uint32_t, 4> indices{0, 1, 2, 3};
  const auto patch = [&](std::size_t first, std::size_t count) {
    return Scene{.patches = {{vertices, std::span(indices).subspan(first, count)}}};
  };
  CHECK(!is_refused(patch(0, 3)));
  CHECK(is_refused(patch(0, 2)));
  CHECK(is_refused(patch(1, 3)));
  vertices[0].position.x = endless;
  CHECK(is_refused(patch(0, 3)));
}

TEST_CASE("broken texture mappings and normals still give sound vertices") {
  const double bad = GENERATE(0.0, 1e300, not_a_number, endless);
  Scene scene = one_cube();
  scene.brushes[0].settings.smoothing_angle = bad;
  for (MeshFace& face : scene.brushes[0].faces) face.uv = {{bad, 0, 0}, {0, bad, bad}, {bad, 0}};
  const std::vector<SurfaceVertex> vertices{
      {{0, 0, 0}, {bad, 0, 0}, {bad, bad}}, {{1, 0, 0}}, {{0, 1, 0}}};
  const std::array<std::uint32_t, 6> indices{0, 1, 2, 0, 1, 1};
  scene.patches.push_back({vertices, indices});
  const Mesh mesh = must(scene.mesh({.chunk_size = 1e-300}));
  CHECK(facts_of(mesh).triangles == 13);
  for (const MeshBatch& batch : mesh.batches) {
    for (const MeshVertex& vertex : batch.vertices) {
      const auto [x, y, z, sign] = vertex.tangent;
      CHECK(near(length(cross(vec(vertex.normal), {x, y, z})), 1, 1e-6));
      CHECK(std::fabs(sign) == 1);
      CHECK(std::isfinite(vertex.uv[0] + vertex.uv[1]));
    }
  }
}

TEST_CASE("of a pile of copies the last stays") {
  Scene scene;
  for (int i = 0; i < 500; ++i) scene.add_box({0, 0, 0}, {16, 16, 16});
  const Mesh mesh = must(scene.mesh());
  REQUIRE(mesh.batches.size() == 1);
  CHECK(mesh.batches[0].texture == 499);
  CHECK(mesh.batches[0].sources.size() == 12);
}

TEST_CASE("a needle has an area in float arithmetic too") {
  const std::array<SurfaceVertex, 4> corners{{{{0.414661199, 4.12491941, -1.51726437}},
                                              {{-0.2130602, 2.07173491, 0.349092394}},
                                              {{-0.213060215, 2.07173491, 0.349092394}},
                                              {{9, 9, 9}}}};
  const std::array<std::uint32_t, 6> indices{0, 1, 2, 0, 1, 3};
  const MeshFacts facts = facts_of(must(Scene{.patches = {{corners, indices}}}.mesh()));
  CHECK(facts.triangles == 2);
  CHECK(facts.flat == 0);
}

TEST_CASE("a star of planks that no cut can part is closed") {
  Scene scene;
  for (int i = 0; i < 60; ++i) {
    scene.add_box({-256, -1, 0}, {256, 1, 8}, rotate_and_round({0, 0, 3.0 * i}));
  }
  const MeshFacts facts = closed_facts(scene);
  // Neighbours part where their edges cross, which leaves a star of 120 kites and 120 oblongs.
  const double parting = 1 / std::tan(std::numbers::pi / 120);
  CHECK(near(facts.volume, 8 * 120 * (parting + 2 * (256 - parting)), 1));
}

TEST_CASE("a round tower of many sides cuts a round hole") {
  Scene scene;
  scene.add_box({-512, -512, -16}, {512, 512, 0});
  scene.add_prism(1000, 256, -8, 64);
  const double disc = 1000 * 256 * 256 * std::tan(std::numbers::pi / 1000);
  const MeshFacts facts = closed_facts(scene);
  CHECK(near(facts.volume / (1024 * 1024 * 16 + disc * 64), 1, 1e-7));
  CHECK(facts.backward == 0);
}

} // namespace
} // namespace quakemap::test
