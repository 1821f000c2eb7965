#pragma once

// The bake's ray tracer, for your own pictures and probes. To trace against a level's solids, use
// trace_ray().

#include <quakemap/core/bounds.hpp>
#include <quakemap/lightmap/detail/tracer.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace quakemap {

/// Where a ray meets a triangle.
struct TriangleHit {
  std::uint32_t triangle = 0; ///< Its index among those that the tracer was made from.
  double distance = 0;        ///< From the ray's origin, in lengths of its direction.
  bool front = false;         ///< Whether its corners run anticlockwise as the ray sees them.
};

/// Rays against triangles, from either side. It computes in floats and is made for map units:
/// triangles overlap by 1/256, so that no ray slips between two. It never changes, so any number of
/// threads may use it. All numbers must be finite.
class TriangleTracer {
public:
  /// It keeps a copy of the triangles. Those without area are never met.
  explicit TriangleTracer(std::span<const std::array<Vec3, 3>> triangles) {
    for (const auto& corners : triangles) {
      for (const Vec3 corner : corners) bounds_.add(corner);
      center_ += corners[0] / static_cast<double>(triangles.size());
    }
    center_ = {std::round(center_.x), std::round(center_.y), std::round(center_.z)};
    std::vector<detail::TracedTriangle> traced;
    traced.reserve(triangles.size());
    for (const auto& [a, b, c] : triangles) {
      traced.push_back({{detail::narrow(a - center_), detail::narrow(b - center_),
                         detail::narrow(c - center_)}});
    }
    tracer_ = detail::Tracer(traced);
  }

  /// The nearest hit closer than `reach` for which `accept(hit)` is true. It is asked in any order.
  template <class Accept>
  [[nodiscard]] std::optional<TriangleHit> nearest(Vec3 origin, Vec3 direction, double reach,
                                                   Accept accept) const {
    return search<false>(origin, direction, reach, accept);
  }

  /// Any hit closer than `reach` for which `accept(hit)` is true. It is found sooner than the
  /// nearest.
  template <class Accept>
  [[nodiscard]] std::optional<TriangleHit> any(Vec3 origin, Vec3 direction, double reach,
                                               Accept accept) const {
    return search<true>(origin, direction, reach, accept);
  }

private:
  template <bool FirstWillDo, class Accept>
  std::optional<TriangleHit> search(Vec3 origin, Vec3 direction, double reach,
                                    Accept& accept) const {
    using namespace detail;
    if (bounds_.empty() || direction == Vec3{}) return std::nullopt;
    // A ray from afar is brought near while it is still in doubles.
    const double ahead = dot(bounds_.center() - origin, direction) / dot(direction, direction);
    const double skipped =
        greater(ahead - (component_sum(bounds_.size()) / 2 + 1) / largest_component(direction), 0);
    const Ray ray{narrow(origin + direction * skipped - center_), narrow(direction),
                  narrow(lesser(reach - skipped, endless))};
    const auto own = [skipped](const RayHit& hit) {
      return TriangleHit{hit.triangle, hit.distance + skipped, hit.front};
    };
    const auto stops = [&](const RayHit& hit) { return accept(own(hit)); };
    const std::optional<RayHit> hit =
        FirstWillDo ? tracer_.any(ray, stops) : tracer_.nearest(ray, stops);
    return hit ? std::optional(own(*hit)) : std::nullopt;
  }

  Bounds bounds_;
  Vec3 center_;
  detail::Tracer tracer_;
};

} // namespace quakemap
