#pragma once

// The lightmap baker's ray tracer, for your own renders and light probes. To trace against a
// level's solids, use trace_ray().

#include <quakemap/core/bounds.hpp>
#include <quakemap/lightmap/detail/tracer.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace quakemap {

/// A ray's intersection with a triangle, as TriangleTracer reports it.
struct TriangleHit {
  std::uint32_t triangle = 0; ///< The triangle's index in the span that the tracer was built from.
  /// The distance from the ray's origin, in multiples of the length of its direction.
  double distance = 0;
  /// Whether the ray hit the front, from which the triangle's corners run anticlockwise.
  bool front = false;
};

/// Casts rays against a fixed set of two-sided triangles.
///
/// It computes in floats and is tuned for map units: triangles overlap by 1/256 of a unit, so that
/// no ray slips between two. It is immutable and thread-safe. All numbers passed to it must be
/// finite.
class TriangleTracer {
public:
  /// Builds a tracer from a copy of the triangles. Triangles with no area are never hit.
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

  /// Returns the nearest hit for which `accept(hit)` is true, or `std::nullopt`. Only hits closer
  /// than `reach` count, measured in multiples of the length of `direction`. `accept` is called
  /// with each candidate TriangleHit in no particular order.
  template <class Accept>
  [[nodiscard]] std::optional<TriangleHit> nearest(Vec3 origin, Vec3 direction, double reach,
                                                   Accept accept) const {
    return search<false>(origin, direction, reach, accept);
  }

  /// Returns any hit for which `accept(hit)` is true, or `std::nullopt`. It is faster than
  /// nearest(), which suits shadow rays. Only hits closer than `reach` count, measured in multiples
  /// of the length of `direction`.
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
    // Move a distant origin close to the triangles in doubles, before floats lose its precision.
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
