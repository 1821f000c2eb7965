#pragma once

#include <quakemap/core/detail/array.hpp>
#include <quakemap/core/detail/inline.hpp>
#include <quakemap/core/detail/stage.hpp>
#include <quakemap/mesh/detail/tolerance.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <span>

namespace quakemap::detail {

/// Anticlockwise seen from the front.
using Triangle = std::array<std::uint32_t, 3>;

/// The triangles of one brush in map space, before they get attributes.
struct Skin {
  /// What is drawn of one face, or of a tile of a very crowded one. It is never empty.
  struct Sheet {
    Vec3 normal;        ///< Unit length.
    std::uint32_t face; ///< Among the brush's faces.
    Slice points;       ///< Each becomes a vertex.
    Slice triangles;    ///< Their indices count from the sheet's first point.
    bool fat;           ///< No triangle is so thin that rounding to floats could flatten it.
  };

  std::span<const Vec3> points;
  std::span<const Triangle> triangles;
  std::span<const Sheet> sheets;
  bool fat = true; ///< All its sheets are.
};

/// Whether all three altitudes of a triangle exceed `height`.
QUAKEMAP_ALWAYS_INLINE bool is_higher_than(double height, const Vec3& a, const Vec3& b,
                                           const Vec3& c) {
  const Vec3 across = cross(b - a, c - a);
  const double longest = greater(dot(b - a, b - a), greater(dot(c - a, c - a), dot(c - b, c - b)));
  return dot(across, across) > height * height * longest;
}

/// Makes one skin after another: add_sheet() for each sheet, then finish().
class SkinBuilder {
public:
  /// `triangles` indexes `points`, of which only those in use are kept. `tolerance` must be at
  /// least tolerance_at() of each of those points.
  void add_sheet(std::uint32_t face, Vec3 normal, std::span<const Triangle> triangles,
                 std::span<const Vec3> points, double tolerance) {
    if (triangles.empty()) return;
    if (index_of_.size() < points.size()) index_of_.resize(points.size(), no_index);
    Skin::Sheet sheet{normal, face, {count_of(points_)}, {count_of(triangles_)}, true};
    Vec3* const first = points_.room_for(3 * triangles.size());
    Triangle* made = triangles_.room_for(triangles.size());
    std::uint32_t count = 0;
    for (const Triangle& triangle : triangles) {
      for (std::size_t corner = 0; corner < 3; ++corner) {
        std::uint32_t& index = index_of_[triangle[corner]];
        if (index == no_index) first[index = count++] = points[triangle[corner]];
        (*made)[corner] = index;
      }
      ++made;
      sheet.fat &= is_higher_than(fat_height * tolerance, points[triangle[0]], points[triangle[1]],
                                  points[triangle[2]]);
    }
    for (const Triangle& triangle : triangles) {
      for (const std::uint32_t point : triangle) index_of_[point] = no_index;
    }
    points_.end_at(first + count);
    triangles_.end_at(made);
    sheet.points.last = count_of(points_);
    sheet.triangles.last = count_of(triangles_);
    sheets_.push_back(sheet);
  }

  /// Adds a convex quad, cut along its shorter diagonal, if that gives a fat sheet.
  bool add_fat_quad(std::uint32_t face, const Vec3& normal,
                    const std::array<const Vec3*, 4>& corners, double tolerance) {
    const Vec3 even = *corners[2] - *corners[0];
    const Vec3 odd = *corners[3] - *corners[1];
    const std::uint32_t turn = dot(odd, odd) < dot(even, even) ? 1 : 0;
    Vec3* const at = points_.room_for(4);
    for (std::uint32_t i = 0; i < 4; ++i) at[i] = *corners[(i + turn) % 4];
    if (!is_higher_than(fat_height * tolerance, at[0], at[1], at[2]) ||
        !is_higher_than(fat_height * tolerance, at[0], at[2], at[3])) {
      return false;
    }
    const std::uint32_t point = count_of(points_);
    const std::uint32_t triangle = count_of(triangles_);
    points_.end_at(at + 4);
    triangles_.push_back({0, 1, 2});
    triangles_.push_back({0, 2, 3});
    sheets_.push_back({normal, face, {point, point + 4}, {triangle, triangle + 2}, true});
    return true;
  }

  /// Null if there is no triangle.
  std::shared_ptr<const Skin> finish(TableMemory& memory) {
    if (sheets_.empty()) return nullptr;
    Skin skin{memory.copy(points_), memory.copy(triangles_), memory.copy(sheets_)};
    for (const Skin::Sheet& sheet : sheets_) skin.fat &= sheet.fat;
    points_.clear();
    triangles_.clear();
    sheets_.clear();
    return memory.keep(skin);
  }

private:
  /// The least altitude of a fat triangle, in tolerances. 1 would keep its area above zero; this
  /// value also lets an engine compute its normal in floats.
  static constexpr double fat_height = 32;

  Array<Vec3> points_;
  Array<Triangle> triangles_;
  Array<Skin::Sheet> sheets_;
  Array<std::uint32_t> index_of_;
};

} // namespace quakemap::detail
