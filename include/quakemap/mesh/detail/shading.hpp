#pragma once

// Smooth normals and tangents, in map space.

#include <quakemap/core/detail/float.hpp>
#include <quakemap/mesh/detail/clusters.hpp>
#include <quakemap/mesh/detail/skin.hpp>

#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

namespace quakemap::detail {

/// The directions along a surface in which U and V grow, of any length.
struct UvDirections {
  Vec3 u;
  Vec3 v;
};

inline UvDirections uv_directions(const UvMap& uv, Vec3 normal) {
  const Vec3 constant_v = cross(uv.v_axis, normal);
  const Vec3 constant_u = cross(normal, uv.u_axis);
  const double sign = dot(constant_v, uv.u_axis) < 0 ? -1 : 1;
  return {constant_v * sign, constant_u * sign};
}

/// For each vertex, the sum over its triangles, each counting by its area.
inline std::vector<UvDirections> uv_directions(const MeshPatch& patch) {
  std::vector<UvDirections> sums(patch.vertices.size());
  for (std::size_t i = 0; i < patch.indices.size(); i += 3) {
    const SurfaceVertex& a = patch.vertices[patch.indices[i]];
    const SurfaceVertex& b = patch.vertices[patch.indices[i + 1]];
    const SurfaceVertex& c = patch.vertices[patch.indices[i + 2]];
    const Vec3 ab = b.position - a.position;
    const Vec3 ac = c.position - a.position;
    const Vec2 s = b.uv - a.uv;
    const Vec2 t = c.uv - a.uv;
    const double weight = length(cross(ab, ac)) * (s.x * t.y < s.y * t.x ? -1 : 1);
    const Vec3 u = normalized(ab * t.y - ac * s.y) * weight;
    const Vec3 v = normalized(ac * s.x - ab * t.x) * weight;
    for (const std::uint32_t index : patch.indices.subspan(i, 3)) {
      sums[index].u += u;
      sums[index].v += v;
    }
  }
  return sums;
}

inline bool has_direction(Vec3 vector) {
  const double size = dot(vector, vector);
  return is_finite(size) && size > 1e-200;
}

/// A unit tangent. Where the texture is stretched to streaks, any one will do.
inline Vec3 tangent_of(Vec3 normal, Vec3 along_u) {
  const Vec3 flat = along_u - normal * dot(normal, along_u);
  if (has_direction(flat) && dot(flat, flat) > 1e-12 * dot(along_u, along_u)) {
    return normalized(flat);
  }
  return normalized(cross(std::fabs(normal.z) < 0.9 ? Vec3{0, 0, 1} : Vec3{0, 1, 0}, normal));
}

/// Averages the normals of the faces that meet at a point. Each counts by the angle that it spans
/// there, so the result does not depend on how faces were cut into triangles.
class Smoother {
public:
  Smoother(const Skin& skin, Vec3 pivot) : skin_(skin) {
    std::vector<Vec3> points;
    for (std::uint32_t sheet = 0; sheet < skin.sheets.size(); ++sheet) {
      if (is_smooth(skin.sheets[sheet])) add_wedges(sheet, points);
    }
    // Brushes that are kept whole share no points, so points are matched by position.
    Clusters clusters(points, pivot,
                      [&](std::uint32_t a, std::uint32_t b) { return points[a] == points[b]; });
    first_wedge_.assign(points.size(), no_index);
    for (std::uint32_t i = 0; i < wedges_.size(); ++i) {
      std::uint32_t& first = first_wedge_[clusters.root(wedges_[i].next)];
      wedges_[i].next = first;
      first = i;
    }
    for (std::uint32_t& place : place_) {
      if (place != no_index) place = clusters.root(place);
    }
  }

  static bool is_smooth(const Skin::Sheet& sheet) {
    return is_finite(sheet.brush->smoothing_angle) && sheet.brush->smoothing_angle > 0;
  }

  /// The normal of a smooth sheet at one of its points.
  [[nodiscard]] Vec3 normal(const Skin::Sheet& sheet, std::uint32_t point) const {
    const double own_limit = least_cosine(sheet);
    Vec3 sum;
    for (std::uint32_t i = first_wedge_[place_[point]]; i != no_index; i = wedges_[i].next) {
      const Skin::Sheet& other = skin_.sheets[wedges_[i].sheet];
      if (other.brush->smoothing_group == sheet.brush->smoothing_group &&
          dot(other.normal, sheet.normal) >= greater(own_limit, wedges_[i].least_cosine)) {
        sum += other.normal * wedges_[i].angle;
      }
    }
    return dot(sum, sheet.normal) > 1e-9 ? normalized(sum) : sheet.normal;
  }

private:
  /// What one sheet spans at one point.
  struct Wedge {
    std::uint32_t sheet;
    /// The next at the same place. Until they are linked, the place itself.
    std::uint32_t next;
    double angle;
    double least_cosine;
  };

  /// With a little to spare, so that faces at exactly the angle are smoothed even off the grid.
  static double least_cosine(const Skin::Sheet& sheet) {
    return std::cos(lesser(sheet.brush->smoothing_angle + 0.001, 180) * (std::numbers::pi / 180));
  }

  void add_wedges(std::uint32_t sheet, std::vector<Vec3>& points) {
    place_.resize(skin_.points.size(), no_index);
    const double limit = least_cosine(skin_.sheets[sheet]);
    for (const Triangle& triangle : skin_.sheets[sheet].triangles.of(skin_.triangles)) {
      for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 at = skin_.points[triangle[i]];
        const Vec3 ahead = skin_.points[triangle[(i + 1) % 3]] - at;
        const Vec3 behind = skin_.points[triangle[(i + 2) % 3]] - at;
        std::uint32_t& place = place_[triangle[i]];
        if (place == no_index) {
          place = count_of(points);
          points.push_back(at);
          first_wedge_.push_back(no_index);
        }
        // For now first_wedge_ holds each place's latest wedge.
        std::uint32_t& wedge = first_wedge_[place];
        if (wedge == no_index || wedges_[wedge].sheet != sheet) {
          wedge = count_of(wedges_);
          wedges_.push_back({sheet, place, 0, limit});
        }
        wedges_[wedge].angle += std::atan2(length(cross(ahead, behind)), dot(ahead, behind));
      }
    }
  }

  const Skin& skin_;
  std::vector<std::uint32_t> place_; ///< For each of the skin's points, an index to first_wedge_.
  std::vector<std::uint32_t> first_wedge_;
  std::vector<Wedge> wedges_;
};

} // namespace quakemap::detail
