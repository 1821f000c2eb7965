#pragma once

// The convex parts of BZFlag's built-in solids.

#include <quakemap/import/bzw.hpp>
#include <quakemap/import/detail/bzw_reader.hpp>
#include <quakemap/write/detail/plane_points.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

namespace quakemap::detail {

struct BzwFacet {
  PlanePoints points; ///< Clockwise seen from outside.
  BzwMaterialIndex material;
  const char* default_texture;
};

/// A future brush, in its object's own space.
struct BzwPart {
  std::vector<BzwFacet> facets{};
  /// If not empty, the part is a plate behind this convex polygon, and has only that polygon's
  /// facet.
  std::vector<Vec3> outline{};
  bool drive_through = false;
  /// For each corner of a plate, the normal of the neighbouring plate across the side that ends
  /// there, or zero.
  std::vector<Vec3> neighbors{};
  Vec3 axis{}; ///< What a plate is thickened along. Zero means its normal.

  [[nodiscard]] std::size_t face_count() const {
    return outline.empty() ? facets.size() : outline.size() + 2;
  }
};

/// From an object's own space to that of its group, in BZFlag units.
inline Transform placement_of(const BzwObject& object) {
  using enum BzwKind;
  const BzwKind kind = object.kind;
  if (kind == tetra) return object.transform;
  Transform own = rotation({0, 0, 1}, object.rotation);
  if (kind == mesh || kind == group || kind == box || kind == pyramid) {
    own = own * scaling(object.size);
  } else if (kind == arc || kind == cone || kind == sphere) {
    own = scaling(without_signs(object.size)) * own;
  } else if (kind == meshbox || kind == meshpyr) {
    // Rotated by 45 degrees and scaled by the square root of 2, a diamond is a square.
    const Transform to_square{{{{1, 1, 0}, {-1, 1, 0}, {0, 0, 1}}}};
    own = own * scaling(without_signs(object.size)) * to_square;
  }
  if (object.flipped && (kind == pyramid || kind == meshpyr)) {
    own = own * mirroring({0, 0, 1}, {0, 0, 0.5});
  }
  // The game moves a meshpyr by its signed height, and builds it with the unsigned one.
  if (kind == meshpyr && object.size.z < 0) own = translation({0, 0, 2 * object.size.z}) * own;
  return object.transform * translation(object.position) * own;
}

/// From an object's own space to the one that `groups` leads to.
inline Transform placement_in(const Transform& groups, const BzwObject& object) {
  if (!object.upright) return groups * placement_of(object);
  // Only the translation, the rotation about Z and the scales of the groups' transform apply.
  const Transform frame =
      groups * translation(object.position) * rotation({0, 0, 1}, object.rotation);
  const auto& [x, y, z] = frame.axes;
  const Vec3 way = x.x == 0 && x.y == 0 ? Vec3{1, 0, 0} : normalized(Vec3{x.x, x.y, 0});
  const Transform upright{{way * length(x), Vec3{-way.y, way.x, 0} * length(y),
                           Vec3{0, 0, z.z < 0 ? -length(z) : length(z)}},
                          frame.offset};
  return upright * rotation({0, 0, 1}, -object.rotation) * translation(-object.position) *
         placement_of(object);
}

/// Solids that placement_of() scales have radius 1 and height 1.
class BzwShapes {
public:
  explicit BzwShapes(const BzwObject& object) : object_(&object) {}

  [[nodiscard]] BzwPart box(const Bounds& bounds, const char* wall, const char* roof) const {
    BzwPart part;
    for (std::size_t side = 0; side < 6; ++side) {
      const std::size_t axis = side / 2;
      const Vec3 corner = side % 2 == 0 ? bounds.max : bounds.min;
      const Vec3 opposite = side % 2 == 0 ? bounds.min : bounds.max;
      PlanePoints points{corner, corner, corner};
      points[1 + side % 2][(axis + 2) % 3] = opposite[(axis + 2) % 3];
      points[2 - side % 2][(axis + 1) % 3] = opposite[(axis + 1) % 3];
      part.facets.push_back({points, object_->materials[side], axis == 2 ? roof : wall});
    }
    return part;
  }

  [[nodiscard]] BzwPart pyramid() const {
    const Vec3 apex{0, 0, 1};
    return {{facet({1, -1, 0}, {1, 1, 0}, apex, BzwSide::x_plus),
             facet({-1, 1, 0}, {-1, -1, 0}, apex, BzwSide::x_minus),
             facet({1, 1, 0}, {-1, 1, 0}, apex, BzwSide::y_plus),
             facet({-1, -1, 0}, {1, -1, 0}, apex, BzwSide::y_minus),
             facet({-1, -1, 0}, {-1, 1, 0}, {1, -1, 0}, BzwSide::bottom)}};
  }

  /// The object must have four vertices.
  [[nodiscard]] BzwPart tetra() const {
    const std::vector<Vec3>& v = object_->vertices;
    BzwPart part;
    for (std::size_t i = 0; i < 4; ++i) {
      BzwFacet side = facet(v[i], v[(i + 1) % 4], v[(i + 2) % 4], BzwSide::outside);
      side.points = facing(side.points, v[i] - v[(i + 3) % 4]);
      part.facets.push_back(side);
    }
    return part;
  }

  /// An arc or cone: one part if it is whole, and otherwise one for each division.
  [[nodiscard]] std::vector<BzwPart> round(std::size_t divisions) const {
    const bool pointed = is_pointed();
    const double inner = pointed ? 0 : 1 - object_->ratio;
    const double sweep = std::clamp(object_->angle, -360.0, 360.0);
    const bool closed = std::fabs(sweep) == 360;
    const auto spoke = [&](std::size_t i) {
      const double share = static_cast<double>(i) / static_cast<double>(divisions);
      const Vec2 way = direction_of(lesser(sweep, 0) + std::fabs(sweep) * share);
      return Vec3{way.x, way.y, 0};
    };
    const Vec3 up{0, 0, 1};
    BzwPart ends{{facet({1, 0, 0}, {}, {0, 1, 0}, BzwSide::bottom)}};
    if (!pointed) ends.facets.push_back(facet(up, {1, 0, 1}, {0, 1, 1}, BzwSide::top));

    std::vector<BzwPart> parts;
    const bool whole = closed && inner == 0;
    for (std::size_t i = 0; i < divisions; ++i) {
      if (i == 0 || !whole) parts.push_back(ends);
      std::vector<BzwFacet>& facets = parts.back().facets;
      const Vec3 a = spoke(i);
      const Vec3 b = spoke(i + 1);
      facets.push_back(facet(a, b, pointed ? up : a + up, BzwSide::outside));
      if (whole) continue;
      facets.push_back(facet({}, a, up, BzwSide::start));
      facets.push_back(facet(b, {}, up, BzwSide::end));
      if (inner > 0) facets.push_back(facet(b * inner, a * inner, a * inner + up, BzwSide::inside));
    }
    return parts;
  }

  /// The hull of rings of 0, 4, 8... points. Each of its faces joins an edge of one ring to the
  /// point of the next ring that lies furthest out in the edge's direction.
  [[nodiscard]] BzwPart sphere(std::size_t rings) const {
    const auto point = [rings](std::size_t ring, std::size_t i) {
      if (ring == 0) return Vec3{0, 0, 1};
      const auto k = static_cast<double>(ring);
      const Vec2 tilt = direction_of(90 * k / static_cast<double>(rings));
      const Vec2 way = direction_of(90 * static_cast<double>(i) / k);
      return Vec3{way.x * tilt.y, way.y * tilt.y, tilt.x};
    };
    BzwPart part;
    const auto add = [&](Vec3 a, Vec3 b, Vec3 c) {
      part.facets.push_back(facet(a, b, c, BzwSide::outside));
      if (object_->hemisphere) return;
      part.facets.push_back(
          facet({b.x, b.y, -b.z}, {a.x, a.y, -a.z}, {c.x, c.y, -c.z}, BzwSide::outside));
    };
    for (std::size_t ring = 1; ring <= rings; ++ring) {
      for (std::size_t i = 0; i < 4 * ring; ++i) {
        const auto facing_edge = [&](std::size_t other) {
          return point(other, ((2 * i + 1) * other + ring) / (2 * ring));
        };
        add(point(ring, i), point(ring, i + 1), facing_edge(ring - 1));
        if (ring < rings) add(point(ring, i + 1), point(ring, i), facing_edge(ring + 1));
      }
    }
    if (object_->hemisphere)
      part.facets.push_back(facet({1, 0, 0}, {}, {0, 1, 0}, BzwSide::bottom));
    return part;
  }

  [[nodiscard]] bool is_pointed() const {
    return object_->kind == BzwKind::cone || object_->kind == BzwKind::meshpyr;
  }

private:
  /// From three corners that run anticlockwise seen from outside.
  [[nodiscard]] BzwFacet facet(Vec3 a, Vec3 b, Vec3 c, BzwSide side) const {
    const char* texture = side == BzwSide::top || side == BzwSide::bottom ? "roof" : "boxwall";
    if (object_->kind == BzwKind::pyramid || object_->kind == BzwKind::meshpyr) texture = "pyrwall";
    if (object_->kind == BzwKind::tetra) texture = "mesh";
    return {{a, c, b}, object_->materials[static_cast<std::size_t>(side)], texture};
  }

  const BzwObject* object_;
};

} // namespace quakemap::detail
