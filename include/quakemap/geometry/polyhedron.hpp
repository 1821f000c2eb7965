#pragma once

#include <quakemap/core/bounds.hpp>
#include <quakemap/core/view_range.hpp>
#include <quakemap/geometry/detail/shell.hpp>

#include <cstdint>
#include <span>

namespace quakemap {

/// The library's one tolerance for brushes, in map units. Topology is decided exactly; afterwards
/// edges shorter than this are collapsed, unless that would break the solid.
inline constexpr double weld_tolerance = 0.0001;

/// A view of one convex face of a Polyhedron. It is valid until the polyhedron is changed, moved or
/// destroyed.
class Polygon {
public:
  /// For the library's use.
  Polygon(const detail::Shell* shell, std::uint32_t index)
      : shell_(shell), polygon_(&shell->polygons[index]) {}

  /// Returns the index of the polygon's plane, which for a brush is the index in Brush::faces().
  [[nodiscard]] std::size_t face() const { return polygon_->face; }

  /// Returns three or more indices into Polyhedron::vertices(), anticlockwise seen from outside.
  [[nodiscard]] std::span<const std::uint32_t> indices() const {
    return shell_->indices_of(*polygon_);
  }

  /// Returns the number of corners, which is at least 3.
  [[nodiscard]] std::size_t size() const { return polygon_->count; }

  /// Returns the position of corner `i`, which must be below size().
  Vec3 operator[](std::size_t i) const { return shell_->vertices[indices()[i]]; }

private:
  const detail::Shell* shell_;
  const detail::Shell::Polygon* polygon_;
};

/// The range of Polygon views that Polyhedron::polygons() returns.
using PolygonRange = ViewRange<Polygon, const detail::Shell*>;

/// A closed solid with shared vertices, convex within weld_tolerance. Every edge belongs to two
/// polygons, which run along it in opposite directions. A default-constructed polyhedron is empty.
class Polyhedron {
public:
  /// Whether the polyhedron has no polygons, as after a failed build.
  [[nodiscard]] bool empty() const { return shell_.polygons.empty(); }
  /// Returns the shared vertices that Polygon::indices() refers to, in map units.
  [[nodiscard]] std::span<const Vec3> vertices() const { return shell_.vertices.view(); }

  /// Returns the polygons, in the order of their planes. A plane that misses the solid, or touches
  /// only an edge or a corner, has no polygon.
  [[nodiscard]] PolygonRange polygons() const { return {&shell_, 0, shell_.polygons.size()}; }

  /// Returns the bounding box of the vertices.
  [[nodiscard]] Bounds bounds() const { return shell_.bounds; }
  /// Returns the volume, in cubic map units.
  [[nodiscard]] double volume() const { return shell_.volume; }
  /// Returns the total area of the polygons, in square map units.
  [[nodiscard]] double area() const { return shell_.area; }

private:
  friend class PolyhedronBuilder;
  friend const detail::Shell& shell_of(const Polyhedron& polyhedron) { return polyhedron.shell_; }

  detail::Shell shell_;
};

} // namespace quakemap
