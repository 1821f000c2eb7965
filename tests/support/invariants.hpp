#pragma once

#include <quakemap/core/plane.hpp>
#include <quakemap/geometry/polyhedron.hpp>

#include <span>
#include <string>

namespace quakemap::test {

/// The first broken promise of a polyhedron built from `planes`, or an empty string: each edge
/// once in each direction, V - E + F = 2, every vertex inside every plane and on the planes of its
/// polygons, polygons wound anticlockwise, and a positive volume.
std::string broken_invariant(const Polyhedron& solid, std::span<const Plane> planes);

} // namespace quakemap::test
