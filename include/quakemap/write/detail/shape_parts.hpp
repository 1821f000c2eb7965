#pragma once

// The pieces of make_box(), make_prism() and make_brush().

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/write/definitions.hpp>
#include <quakemap/write/detail/plane_points.hpp>

#include <algorithm>
#include <numbers>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap::detail {

inline Result<BrushDefinition> bad_shape(std::string message) {
  return {std::nullopt, {make_error(Code::invalid_argument, std::move(message))}};
}

inline FaceDefinition face_through(const PlanePoints& points, std::string_view texture) {
  return {.plane = plane_through(points), .points = points, .texture = std::string(texture)};
}

/// The angle by which a path through the three points turns left.
inline double turn_at(Vec2 before, Vec2 corner, Vec2 after) {
  const Vec2 a = corner - before;
  const Vec2 b = after - corner;
  return std::atan2(difference_of_products(a.x, b.y, a.y, b.x), dot_2d(a, b));
}

/// The true corners of an outline, anticlockwise, or none unless it is convex.
inline std::vector<Vec2> convex_corners(std::span<const Vec2> outline) {
  std::vector<Vec2> points(outline.begin(), outline.end());
  points.erase(std::unique(points.begin(), points.end()), points.end());
  if (points.size() > 1 && points.front() == points.back()) points.pop_back();
  std::vector<Vec2> corners;
  double total = 0;
  double unsigned_total = 0;
  for (std::size_t i = 0, n = points.size(); i < n; ++i) {
    const double turn = turn_at(points[(i + n - 1) % n], points[i], points[(i + 1) % n]);
    if (std::fabs(turn) < 1e-11) continue;
    corners.push_back(points[i]);
    total += turn;
    unsigned_total += std::fabs(turn);
  }
  // An outline that is concave or winds twice turns by more than one full circle in total.
  if (corners.size() < 3 || unsigned_total > 2 * std::numbers::pi + 1e-9) return {};
  if (total < 0) std::reverse(corners.begin(), corners.end());
  return corners;
}

} // namespace quakemap::detail
