#pragma once

// Evaluating a control grid, and choosing where to sample it.

#include <quakemap/core/control_grid.hpp>
#include <quakemap/core/detail/array.hpp>
#include <quakemap/core/detail/float.hpp>

#include <array>
#include <cmath>
#include <cstdint>

namespace quakemap::detail {

inline bool is_valid(const ControlGrid& grid) {
  bool valid = grid.width >= 3 && grid.height >= 3 && grid.width % 2 == 1 && grid.height % 2 == 1 &&
               grid.points.size() % grid.width == 0 &&
               grid.points.size() / grid.width == grid.height;
  for (const ControlPoint& point : grid.points) {
    valid &= is_finite(dot(point.position, point.position) + point.uv.x + point.uv.y);
  }
  return valid;
}

/// A parameter along one side of the grid: `t` from 0 to 1 within a piece.
struct Station {
  std::size_t piece;
  double t;
};

/// The number of segments for each column and each row of pieces. They are doubles until checked
/// against the limit. A whole column shares one count, which prevents cracks.
struct PieceSegments {
  Array<double> columns;
  Array<double> rows;
};

/// With n by m segments, triangles stray from a surface S by at most
/// (|Spp|/n^2 + 2|Spq|/nm + |Sqq|/m^2) / 8 (Filip, Magedson and Markot, 1986). Since
/// 2/nm <= 1/n^2 + 1/m^2, each direction can take half of the error on its own. The control
/// points' differences bound the derivatives.
inline PieceSegments segments_for_error(const ControlGrid& grid, double max_error) {
  PieceSegments result;
  result.columns.assign(grid.width / 2, 1);
  result.rows.assign(grid.height / 2, 1);
  for (std::size_t column = 0; column < result.columns.size(); ++column) {
    for (std::size_t row = 0; row < result.rows.size(); ++row) {
      const auto at = [&](std::size_t i, std::size_t j) {
        return grid.points[(2 * column + i) * grid.height + 2 * row + j].position;
      };
      double pp = 0;
      double qq = 0;
      double pq = 0;
      for (std::size_t k = 0; k < 3; ++k) {
        pp = greater(pp, 2 * length(at(0, k) - 2 * at(1, k) + at(2, k)));
        qq = greater(qq, 2 * length(at(k, 0) - 2 * at(k, 1) + at(k, 2)));
      }
      for (std::size_t k = 0; k < 4; ++k) {
        const std::size_t i = k / 2;
        const std::size_t j = k % 2;
        pq = greater(pq, 4 * length(at(i, j) - at(i + 1, j) - at(i, j + 1) + at(i + 1, j + 1)));
      }
      const auto needed = [&](double bend) {
        return std::ceil(std::sqrt((bend + pq) / (4 * max_error)));
      };
      result.columns[column] = greater(result.columns[column], needed(pp));
      result.rows[row] = greater(result.rows[row], needed(qq));
    }
  }
  return result;
}

inline Array<double> fixed_or(std::uint32_t fixed, Array<double> segments) {
  if (fixed != 0) segments.assign(segments.size(), fixed);
  return segments;
}

inline double sum_of(const Array<double>& segments) {
  double sum = 0;
  for (const double count : segments) sum += count;
  return sum;
}

inline Array<Station> stations(const Array<double>& segments) {
  Array<Station> result;
  for (std::size_t piece = 0; piece < segments.size(); ++piece) {
    for (std::size_t i = 0; i < static_cast<std::size_t>(segments[piece]); ++i) {
      result.push_back({piece, static_cast<double>(i) / segments[piece]});
    }
  }
  result.push_back({segments.size() - 1, 1});
  return result;
}

/// Exact at both ends, and where the ends are equal, so collapsed edges stay collapsed.
inline ControlPoint mix(const ControlPoint& a, const ControlPoint& b, double t) {
  if (t == 1) return b;
  return {a.position + (b.position - a.position) * t, a.uv + (b.uv - a.uv) * t};
}

struct Evaluation {
  ControlPoint point;
  Vec3 normal; ///< Not normalised.
  double size; ///< The squared size of the derivatives, to judge the normal's length by.
};

inline Evaluation evaluate(const ControlGrid& grid, Station p, Station q) {
  // De Casteljau: one step in each direction leaves a bilinear 2x2 that is tangent to the surface.
  std::array<ControlPoint, 4> inner;
  for (std::size_t k = 0; k < 4; ++k) {
    const std::size_t at = (2 * p.piece + k / 2) * grid.height + 2 * q.piece + k % 2;
    const std::size_t beside = at + grid.height;
    inner[k] = mix(mix(grid.points[at], grid.points[at + 1], q.t),
                   mix(grid.points[beside], grid.points[beside + 1], q.t), p.t);
  }
  const ControlPoint start = mix(inner[0], inner[1], q.t);
  const ControlPoint end = mix(inner[2], inner[3], q.t);
  const Vec3 along_p = end.position - start.position;
  const Vec3 along_q =
      mix(inner[1], inner[3], p.t).position - mix(inner[0], inner[2], p.t).position;
  return {mix(start, end, p.t), cross(along_p, along_q),
          dot(along_p, along_p) + dot(along_q, along_q)};
}

/// The normal within one piece. On a collapsed edge it is taken from just inside.
inline Vec3 piece_normal(const ControlGrid& grid, Station p, Station q) {
  for (const double inset : {0.0, 1e-4, 1e-2}) {
    const Evaluation here =
        evaluate(grid, {p.piece, p.t + (0.5 - p.t) * inset}, {q.piece, q.t + (0.5 - q.t) * inset});
    if (length(here.normal) > 1e-10 * here.size) return normalized(here.normal);
  }
  return {};
}

/// The mean of the normals of the pieces that meet at this point.
inline Vec3 normal_at(const ControlGrid& grid, Station p, Station q) {
  const bool p_border = p.t == 0 && p.piece > 0;
  const bool q_border = q.t == 0 && q.piece > 0;
  const Vec3 own = piece_normal(grid, p, q);
  Vec3 sum = own;
  if (p_border) sum += piece_normal(grid, {p.piece - 1, 1}, q);
  if (q_border) sum += piece_normal(grid, p, {q.piece - 1, 1});
  if (p_border && q_border) sum += piece_normal(grid, {p.piece - 1, 1}, {q.piece - 1, 1});
  return length(sum) > 1e-6 ? normalized(sum) : own;
}

} // namespace quakemap::detail
