#pragma once

// A tessellated patch's grid of vertices to seamless triangles.

#include <quakemap/geometry/surface.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace quakemap::detail {

/// Where the first and last line of vertices coincide, as around a cylinder, gives both the same
/// normals. `step` is the index stride along the seam, and `across` the index offset between its
/// two sides.
inline void smooth_seam(std::vector<SurfaceVertex>& vertices, std::size_t count, std::size_t step,
                        std::size_t across) {
  for (std::size_t i = 0; i < count; ++i) {
    if (length(vertices[i * step].position - vertices[i * step + across].position) > 0.001) return;
  }
  for (std::size_t i = 0; i < count; ++i) {
    Vec3& first = vertices[i * step].normal;
    Vec3& last = vertices[i * step + across].normal;
    if (length(first + last) > 1e-6) first = last = normalized(first + last);
  }
}

inline void triangulate(Surface& surface) {
  const auto add = [&surface](std::size_t a, std::size_t b, std::size_t c) {
    const Vec3 origin = surface.vertices[a].position;
    const Vec3 first = surface.vertices[b].position - origin;
    const Vec3 second = surface.vertices[c].position - origin;
    if (length(cross(first, second)) <= 1e-12 * length(first) * length(second)) return;
    for (const std::size_t index : {a, b, c}) {
      surface.indices.push_back(static_cast<std::uint32_t>(index));
    }
  };
  for (std::size_t i = 0; i + 1 < surface.width; ++i) {
    for (std::size_t j = 0; j + 1 < surface.height; ++j) {
      const std::size_t here = i * surface.height + j;
      const std::size_t beside = here + surface.height;
      add(here, beside, beside + 1);
      add(here, beside + 1, here + 1);
    }
  }
}

} // namespace quakemap::detail
