#pragma once

// Which luxels a triangle reads under bilinear filtering. Luxel centres are at whole numbers.

#include <quakemap/core/vector.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace quakemap::detail {

using FlatTriangle = std::array<Vec2, 3>;

/// How far past a luxel's centre a surface may reach without needing the next luxel.
inline constexpr double luxel_slack = 1.0 / 1024;
/// A luxel counts for the points that are nearer than this to its centre on both axes.
inline constexpr double luxel_reach = 1 - luxel_slack;

constexpr std::int32_t rounded_down(double value) {
  const auto whole = static_cast<std::int32_t>(value);
  return whole - std::int32_t{value < whole};
}

constexpr std::int32_t rounded_up(double value) { return -rounded_down(-value); }

/// A rectangle in the plane. The default one is empty.
struct FlatBounds {
  Vec2 min{1e300, 1e300};
  Vec2 max{-1e300, -1e300};

  constexpr FlatBounds& add(const FlatTriangle& triangle) {
    for (const Vec2 point : triangle) {
      min = {lesser(min.x, point.x), lesser(min.y, point.y)};
      max = {greater(max.x, point.x), greater(max.y, point.y)};
    }
    return *this;
  }

  [[nodiscard]] constexpr Vec2 size() const { return max - min; }
  [[nodiscard]] constexpr double longer_side() const { return greater(size().x, size().y); }
};

inline double area_of(const FlatTriangle& triangle) {
  return std::fabs(cross_2d(triangle[1] - triangle[0], triangle[2] - triangle[0])) / 2;
}

/// Calls `visit(y, first_x, last_x)` for each row of the luxels within `reach` of the triangle.
template <class Visit> void for_each_row(FlatTriangle triangle, double reach, const Visit& visit) {
  auto& [top, middle, bottom] = triangle;
  if (middle.y < top.y) triangle = {middle, top, bottom};
  if (bottom.y < middle.y) triangle = {top, bottom, middle};
  if (middle.y < top.y) triangle = {middle, top, bottom};
  bottom.y = greater(bottom.y, top.y + 1e-9);
  const auto slope = [](Vec2 a, Vec2 b) {
    return b.y - a.y > 1e-12 ? (b.x - a.x) / (b.y - a.y) : 0;
  };
  const double long_side = slope(top, bottom);
  const double upper_side = slope(top, middle);
  const double lower_side = slope(middle, bottom);
  const std::int32_t last_row = rounded_up(bottom.y + reach) - 1;
  for (std::int32_t y = rounded_down(top.y - reach) + 1; y <= last_row; ++y) {
    const double from = greater(y - reach, top.y);
    const double to = lesser(y + reach, bottom.y);
    const auto on_long_side = [&](double line) { return top.x + (line - top.y) * long_side; };
    const auto on_short_sides = [&](double line) {
      return middle.x + lesser(line - middle.y, 0) * upper_side +
             greater(line - middle.y, 0) * lower_side;
    };
    const std::array ends{on_long_side(from), on_long_side(to), on_short_sides(from),
                          on_short_sides(to), on_short_sides(lesser(greater(middle.y, from), to))};
    const double low = lesser(lesser(lesser(ends[0], ends[1]), lesser(ends[2], ends[3])), ends[4]);
    const double high =
        greater(greater(greater(ends[0], ends[1]), greater(ends[2], ends[3])), ends[4]);
    visit(y, rounded_down(low - reach) + 1, rounded_up(high + reach) - 1);
  }
}

/// Whether the segment from `a` to `b` comes within `reach` of `centre` on both axes.
inline bool passes_near(Vec2 a, Vec2 b, Vec2 centre, double reach) {
  const Vec2 half = (b - a) * 0.5;
  const Vec2 gap = a + half - centre;
  return std::fabs(gap.x) <= reach + std::fabs(half.x) &&
         std::fabs(gap.y) <= reach + std::fabs(half.y) &&
         std::fabs(cross_2d(half, gap)) <= reach * (std::fabs(half.x) + std::fabs(half.y));
}

} // namespace quakemap::detail
