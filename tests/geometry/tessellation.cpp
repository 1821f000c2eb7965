#include "support/dice.hpp"
#include "support/test.hpp"

#include <quakemap/geometry/tessellate.hpp>

#include <map>

using namespace quakemap;

namespace {

template <class Place> ControlGrid grid_of(std::size_t width, std::size_t height, Place place) {
  ControlGrid grid{width, height};
  for (std::size_t i = 0; i < width; ++i) {
    for (std::size_t j = 0; j < height; ++j) {
      const Vec2 at{static_cast<double>(i), static_cast<double>(j)};
      grid.points.push_back({place(at), at * 0.5});
    }
  }
  return grid;
}

/// By Bernstein polynomials. The grid's UVs are its parameters: one unit for each piece.
Vec3 true_point(const ControlGrid& grid, Vec2 uv) {
  const auto piece = [](double t, std::size_t size) {
    return std::min(static_cast<std::size_t>(t), size / 2 - 1);
  };
  const auto weights = [](double t) {
    return std::array{(1 - t) * (1 - t), 2 * t * (1 - t), t * t};
  };
  const std::size_t column = piece(uv.x, grid.width);
  const std::size_t row = piece(uv.y, grid.height);
  Vec3 sum;
  for (std::size_t k = 0; k < 9; ++k) {
    sum += grid.points[(2 * column + k / 3) * grid.height + 2 * row + k % 3].position *
           (weights(uv.x - static_cast<double>(column))[k / 3] *
            weights(uv.y - static_cast<double>(row))[k % 3]);
  }
  return sum;
}

ControlGrid hill() {
  return grid_of(3, 3,
                 [](Vec2 at) { return Vec3{32 * at.x, 32 * at.y, at == Vec2{1, 1} ? 64.0 : 0.0}; });
}

} // namespace

TEST_CASE("a fixed level gives that many segments and faces the front") {
  const Surface surface =
      test::must(tessellate(hill(), {.width_segments = 2, .height_segments = 4}));
  REQUIRE(surface.width == 3);
  REQUIRE(surface.height == 5);
  CHECK(surface.indices.size() == 3 * 16);
  const SurfaceVertex middle = surface.vertices[7];
  CHECK(middle.position == Vec3{32, 32, 16});
  CHECK(middle.normal == Vec3{0, 0, 1});
  CHECK(middle.uv == Vec2{0.5, 0.5});
  const auto corner = [&](std::size_t i) { return surface.vertices[surface.indices[i]].position; };
  CHECK(cross(corner(1) - corner(0), corner(2) - corner(0)).z > 0);
}

TEST_CASE("triangles stay within the stated error and leave no crack") {
  test::Dice dice(7);
  for (const double error : {8.0, 1.0, 0.3}) {
    const ControlGrid grid =
        grid_of(5, 7, [&](Vec2 at) { return Vec3{40 * at.x, 40 * at.y, 0} + dice.real_point(30); });
    const Surface surface = test::must(tessellate(grid, {.max_error = error}));
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
    double worst = 0;
    for (std::size_t i = 0; i < surface.indices.size(); ++i) {
      const std::uint32_t from = surface.indices[i];
      const std::uint32_t to = surface.indices[i % 3 == 2 ? i - 2 : i + 1];
      edges[std::minmax(from, to)] += from < to ? 1 : -1;
      const SurfaceVertex a = surface.vertices[from];
      const SurfaceVertex b = surface.vertices[to];
      worst = std::max(
          worst, length((a.position + b.position) * 0.5 - true_point(grid, (a.uv + b.uv) * 0.5)));
    }
    CHECK(worst <= error);
    CHECK(worst > error / 10);
    const auto open = std::count_if(edges.begin(), edges.end(),
                                    [](const auto& edge) { return edge.second != 0; });
    CHECK(static_cast<std::size_t>(open) == 2 * (surface.width + surface.height - 2));
  }
}

TEST_CASE("a flat patch needs two triangles") {
  const ControlGrid flat = grid_of(3, 3, [](Vec2 at) { return Vec3{at.x * 99, at.y * 50, 7}; });
  CHECK(test::must(tessellate(flat)).indices.size() == 6);
}

TEST_CASE("a cone has normals at its tip and across its seam") {
  const std::array<Vec2, 9> ring{
      {{1, 0}, {1, 2}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {2, -1}, {1, 0}}};
  const ControlGrid cone = grid_of(9, 3, [&ring](Vec2 at) {
    const Vec2 out = ring[static_cast<std::size_t>(at.x)] * (32 - 16 * at.y);
    return Vec3{out.x, out.y, 32 * at.y};
  });
  const Surface surface = test::must(tessellate(cone, {.width_segments = 4, .height_segments = 2}));
  for (const SurfaceVertex& vertex : surface.vertices) {
    CHECK(test::near(length(vertex.normal), 1, 1e-12));
    CHECK(vertex.normal.z > 0.3);
  }
  CHECK(surface.vertices[0].normal == surface.vertices[16 * 3].normal);
  CHECK(surface.indices.size() == 3 * 16 * 3);
}

TEST_CASE("a bad grid or too many triangles is refused") {
  CHECK(tessellate(ControlGrid{3, 3}).diagnostics().at(0).code == Code::invalid_argument);
  CHECK(tessellate(hill(), {.max_error = 0}).diagnostics().at(0).code == Code::invalid_argument);
  CHECK(tessellate(hill(), {.max_error = 1e-300}).diagnostics().at(0).code == Code::limit_exceeded);
  CHECK(tessellate(hill(), {.width_segments = 4000000000}).diagnostics().at(0).code ==
        Code::limit_exceeded);
}
