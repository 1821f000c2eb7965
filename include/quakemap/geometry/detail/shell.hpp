#pragma once

#include <quakemap/core/bounds.hpp>
#include <quakemap/core/detail/array.hpp>
#include <quakemap/core/vector.hpp>

#include <cstdint>
#include <span>

namespace quakemap::detail {

/// The storage behind a Polyhedron.
struct Shell {
  struct Polygon {
    std::uint32_t face;
    std::uint32_t first;
    std::uint32_t count;
  };

  Array<Vec3> vertices;
  Array<std::uint32_t> indices;
  Array<Polygon> polygons;
  Bounds bounds;
  double volume = 0;
  double area = 0;

  void clear() {
    vertices.clear();
    indices.clear();
    polygons.clear();
    bounds = {};
    volume = 0;
    area = 0;
  }

  [[nodiscard]] std::span<const std::uint32_t> indices_of(const Polygon& polygon) const {
    return {indices.data() + polygon.first, polygon.count};
  }

  /// Makes a polygon of the indices from `first` on, or drops them if they are fewer than three.
  void end_polygon(std::size_t first, std::uint32_t face) {
    const std::size_t count = indices.size() - first;
    if (count < 3) {
      indices.resize(first);
      return;
    }
    polygons.push_back(
        {face, static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count)});
  }

  /// Sets bounds, volume and area. Working relative to a vertex keeps far brushes precise.
  void measure() {
    Bounds box;
    for (const Vec3& vertex : vertices) box.add(vertex);
    double six_volumes = 0;
    double two_areas = 0;
    for (const Polygon& polygon : polygons) {
      const std::span<const std::uint32_t> ring = indices_of(polygon);
      const Vec3 apex = vertices[ring[0]];
      Vec3 sum;
      for (std::size_t i = 2; i < ring.size(); ++i) {
        sum += cross(vertices[ring[i - 1]] - apex, vertices[ring[i]] - apex);
      }
      six_volumes += dot(sum, apex - vertices[0]);
      two_areas += length(sum);
    }
    bounds = box;
    volume = six_volumes / 6;
    area = two_areas / 2;
  }
};

} // namespace quakemap::detail
