#include "support/invariants.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <set>
#include <utility>
#include <vector>

namespace quakemap::test {
namespace {

/// Scales first, since squaring a tiny or huge normal would not survive. Zero for a plane that
/// the library does not take.
Plane unit(const Plane& plane) {
  const double size = detail::component_sum(plane.normal);
  if (!(size > 0x1p-898 && size < 0x1p900) || !std::isfinite(plane.distance)) return {};
  return normalized(Plane{plane.normal / size, plane.distance / size});
}

std::string broken_topology(const Polyhedron& solid) {
  std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
  std::vector<int> uses(solid.vertices().size());
  for (const Polygon polygon : solid.polygons()) {
    const auto ring = polygon.indices();
    if (ring.size() < 3) return "a polygon has under three vertices";
    if (std::set(ring.begin(), ring.end()).size() != ring.size())
      return "a polygon repeats a vertex";
    for (std::size_t i = 0; i < ring.size(); ++i) {
      if (ring[i] >= uses.size()) return "an index is out of range";
      ++uses[ring[i]];
      if (!edges.emplace(ring[i], ring[(i + 1) % ring.size()]).second)
        return "an edge is used twice";
    }
  }
  for (const auto& [from, to] : edges) {
    if (!edges.contains({to, from})) return "an edge has no reverse";
  }
  if (uses.size() + solid.polygons().size() != edges.size() / 2 + 2) return "V - E + F is not 2";
  if (*std::min_element(uses.begin(), uses.end()) < 3) return "a vertex has under three polygons";
  return {};
}

std::string broken_polygon(Polygon polygon, const Plane& plane) {
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    if (!(std::fabs(dot(plane.normal, polygon[i]) - plane.distance) <= weld_tolerance)) {
      return "a vertex is off its polygon's plane";
    }
    const Vec3 in = polygon[(i + 1) % polygon.size()] - polygon[i];
    const Vec3 out = polygon[(i + 2) % polygon.size()] - polygon[(i + 1) % polygon.size()];
    if (dot(cross(in, out), plane.normal) < -weld_tolerance * (length(in) + length(out))) {
      return "a polygon turns clockwise";
    }
  }
  return {};
}

} // namespace

std::string broken_invariant(const Polyhedron& solid, std::span<const Plane> planes) {
  if (solid.empty()) return "it is empty";
  if (std::string broken = broken_topology(solid); !broken.empty()) return broken;
  for (const Polygon polygon : solid.polygons()) {
    std::string broken = broken_polygon(polygon, unit(planes[polygon.face()]));
    if (!broken.empty()) return broken;
  }
  for (const Plane& given : planes) {
    const Plane plane = unit(given);
    for (const Vec3 vertex : solid.vertices()) {
      if (dot(plane.normal, vertex) - plane.distance > weld_tolerance) return "it is not convex";
    }
  }
  return solid.volume() > 0 && solid.area() > 0 ? "" : "its volume or area is not positive";
}

} // namespace quakemap::test
