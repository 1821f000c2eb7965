#pragma once

// Rays against triangles, from either side: one at a time, or a bundle of them to one light or in
// one direction. A bundle walks the tree once, as a shaft, and so costs little more than a ray.

#include <quakemap/lightmap/detail/facet_tree.hpp>

#include <optional>

namespace quakemap::detail {

struct Ray {
  Vec3f origin;
  Vec3f direction;
  float reach = endless; ///< In lengths of `direction`, as are the distances of its hits.
};

struct RayHit {
  std::uint32_t triangle = 0;
  float distance = 0;
  Vec3f point;
  bool front = false;
};

/// What a bundle's rays meet, by the bits of TracedTriangle::kind.
struct RayFilter {
  std::uint32_t meets = ~0U;
  std::uint32_t asks = 0; ///< A hit on one of these counts only if `stops(point, hit)` says so.
};

class Tracer {
public:
  Tracer() = default;
  explicit Tracer(std::span<const TracedTriangle> triangles) : tree_(triangles) {}

  /// The nearest hit for which `stops(hit)` is true.
  template <class Stops>
  [[nodiscard]] std::optional<RayHit> nearest(const Ray& ray, Stops stops) const {
    return search<false>(ray, stops);
  }

  /// Any hit for which `stops(hit)` is true. Faster than nearest().
  template <class Stops>
  [[nodiscard]] std::optional<RayHit> any(const Ray& ray, Stops stops) const {
    return search<true>(ray, stops);
  }

  /// Returns the `active` points that see `light`. If a facet hid the last of them without a call
  /// to `stops`, `blocker` is set to it, since it is likely to hide the next bundle too.
  template <class Stops>
  PointMask in_sight(const Bundle& bundle, Vec3f light, PointMask active, RayFilter filter,
                     Stops stops, const Facet*& blocker) const {
    const Vec3f toward = light - bundle.center;
    float reach = 1;
    tree_.walk(Shaft<true>(bundle.center, bundle.half, toward), reach, [&](const Facet& facet) {
      if ((facet.kind & filter.meets) == 0) return;
      PointMask hidden = shadowed_by<true>(facet, bundle, toward, active);
      if (hidden == 0) return;
      const bool asks = (facet.kind & filter.asks) != 0;
      if (asks) {
        hidden = confirmed(facet, bundle, hidden, stops,
                           [&](unsigned point) { return toward - bundle.offsets[point]; });
      }
      active &= ~hidden;
      if (active != 0) return;
      reach = -1;
      if (!asks) blocker = &facet;
    });
    return active;
  }

  /// Follows the rays of the `active` points along `direction`, and sets `distances` to where each
  /// ends, which is at most `reach`. Returns the points whose rays end on a facet for which
  /// `marks(facet)` holds.
  template <class Stops, class Marks>
  PointMask follow(const Bundle& bundle, Vec3f direction, float reach, PointMask active,
                   RayFilter filter, Stops stops, Marks marks, PointValues& distances) const {
    for (unsigned i = 0; i < bundle.count; i += 4) {
      distances.set_four(i, keep(Float4(reach), four_bits(active, i)));
    }
    PointMask marked = 0;
    tree_.walk(Shaft<false>(bundle.center, bundle.half, direction), reach, [&](const Facet& facet) {
      if ((facet.kind & filter.meets) == 0) return;
      PointMask hit = shadowed_by<false>(facet, bundle, direction, active);
      if (hit == 0) return;
      if ((facet.kind & filter.asks) != 0) {
        hit = confirmed(facet, bundle, hit, stops, [&](unsigned /*point*/) { return direction; });
      }
      const PointMask nearer = shorten(facet, bundle, direction, hit, distances, reach);
      marked = marks(facet) ? marked | nearer : marked & ~nearer;
    });
    return marked;
  }

private:
  template <bool FirstWillDo, class Stops>
  std::optional<RayHit> search(const Ray& ray, Stops& stops) const {
    std::optional<RayHit> best;
    float reach = ray.reach;
    tree_.walk(Shaft<false>(ray.origin, {}, ray.direction), reach, [&](const Facet& facet) {
      const float rate = inner(facet.normal, ray.direction);
      const float side = std::copysign(1.0F, rate);
      const float way = inner(facet.normal, facet.first_corner - ray.origin) * side;
      if (way <= 0 || way >= reach * rate * side) return;
      const EdgePlanes edges = facet.edge_planes<false>(ray.origin, ray.direction, side);
      if (at_most(0.0F, edges.limits) != 15) return;
      const float distance = way / (rate * side);
      const Vec3f point = ray.origin + ray.direction * distance;
      const RayHit hit{facet.triangle_at(point), distance, point, rate < 0};
      if (!stops(hit)) return;
      best = hit;
      reach = FirstWillDo ? -1 : distance;
    });
    return best;
  }

  template <class Stops, class Direction>
  static PointMask confirmed(const Facet& facet, const Bundle& bundle, PointMask hits, Stops& stops,
                             Direction direction_of) {
    for_each_bit(hits, [&](unsigned index) {
      const Vec3f direction = direction_of(index);
      const float rate = inner(facet.normal, direction);
      const float distance = inner(facet.normal, facet.first_corner - bundle.point(index)) / rate;
      const Vec3f point = bundle.point(index) + direction * distance;
      if (!stops(index, RayHit{facet.triangle_at(point), distance, point, rate < 0})) {
        hits &= ~point_bit(index);
      }
    });
    return hits;
  }

  /// Ends each ray in `hit` at the facet if that is nearer, and returns those rays. Updates
  /// `longest` to the greatest distance left.
  static PointMask shorten(const Facet& facet, const Bundle& bundle, Vec3f direction, PointMask hit,
                           PointValues& distances, float& longest) {
    const Vec3f slope = facet.normal * (1 / inner(facet.normal, direction));
    const Float4 from_center = inner(slope, facet.first_corner - bundle.center);
    const Vec3x4 slopes(slope);
    Float4 furthest = 0;
    PointMask nearer = 0;
    for (unsigned i = 0; i < bundle.count; i += 4) {
      const unsigned bits = four_bits(hit, i);
      const Float4 before = distances.four(i);
      const Float4 here = keep(from_center - inner(slopes, bundle.offsets.four(i)), bits) +
                          keep(Float4(endless), bits ^ 15U);
      nearer |= PointMask{at_most(here, before)} << i;
      distances.set_four(i, least(here, before));
      furthest = most(furthest, least(here, before));
    }
    furthest = most(furthest, rotated(furthest));
    longest = unpack(most(furthest, rotated(rotated(furthest))))[0];
    return nearer & hit;
  }

  FacetTree tree_;
};

} // namespace quakemap::detail
