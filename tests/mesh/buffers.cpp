#include "checks.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace quakemap::test {
namespace {

Vec3 tangent_part(const MeshVertex& vertex) {
  return {vertex.tangent[0], vertex.tangent[1], vertex.tangent[2]};
}

/// Checks the tangents of a flat mesh against how its own UVs change across each triangle.
void check_tangents(const Mesh& mesh, VDirection v_direction) {
  for (const MeshBatch& batch : mesh.batches) {
    for (std::size_t i = 0; i < batch.indices.size(); i += 3) {
      const auto at = [&](std::size_t k) { return batch.vertices[batch.indices[i + k]]; };
      const auto uv = [&](std::size_t k) { return Vec2{at(k).uv[0], at(k).uv[1]}; };
      const Vec3 ab = vec(at(1).position) - vec(at(0).position);
      const Vec3 ac = vec(at(2).position) - vec(at(0).position);
      const Vec2 s = uv(1) - uv(0);
      const Vec2 t = uv(2) - uv(0);
      const double determinant = s.x * t.y - s.y * t.x;
      const Vec3 along_u = (ab * t.y - ac * s.y) / determinant;
      const Vec3 along_v = (ac * s.x - ab * t.x) / determinant;
      const Vec3 image_up = v_direction == VDirection::up ? along_v : -along_v;
      CHECK(near(tangent_part(at(0)), normalized(along_u), 1e-4));
      CHECK(dot(cross(vec(at(0).normal), tangent_part(at(0))), image_up) * at(0).tangent[3] > 0);
    }
  }
}

std::set<std::array<float, 3>> normals_at(const Mesh& mesh, Vec3 point) {
  std::set<std::array<float, 3>> normals;
  for (const MeshBatch& batch : mesh.batches) {
    for (const MeshVertex& vertex : batch.vertices) {
      if (near(vec(vertex.position), point, 1e-3)) normals.insert(vertex.normal);
    }
  }
  return normals;
}

/// A 32-unit square on the floor, with U along +X and V along -Y.
const std::array<SurfaceVertex, 4> square_vertices{{{{0, 0, 0}, {0, 0, 1}, {0, 1}},
                                                    {{32, 0, 0}, {0, 0, 1}, {1, 1}},
                                                    {{32, 32, 0}, {0, 0, 1}, {1, 0}},
                                                    {{0, 32, 0}, {0, 0, 1}, {0, 0}}}};
constexpr std::array<std::uint32_t, 6> square_indices{0, 1, 2, 0, 2, 3};

TEST_CASE("spaces place the axes as their engines do") {
  const Vec3 point{1, 2, 3};
  CHECK(Space{}.point(point) == point);
  CHECK(Space{.scale = 2, .up = Axis::y}.point(point) == Vec3{2, 6, -4});
  CHECK(Space{.up = Axis::y, .forward = Axis::z}.point(point) == Vec3{2, 3, 1});
  CHECK(Space{.up = Axis::y, .handedness = Handedness::left}.point(point) == Vec3{1, 3, 2});
  CHECK(Space{.handedness = Handedness::left}.point(point) == Vec3{1, -2, 3});
  CHECK(Space{.v_direction = VDirection::up}.uv({0.5, 0.25}) == Vec2{0.5, 0.75});
}

TEST_CASE("a box follows the space") {
  const Space space{.scale = 2, .up = Axis::y};
  CHECK(space.bounds({{-1, -2, -3}, {4, 5, 6}}) == Bounds{{-2, -6, -10}, {8, 12, 4}});
  CHECK(space.bounds({}).empty());
}

TEST_CASE("every attribute follows the pivot and the space") {
  const bool keep_hidden = GENERATE(false, true);
  const Space space{.scale = 0.25,
                    .up = GENERATE(Axis::z, Axis::minus_y),
                    .handedness = GENERATE(Handedness::right, Handedness::left),
                    .winding = GENERATE(Winding::anticlockwise, Winding::clockwise),
                    .v_direction = GENERATE(VDirection::down, VDirection::up)};
  // Skewed, and mirrored on every other face.
  const UvMap uv{{0.03, 0.01, 0.02}, {0.01, -0.04, 0.05}, {0.5, 0.25}, UvUnit::repeats};
  Scene scene;
  for (MeshFace& face : scene.add_box({0, 0, 0}, {16, 32, 64}).faces) face.uv = uv;
  scene.pivot = {8, 4, 2};
  const Mesh mesh = must(scene.mesh({.space = space, .keep_hidden = keep_hidden}));
  REQUIRE(mesh.batches.size() == 1);
  const MeshBatch& batch = mesh.batches[0];
  CHECK(batch.vertices.size() == 24);
  const auto to_map = [&](Vec3 v) {
    return Vec3{dot(v, space.direction({1, 0, 0})), dot(v, space.direction({0, 1, 0})),
                dot(v, space.direction({0, 0, 1}))};
  };
  for (std::size_t i = 0; i < batch.indices.size(); ++i) {
    const MeshVertex& vertex = batch.vertices[batch.indices[i]];
    const Plane& plane = scene.brushes[0].planes.at(batch.sources[i / 3]);
    const Vec3 position = to_map(vec(vertex.position)) / space.scale + scene.pivot;
    CHECK(dot(plane.normal, position) == plane.distance);
    CHECK(to_map(vec(vertex.normal)) == plane.normal);
    CHECK(near(Vec2{vertex.uv[0], vertex.uv[1]}, space.uv(uv(position)), 1e-6));
  }
  const bool reversed =
      (space.handedness == Handedness::left) != (space.winding == Winding::clockwise);
  CHECK(facts_of(mesh).backward == (reversed ? 12U : 0U));
  check_tangents(mesh, space.v_direction);
}

TEST_CASE("patches share batches with faces and are neither hidden nor hiding") {
  Scene scene;
  scene.add_box({-64, -64, -64}, {64, 64, 64});
  scene.patches = {{square_vertices, square_indices, 0, 77},
                   {square_vertices, square_indices, 9, 78}};
  const Mesh mesh = must(scene.mesh());
  REQUIRE(mesh.batches.size() == 2);
  CHECK(mesh.batches[0].sources.size() == 14);
  CHECK(areas_by_source(mesh).at(77) == 32 * 32);
  const MeshBatch& batch = mesh.batches[1];
  CHECK(batch.texture == 9);
  CHECK(batch.sources == std::vector<std::uint32_t>{78, 78});
  REQUIRE(batch.vertices.size() == 4);
  CHECK(batch.vertices[1] == MeshVertex{{32, 0, 0}, {0, 0, 1}, {1, 0, 0, 1}, {1, 1}});

  scene.brushes.clear();
  const Space unity{1, Axis::y, Axis::x, Handedness::left, Winding::clockwise, VDirection::up};
  check_tangents(must(scene.mesh({.space = unity})), VDirection::up);
}

TEST_CASE("chunks part the same triangles and bound them") {
  const Scene scene = pillars(64);
  const Mesh whole = must(scene.mesh());
  CHECK(whole.chunks == std::vector<MeshChunk>{{0, 2, {{0, 0, -16}, {512, 512, 128}}}});

  const Mesh mesh = must(scene.mesh({.chunk_size = 200}));
  CHECK(areas_by_source(mesh) == areas_by_source(whole));
  CHECK(facts_of(mesh).open_edges == 0);
  CHECK(mesh.bounds == whole.bounds);
  std::set<std::array<double, 3>> all_cubes;
  std::uint32_t next = 0;
  for (const MeshChunk& chunk : mesh.chunks) {
    REQUIRE(chunk.first_batch == next);
    Bounds bounds;
    std::set<std::array<double, 3>> cubes;
    for (; next < chunk.first_batch + chunk.batch_count; ++next) {
      const MeshBatch& batch = mesh.batches.at(next);
      CHECK(&mesh.chunks.at(batch.chunk) == &chunk);
      for (const MeshVertex& vertex : batch.vertices) bounds.add(vec(vertex.position));
      for (std::size_t i = 0; i < batch.sources.size(); ++i) {
        const Vec3 at =
            (corner_of(batch, i, 0) + corner_of(batch, i, 1) + corner_of(batch, i, 2)) / 600;
        cubes.insert({std::floor(at.x), std::floor(at.y), std::floor(at.z)});
      }
    }
    CHECK(bounds == chunk.bounds);
    CHECK(cubes.size() == 1);
    all_cubes.merge(cubes);
  }
  CHECK(next == mesh.batches.size());
  CHECK(all_cubes.size() == mesh.chunks.size());
}

TEST_CASE("a smoothed prism has round sides and flat ends") {
  Scene scene;
  scene.add_prism(12, 64, 0, 32).settings.smoothing_angle = GENERATE(30.0, 89.0);
  const Mesh mesh = must(scene.mesh({.keep_hidden = GENERATE(false, true)}));
  for (const MeshVertex& vertex : mesh.batches.at(0).vertices) {
    const Vec3 outward = normalized(Vec3{vertex.position[0], vertex.position[1], 0});
    CHECK((std::fabs(vertex.normal[2]) == 1 || near(vec(vertex.normal), outward, 1e-6)));
    CHECK(near(dot(vec(vertex.normal), tangent_part(vertex)), 0, 1e-6));
    CHECK(near(length(tangent_part(vertex)), 1, 1e-6));
  }
}

TEST_CASE("smoothing crosses brushes within both angles and one group") {
  // A roof of two brushes, whose halves differ by 2 * atan(1/4), or 28 degrees.
  Scene scene;
  for (const double side : {-1.0, 1.0}) {
    SceneBrush& half = scene.add_box({32 * side - 32, 0, 0}, {32 * side + 32, 64, 64});
    half.planes[5] = {{side, 0, 4}, 256};
    half.settings.smoothing_angle = 45;
  }
  const MeshOptions options{.keep_hidden = GENERATE(false, true)};
  const auto is_smooth = [&] {
    const auto normals = normals_at(must(scene.mesh(options)), {0, 0, 64});
    return std::any_of(normals.begin(), normals.end(),
                       [](const auto& normal) { return near(vec(normal), Vec3{0, 0, 1}, 1e-6); });
  };
  CHECK(is_smooth());
  scene.brushes[1].settings.smoothing_angle = 27;
  CHECK(!is_smooth());
  scene.brushes[1].settings.smoothing_angle = 29;
  CHECK(is_smooth());
  scene.brushes[1].settings.smoothing_group = 1;
  CHECK(!is_smooth());
}

TEST_CASE("a smooth corner does not depend on how its faces are cut") {
  Scene scene;
  scene.add_box({0, 0, 0}, {8, 32, 128}).settings.smoothing_angle = 90;
  const Mesh mesh = must(scene.mesh());
  for (const MeshVertex& vertex : mesh.batches.at(0).vertices) {
    for (const float part : vertex.normal) CHECK(near(std::fabs(part), std::sqrt(1 / 3.0), 1e-6));
  }
}

} // namespace
} // namespace quakemap::test
