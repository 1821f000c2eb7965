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

/// One convex face of a Polyhedron. Valid while that is neither changed, moved nor destroyed.
class Polygon {
public:
  /// For the library's use.
  Polygon(const detail::Shell* shell, std::uint32_t index)
      : shell_(shell), polygon_(&shell->polygons[index]) {}

  /// The index of the plane that it lies on, which for a brush is the index of its face.
  [[nodiscard]] std::size_t face() const { return polygon_->face; }

  /// Three or more indices into Polyhedron::vertices(), anticlockwise seen from outside.
  [[nodiscard]] std::span<const std::uint32_t> indices() const {
    return shell_->indices_of(*polygon_);
  }

  [[nodiscard]] std::size_t size() const { return polygon_->count; }

  /// The position of corner `i`, which must be below size().
  Vec3 operator[](std::size_t i) const { return shell_->vertices[indices()[i]]; }

private:
  const detail::Shell* shell_;
  const detail::Shell::Polygon* polygon_;
};

using PolygonRange = ViewRange<Polygon, const detail::Shell*>;

/// A closed solid with shared vertices, convex within weld_tolerance: every edge belongs to two
/// polygons, which run along it in opposite directions. The default one is empty.
class Polyhedron {
public:
  [[nodiscard]] bool empty() const { return shell_.polygons.empty(); }
  [[nodiscard]] std::span<const Vec3> vertices() const { return shell_.vertices.view(); }

  /// In the order of their planes. A plane that misses the solid, or touches only an edge or a
  /// corner, has no polygon.
  [[nodiscard]] PolygonRange polygons() const { return {&shell_, 0, shell_.polygons.size()}; }

  [[nodiscard]] Bounds bounds() const { return shell_.bounds; }
  /// In cubic map units.
  [[nodiscard]] double volume() const { return shell_.volume; }
  /// Of all polygons, in square map units.
  [[nodiscard]] double area() const { return shell_.area; }

private:
  friend class PolyhedronBuilder;
  friend const detail::Shell& shell_of(const Polyhedron& polyhedron) { return polyhedron.shell_; }

  detail::Shell shell_;
};

} // namespace quakemap
