#pragma once

// Rays against a scene's triangles, with the hits in doubles, for texture coordinates.

#include "scene.hpp"

#include <quakemap/lightmap/triangle_tracer.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace dump_map {

struct Ray {
  Vec3 origin;
  Vec3 direction; ///< Unit length.
  double reach = 1e30;

  [[nodiscard]] Vec3 at(double distance) const { return origin + direction * distance; }
};

struct Hit {
  std::uint32_t triangle;
  double distance;
  Vec2 weights; ///< For interpolate().
  bool front;
};

/// How far from a surface a ray starts, in map units, so that it does not meet that surface.
inline constexpr double clearance = 1.0 / 32;

/// Where the ray's line meets the triangle's plane, perhaps outside the triangle (Möller and
/// Trumbore 1997). All numbers are infinite or NaN if it never does.
inline Hit meet_plane(const Ray& ray, const std::array<Vec3, 3>& corners, std::uint32_t triangle) {
  const Vec3 first = corners[1] - corners[0];
  const Vec3 second = corners[2] - corners[0];
  const Vec3 offset = ray.origin - corners[0];
  const Vec3 p = cross(ray.direction, second);
  const Vec3 q = cross(offset, first);
  const double scale = 1 / dot(first, p);
  return {triangle,
          dot(second, q) * scale,
          {dot(offset, p) * scale, dot(ray.direction, q) * scale},
          scale > 0};
}

/// Whether a hit is within the triangle and within reach. Triangles overlap slightly, so that no
/// ray slips between two.
inline bool lands(const Hit& hit, double reach) {
  constexpr double hair = 1e-9;
  return hit.weights.x >= -hair && hit.weights.y >= -hair &&
         hit.weights.x + hit.weights.y <= 1 + hair && hit.distance > 0 && hit.distance < reach;
}

class Tracer {
public:
  explicit Tracer(std::span<const Triangle> triangles)
      : corners_(corners_of(triangles)), tracer_(corners_) {}

  /// The nearest hit for which `accept(hit)` is true.
  template <class Accept> std::optional<Hit> nearest(const Ray& ray, Accept accept) const {
    const auto hit =
        tracer_.nearest(ray.origin, ray.direction, ray.reach,
                        [&](const quakemap::TriangleHit& met) { return accept(exact(ray, met)); });
    return hit ? std::optional(exact(ray, *hit)) : std::nullopt;
  }

  /// Any hit for which `accept(hit)` is true. Faster than nearest().
  template <class Accept> std::optional<Hit> any(const Ray& ray, Accept accept) const {
    const auto hit =
        tracer_.any(ray.origin, ray.direction, ray.reach,
                    [&](const quakemap::TriangleHit& met) { return accept(exact(ray, met)); });
    return hit ? std::optional(exact(ray, *hit)) : std::nullopt;
  }

private:
  using Corners = std::vector<std::array<Vec3, 3>>;

  static Corners corners_of(std::span<const Triangle> triangles) {
    Corners corners;
    for (const Triangle& triangle : triangles) corners.push_back(triangle.corners);
    return corners;
  }

  [[nodiscard]] Hit exact(const Ray& ray, const quakemap::TriangleHit& hit) const {
    return meet_plane(ray, corners_[hit.triangle], hit.triangle);
  }

  Corners corners_;
  quakemap::TriangleTracer tracer_;
};

} // namespace dump_map
