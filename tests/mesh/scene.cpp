#include "scene.hpp"

#include <quakemap/compiled.hpp>
#include <quakemap/mesh/detail/shading.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <map>
#include <numbers>
#include <stdexcept>
#include <utility>

namespace quakemap::test {

namespace {

using EdgeBits = std::array<std::uint32_t, 6>;

std::size_t count_open(std::vector<std::pair<EdgeBits, int>>& edges) {
  std::sort(edges.begin(), edges.end());
  std::size_t open = 0;
  int balance = 0;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    balance += edges[i].second;
    if (i + 1 < edges.size() && edges[i + 1].first == edges[i].first) continue;
    open += std::size_t{std::exchange(balance, 0) != 0};
  }
  return open;
}

bool is_flat_in_floats(const MeshVertex& a, const MeshVertex& b, const MeshVertex& c) {
  bool flat = true;
  for (std::size_t i = 0, j = 2; i < 3; j = i++) {
    flat &= (b.position[i] - a.position[i]) * (c.position[j] - a.position[j]) ==
            (b.position[j] - a.position[j]) * (c.position[i] - a.position[i]);
  }
  return flat;
}

/// The face's own points, or three points on the plane of a face that has none.
std::array<Vec3, 3> points_of(Face face) {
  if (const auto points = face.definition().points) return *points;
  const Plane unit = normalized(face.plane());
  const Vec3 right = detail::tangent_of(unit.normal, {}) * 1024;
  const Vec3 foot = unit.normal * unit.distance;
  return {foot + right, foot, foot + cross(unit.normal, right)};
}

} // namespace

PointMap rotate_and_round(Vec3 degrees, int decimals) {
  return [degrees, scale = std::pow(10.0, decimals)](Vec3 point) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const double angle = degrees[axis] * std::numbers::pi / 180;
      const double a = point[(axis + 1) % 3];
      const double b = point[(axis + 2) % 3];
      point[(axis + 1) % 3] = a * std::cos(angle) - b * std::sin(angle);
      point[(axis + 2) % 3] = a * std::sin(angle) + b * std::cos(angle);
    }
    point = point * scale;
    return Vec3{std::round(point.x), std::round(point.y), std::round(point.z)} / scale;
  };
}

SceneBrush& Scene::add(std::vector<Plane> planes) {
  const auto index = static_cast<std::uint32_t>(brushes.size());
  SceneBrush& brush = brushes.emplace_back();
  for (std::uint32_t i = 0; i < planes.size(); ++i) {
    brush.faces.push_back({.texture = index, .source = 100 * index + i});
  }
  brush.planes = std::move(planes);
  return brush;
}

SceneBrush& Scene::add_box(Vec3 min, Vec3 max, const PointMap& move) {
  std::vector<Plane> planes;
  for (std::size_t side = 0; side < 6; ++side) {
    const bool high = side % 2 == 1;
    const std::size_t u = (side / 2 + (high ? 1 : 2)) % 3;
    const std::size_t v = (side / 2 + (high ? 2 : 1)) % 3;
    std::array<Vec3, 3> points;
    points.fill(high ? max : min);
    points[0][u] = high ? min[u] : max[u];
    points[2][v] = high ? min[v] : max[v];
    for (Vec3& point : points) point = move ? move(point) : point;
    planes.push_back(plane_from_points(points[0], points[1], points[2]));
  }
  return add(std::move(planes));
}

SceneBrush& Scene::add_prism(int sides, double inner_radius, double bottom, double top) {
  std::vector<Plane> planes{{{0, 0, -1}, -bottom}, {{0, 0, 1}, top}};
  for (int i = 0; i < sides; ++i) {
    const double angle = 2 * std::numbers::pi * i / sides;
    planes.push_back({{std::cos(angle), std::sin(angle), 0}, inner_radius});
  }
  return add(std::move(planes));
}

Result<Mesh> Scene::mesh(const MeshOptions& options) const {
  std::vector<MeshBrush> views;
  views.reserve(brushes.size());
  for (const SceneBrush& brush : brushes) {
    MeshBrush& view = views.emplace_back(brush.settings);
    view.planes = brush.planes;
    view.faces = brush.faces;
  }
  return compiled::build_mesh({views, patches, pivot}, options);
}

Scene pillars(int count) {
  const auto row = static_cast<int>(std::ceil(std::sqrt(count)));
  Scene scene;
  scene.add_box({0, 0, -16}, {64.0 * row, 64.0 * row, 0});
  for (int i = 0; i < count; ++i) {
    const std::div_t place = std::div(i, row);
    const Vec3 corner{64.0 * place.rem + 16, 64.0 * place.quot + 16, 0};
    for (MeshFace& face : scene.add_box(corner, corner + Vec3{32, 32, 128}).faces) face.texture = 1;
  }
  return scene;
}

std::vector<Scene> scenes_of(const std::filesystem::path& map, const PointMap& move) {
  ParseOptions options;
  options.recover = true;
  const Result<Map> loaded = compiled::load(map, options);
  if (!loaded) throw std::runtime_error("cannot load " + map.string());
  std::map<std::string_view, std::uint32_t> textures;
  std::vector<Scene> scenes;
  for (const Entity entity : loaded->entities()) {
    if (entity.brushes().empty()) continue;
    Scene& scene = scenes.emplace_back();
    for (const Brush brush : entity.brushes()) {
      SceneBrush& added = scene.brushes.emplace_back();
      for (const Face face : brush.faces()) {
        Plane plane = face.plane();
        if (move && plane.normal != Vec3{}) {
          const auto [a, b, c] = points_of(face);
          plane = plane_from_points(move(a), move(b), move(c));
        }
        const auto next = static_cast<std::uint32_t>(textures.size());
        added.planes.push_back(plane);
        added.faces.push_back(
            {textures.emplace(face.texture(), next).first->second, face.uv_map(), face.line()});
      }
    }
  }
  return scenes;
}

MeshFacts& MeshFacts::operator+=(const MeshFacts& other) {
  triangles += other.triangles;
  open_edges += other.open_edges;
  flat += other.flat;
  backward += other.backward;
  backward_area += other.backward_area;
  area += other.area;
  volume += other.volume;
  return *this;
}

MeshFacts facts_of(const Mesh& mesh, const std::function<bool(std::uint32_t)>& counts) {
  MeshFacts facts;
  std::vector<std::pair<EdgeBits, int>> edges;
  const Vec3 center = mesh.bounds.empty() ? Vec3{} : mesh.bounds.center();
  for (const MeshBatch& batch : mesh.batches) {
    if (counts && !counts(batch.texture)) continue;
    for (std::size_t i = 0; i < batch.indices.size(); i += 3) {
      const auto at = [&](std::size_t corner) -> const MeshVertex& {
        return batch.vertices.at(batch.indices.at(i + corner % 3));
      };
      for (std::size_t corner = 0; corner < 3; ++corner) {
        std::array ends{at(corner).position, at(corner + 1).position};
        const bool reversed = ends[1] < ends[0];
        if (reversed) std::swap(ends[0], ends[1]);
        edges.emplace_back(std::bit_cast<EdgeBits>(ends), reversed ? -1 : 1);
      }
      const Vec3 a = vec(at(0).position);
      const Vec3 normal = cross(vec(at(1).position) - a, vec(at(2).position) - a);
      const bool backward = dot(normal, vec(at(0).normal)) < 0;
      facts += {.triangles = 1,
                .flat = std::size_t{normal == Vec3{} || is_flat_in_floats(at(0), at(1), at(2))},
                .backward = std::size_t{backward},
                .backward_area = backward ? length(normal) / 2 : 0,
                .area = length(normal) / 2,
                .volume = dot(normal, a - center) / 6};
    }
  }
  facts.open_edges = count_open(edges);
  return facts;
}

MeshFacts facts_of(const std::vector<Scene>& scenes) {
  MeshFacts total;
  for (const Scene& scene : scenes) total += facts_of(*scene.mesh());
  return total;
}

} // namespace quakemap::test
