#pragma once

// Brushes from common shapes. Every face gets the one texture with the default alignment; change
// any of them afterwards. Plane points are integers wherever the input is.

#include <quakemap/core/axis.hpp>
#include <quakemap/core/bounds.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/write/definitions.hpp>
#include <quakemap/write/detail/shape_parts.hpp>

#include <algorithm>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap {

/// Makes a brush by extruding a convex outline along an axis from `low` to `high`. The outline is
/// (x, y) for the Z axis, (x, z) for Y and (y, z) for X. It may have either winding, repeated
/// points, and points along its edges. The faces are the sides, then the low end, then the high
/// end.
///
/// It fails with `invalid-argument` if the outline is not convex, the prism has no volume or the
/// axis is negative.
inline Result<BrushDefinition> make_prism(std::span<const Vec2> outline, double low, double high,
                                          std::string_view texture, Axis axis = Axis::z) {
  if (axis > Axis::z) return detail::bad_shape("a prism's axis must be x, y or z");
  const auto finite = [](Vec2 p) { return detail::is_finite(p.x) && detail::is_finite(p.y); };
  if (!finite({low, high}) || !std::all_of(outline.begin(), outline.end(), finite)) {
    return detail::bad_shape("a brush's coordinates must be finite");
  }
  const std::vector<Vec2> corners = detail::convex_corners(outline);
  if (corners.empty())
    return detail::bad_shape("a prism's outline must be convex and have an area");
  if (low >= high) return detail::bad_shape("a prism's low end must be below its high end");

  const auto at = [axis](Vec2 p, double level) {
    if (axis == Axis::z) return Vec3{p.x, p.y, level};
    return axis == Axis::y ? Vec3{p.x, level, p.y} : Vec3{level, p.x, p.y};
  };
  BrushDefinition brush;
  brush.faces.reserve(corners.size() + 2);
  const auto add = [&](const detail::PlanePoints& points, Vec3 outward) {
    brush.faces.push_back(detail::face_through(detail::facing(points, outward), texture));
  };
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 a = corners[i];
    const Vec2 b = corners[(i + 1) % corners.size()];
    add({at(a, low), at(a, high), at(b, low)}, at({b.y - a.y, a.x - b.x}, 0));
  }
  const Vec2 base{std::round(corners[0].x), std::round(corners[0].y)};
  for (const auto& [level, outward] : {std::pair{low, -1.0}, std::pair{high, 1.0}}) {
    add({at(base, level), at(base + Vec2{64, 0}, level), at(base + Vec2{0, 64}, level)},
        at({}, outward));
  }
  return brush;
}

/// Makes a box brush, with its faces in the order -X, +X, -Y, +Y, -Z, +Z.
///
/// It fails with `invalid-argument` unless `box.min` is below `box.max` on every axis.
inline Result<BrushDefinition> make_box(const Bounds& box, std::string_view texture) {
  if (!detail::has_finite_parts(box.min) || !detail::has_finite_parts(box.max)) {
    return detail::bad_shape("a brush's coordinates must be finite");
  }
  BrushDefinition brush;
  brush.faces.reserve(6);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (box.min[axis] >= box.max[axis]) {
      return detail::bad_shape("a box's min must be below its max on every axis");
    }
    const auto side = [&](Vec3 corner, Vec3 opposite, std::size_t first, std::size_t second) {
      detail::PlanePoints points{corner, corner, corner};
      points[1][first % 3] = opposite[first % 3];
      points[2][second % 3] = opposite[second % 3];
      brush.faces.push_back(detail::face_through(points, texture));
    };
    side(box.min, box.max, axis + 1, axis + 2);
    side(box.max, box.min, axis + 2, axis + 1);
  }
  return brush;
}

/// Makes the brush bounded by the planes, with one face for each, in their order. A plane with
/// integer coefficients that passes through integer points is written with three such points.
///
/// It fails as build_polyhedron() does if the planes are open or leave no volume.
inline Result<BrushDefinition> make_brush(std::span<const Plane> planes, std::string_view texture,
                                          const Limits& limits = {}) {
  for (const Plane& plane : planes) {
    if (!detail::has_finite_parts(plane.normal) || !detail::is_finite(plane.distance) ||
        plane.normal == Vec3{}) {
      return detail::bad_shape("a plane must be finite and have a normal");
    }
  }
  Result<Polyhedron> solid = build_polyhedron(planes, limits);
  if (!solid) return {std::nullopt, std::move(solid).diagnostics()};
  const auto outlines = detail::outlines_of(*solid, planes.size());
  BrushDefinition brush;
  for (std::size_t i = 0; i < planes.size(); ++i) {
    brush.faces.push_back(detail::face_through(detail::points_on(planes[i], outlines[i]), texture));
  }
  return {std::move(brush), std::move(solid).diagnostics()};
}

} // namespace quakemap
