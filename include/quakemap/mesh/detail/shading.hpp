#pragma once

// Tangents, in map space.

#include <quakemap/core/detail/float.hpp>
#include <quakemap/core/detail/inline.hpp>
#include <quakemap/mesh/input.hpp>

#include <cmath>
#include <cstdint>
#include <vector>

namespace quakemap::detail {

/// The directions along a surface in which U and V grow, of any length.
struct UvDirections {
  Vec3 u;
  Vec3 v;
};

QUAKEMAP_ALWAYS_INLINE UvDirections uv_directions(const UvMap& uv, Vec3 normal) {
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
QUAKEMAP_ALWAYS_INLINE Vec3 tangent_of(Vec3 normal, Vec3 along_u) {
  const Vec3 flat = along_u - normal * dot(normal, along_u);
  if (has_direction(flat) && dot(flat, flat) > 1e-12 * dot(along_u, along_u)) {
    return normalized(flat);
  }
  return normalized(cross(std::fabs(normal.z) < 0.9 ? Vec3{0, 0, 1} : Vec3{0, 1, 0}, normal));
}

} // namespace quakemap::detail
