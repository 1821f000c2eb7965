#pragma once

// The primitives that rays hit: convex quadrilaterals, whose four edges are tested in one SIMD
// operation. Most of a level's triangles pair up into them, and one that does not repeats a corner.

#include <quakemap/core/bounds.hpp>
#include <quakemap/core/detail/slice.hpp>
#include <quakemap/lightmap/detail/bundle.hpp>

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

namespace quakemap::detail {

struct TracedTriangle {
  std::array<Vec3f, 3> corners; ///< Anticlockwise from the front.
  std::uint32_t kind = 1;       ///< Bits that queries filter on. With none set it is never hit.
  std::uint32_t part = 0;       ///< Any number. Triangles pair up only within a part.
};

/// Facets overlap by this many units, so that no ray slips between two.
inline constexpr float facet_overlap = 1.0F / 256;
/// Facets also overlap by this fraction of their distance, to cover a few rounding errors.
inline constexpr float facet_rounding = 4e-7F;

/// The planes through a facet's edges and a light. What lies within all four, and behind the facet,
/// is in its shadow.
struct EdgePlanes {
  Vec3x4 normals; ///< Outwards, of any length.
  Float4 limits;
};

struct Facet {
  Vec3x4 corners;
  Vec3f first_corner;
  Vec3f normal;
  std::array<std::uint32_t, 2> triangles; ///< The triangles with corners 0, 1, 2 and 2, 3, 0.
  std::uint32_t kind;

  /// Positions are relative to `origin`. The light is at `toward` if `Converges`, and otherwise
  /// infinitely far in that direction. `side` is 1 if the light is in front of the facet, or else
  /// -1.
  template <bool Converges>
  [[nodiscard]] EdgePlanes edge_planes(Vec3f origin, Vec3f toward, float side) const {
    const Vec3x4 from = corners - origin;
    const Vec3x4 edges =
        Vec3x4{rotated(corners.x), rotated(corners.y), rotated(corners.z)} - corners;
    const Vec3x4 normals =
        Converges ? outer(edges, Vec3x4(toward) - from) * side : outer(edges, toward * side);
    const Vec3x4 slack =
        magnitude(from) * facet_rounding + Vec3f{facet_overlap, facet_overlap, facet_overlap};
    return {normals, inner(normals, from) + inner(magnitude(normals), slack)};
  }

  /// Returns the triangle that contains a point on the facet.
  [[nodiscard]] std::uint32_t triangle_at(Vec3f point) const {
    const Vec3f third{unpack(corners.x)[2], unpack(corners.y)[2], unpack(corners.z)[2]};
    return triangles[inner(outer(third - first_corner, point - first_corner), normal) > 0 ? 1 : 0];
  }

  [[nodiscard]] Bounds bounds() const {
    const auto [x, y, z] = std::array{unpack(corners.x), unpack(corners.y), unpack(corners.z)};
    Bounds box;
    for (std::size_t i = 0; i < 4; ++i) box.add(Vec3{x[i], y[i], z[i]});
    return box;
  }
};

/// Returns the triangle's normal, with a length of twice its area.
inline Vec3 doubled_area(const std::array<Vec3f, 3>& corners) {
  const Vec3 first = widen(corners[0]);
  return cross(widen(corners[1]) - first, widen(corners[2]) - first);
}

/// The corners of the flat, convex quadrilateral that two triangles make, if they do. The first
/// three are those of `a`, whose unit normal is `normal`.
inline std::optional<std::array<Vec3f, 4>> joined(const TracedTriangle& a, Vec3 normal,
                                                  const TracedTriangle& b) {
  if (a.kind != b.kind || a.part != b.part) return std::nullopt;
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j < 3; ++j) {
      if (a.corners[i] != b.corners[(j + 1) % 3] || a.corners[(i + 1) % 3] != b.corners[j])
        continue;
      const std::array quad{a.corners[(i + 1) % 3], a.corners[(i + 2) % 3], a.corners[i],
                            b.corners[(j + 2) % 3]};
      const auto turns_left = [&](std::size_t at) {
        return dot(doubled_area({quad[(at + 3) % 4], quad[at], quad[(at + 1) % 4]}), normal) >= 0;
      };
      const bool flat = std::fabs(dot(widen(quad[3] - quad[0]), normal)) <= facet_overlap / 4;
      if (flat && turns_left(0) && turns_left(2) && turns_left(3)) return quad;
    }
  }
  return std::nullopt;
}

/// Pairs each triangle with one of the next few where it can. Those without area are left out.
inline std::vector<Facet> make_facets(std::span<const TracedTriangle> triangles) {
  constexpr std::uint32_t look_ahead = 6;
  std::vector<Facet> facets;
  facets.reserve(triangles.size() * 2 / 3);
  std::vector<bool> taken(triangles.size());
  for (std::uint32_t i = 0; i < triangles.size(); ++i) {
    const TracedTriangle& triangle = triangles[i];
    if (taken[i] || triangle.kind == 0) continue;
    const Vec3 normal = normalized(doubled_area(triangle.corners));
    if (normal == Vec3{}) continue;
    std::array quad{triangle.corners[0], triangle.corners[1], triangle.corners[2],
                    triangle.corners[2]};
    std::uint32_t partner = i;
    for (std::uint32_t k = i + 1; k < std::min(i + look_ahead, count_of(triangles)); ++k) {
      const auto both = taken[k] ? std::nullopt : joined(triangle, normal, triangles[k]);
      if (!both) continue;
      quad = *both;
      partner = k;
      taken[k] = true;
      break;
    }
    const auto along = [&quad](float Vec3f::* axis) {
      return Float4::load(
          std::array{quad[0].*axis, quad[1].*axis, quad[2].*axis, quad[3].*axis}.data());
    };
    facets.push_back({{along(&Vec3f::x), along(&Vec3f::y), along(&Vec3f::z)},
                      quad[0],
                      narrow(normal),
                      {i, partner},
                      triangle.kind});
  }
  return facets;
}

/// The points among `active` whose rays cross the facet. They run to `toward`, which is measured
/// from the bundle's centre, if `Converges`, and otherwise infinitely far in that direction. Only
/// the planes that cut the bundle's box are tried on its points, so most answers take no loop.
template <bool Converges>
PointMask shadowed_by(const Facet& facet, const Bundle& bundle, Vec3f toward, PointMask active) {
  const float plane = inner(facet.normal, facet.first_corner - bundle.center);
  const float light = inner(facet.normal, toward) - (Converges ? plane : 0);
  if (std::fabs(light) < (Converges ? facet_overlap : 1e-6F)) return 0;
  const float side = std::copysign(1.0F, light);
  const float behind = plane * side - facet_overlap / 4;
  const float thickness = inner(magnitude(facet.normal), bundle.half);
  if (behind < -thickness) return 0;

  const auto [normals, limits] = facet.edge_planes<Converges>(bundle.center, toward, side);
  const Float4 spread = inner(magnitude(normals), bundle.half);
  if (at_most(0.0F - spread, limits) != 15) return 0;
  if (const unsigned cutting = ~at_most(spread, limits) & 15U; cutting != 0) {
    const auto [x, y, z, limit] =
        std::array{unpack(normals.x), unpack(normals.y), unpack(normals.z), unpack(limits)};
    for (unsigned rest = cutting; rest != 0 && active != 0; rest &= rest - 1) {
      const auto edge = static_cast<unsigned>(std::countr_zero(rest));
      active &= bundle.below({x[edge], y[edge], z[edge]}, limit[edge]);
    }
  }
  if (active != 0 && behind < thickness) active &= bundle.below(facet.normal * side, behind);
  return active;
}

} // namespace quakemap::detail
