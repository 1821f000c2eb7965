#pragma once

// A grid of quadratic Bezier control points to triangles.

#include <quakemap/core/control_grid.hpp>
#include <quakemap/core/detail/array.hpp>
#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/limits.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/geometry/detail/bezier.hpp>
#include <quakemap/geometry/detail/surface_grid.hpp>
#include <quakemap/geometry/surface.hpp>

#include <cstdint>

namespace quakemap {

/// Options for tessellate().
struct TessellationOptions {
  /// The furthest that a triangle may stray from the true surface, in map units. Must be above
  /// zero.
  double max_error = 1;
  /// A fixed number of segments in each 3x3 piece along the width. 0 lets `max_error` decide.
  std::uint32_t width_segments = 0;
  /// A fixed number of segments in each 3x3 piece along the height. 0 lets `max_error` decide.
  std::uint32_t height_segments = 0;
  Limits limits{}; ///< Only Limits::max_patch_triangles applies.
};

/// Tessellates a control grid into triangles. It fails with `invalid-argument` if the grid or the
/// options are not valid, and with `limit-exceeded` if the result would exceed
/// Limits::max_patch_triangles.
inline Result<Surface> tessellate(const ControlGrid& grid,
                                  const TessellationOptions& options = {}) {
  if (!detail::is_valid(grid) || !detail::is_finite(options.max_error) || options.max_error <= 0) {
    return {std::nullopt,
            {detail::make_error(Code::invalid_argument,
                                "tessellation needs an odd width and height of at least 3, that "
                                "many finite points, and a max_error above zero")}};
  }
  const detail::PieceSegments needed = detail::segments_for_error(grid, options.max_error);
  const detail::Array<double> columns = detail::fixed_or(options.width_segments, needed.columns);
  const detail::Array<double> rows = detail::fixed_or(options.height_segments, needed.rows);
  const double most = detail::lesser(static_cast<double>(options.limits.max_patch_triangles), 1e9);
  if (2 * detail::sum_of(columns) * detail::sum_of(rows) > most) {
    return {std::nullopt,
            {detail::limit_error("the number of triangles for this patch", "max_patch_triangles",
                                 static_cast<std::size_t>(most))}};
  }

  const detail::Array<detail::Station> across = detail::stations(columns);
  const detail::Array<detail::Station> down = detail::stations(rows);
  Surface surface{across.size(), down.size()};
  surface.vertices.reserve(across.size() * down.size());
  for (const detail::Station p : across) {
    for (const detail::Station q : down) {
      const ControlPoint point = detail::evaluate(grid, p, q).point;
      surface.vertices.push_back({point.position, detail::normal_at(grid, p, q), point.uv});
    }
  }
  detail::smooth_seam(surface.vertices, surface.height, 1, (surface.width - 1) * surface.height);
  detail::smooth_seam(surface.vertices, surface.width, surface.height, surface.height - 1);
  detail::triangulate(surface);
  return surface;
}

} // namespace quakemap
