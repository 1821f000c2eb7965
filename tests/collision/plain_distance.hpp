#pragma once

// The tests' plain reference for round shapes: the distance from a line to every face, edge and
// corner of a hull, and a search for the time at which it falls to the radius.

#include <quakemap/collision/collider.hpp>
#include <quakemap/collision/shape.hpp>

#include <algorithm>
#include <optional>
#include <vector>

namespace quakemap::test {

inline double point_to_line(Vec3 point, Vec3 a, Vec3 b) {
  const double share = a == b ? 0 : std::clamp(dot(point - a, b - a) / dot(b - a, b - a), 0.0, 1.0);
  return length(a + (b - a) * share - point);
}

inline double line_to_line(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  const Vec3 across = cross(b - a, d - c);
  if (const double square = dot(across, across); square > 1e-12) {
    const double s = dot(cross(c - a, d - c), across) / square;
    const double t = dot(cross(c - a, b - a), across) / square;
    if (s > 0 && s < 1 && t > 0 && t < 1) return length(a + (b - a) * s - c - (d - c) * t);
  }
  return std::min({point_to_line(a, c, d), point_to_line(b, c, d), point_to_line(c, a, b),
                   point_to_line(d, a, b)});
}

class PlainSolid {
public:
  PlainSolid(Hull hull, const Pose& pose) : contents(hull.contents()), rounding_(hull.radius()) {
    std::vector<Vec3> points;
    for (const Vec3 point : hull.points()) points.push_back(pose.to_world(point));
    for (const Vec3 point : points) bounds.add(Shape(Sphere{point, rounding_}).bounds());
    for (const Plane& plane : rounding_ > 0 ? std::span<const Plane>() : hull.planes()) {
      Plane& face = faces_.emplace_back(Plane{pose.direction_to_world(plane.normal), -1e300});
      for (const Vec3 point : points)
        face.distance = std::max(face.distance, dot(face.normal, point));
    }
    for (std::size_t i = 0; i < points.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const auto holds_both = [&](const Plane& face) {
          return std::min(dot(face.normal, points[i]), dot(face.normal, points[j])) >
                 face.distance - 0.001;
        };
        if (faces_.empty() || std::ranges::count_if(faces_, holds_both) >= 2) {
          edges_.emplace_back(points[i], points[j]);
        }
      }
    }
  }

  /// The gap to a capsule at `position`. Below zero they overlap.
  [[nodiscard]] double gap_to(const Capsule& capsule, Vec3 position) const {
    const Vec3 a = position + capsule.bottom;
    const Vec3 b = position + capsule.top;
    double nearest = meets(a, b) ? 0 : 1e300;
    for (const auto& [c, d] : edges_) nearest = std::min(nearest, line_to_line(a, b, c, d));
    for (const Plane& face : faces_) {
      for (const Vec3 end : {a, b}) {
        const double height = dot(face.normal, end) - face.distance;
        const Vec3 foot = end - face.normal * height;
        if (height > 0 && height < nearest && meets(foot, foot)) nearest = height;
      }
    }
    return nearest - capsule.radius - rounding_;
  }

  /// The fraction of `way` at which the capsule first overlaps, or -1 if it does already.
  [[nodiscard]] std::optional<double> first_overlap(const Capsule& capsule, Vec3 start,
                                                    Vec3 way) const {
    const Vec3 center = bounds.center() - Shape(capsule).bounds().center();
    const double reach = (length(bounds.size()) + length(Shape(capsule).bounds().size())) / 2;
    if (point_to_line(center, start, start + way) > reach) return std::nullopt;
    const auto gap_at = [&](double share) { return gap_to(capsule, start + way * share); };
    if (gap_at(0) < 0) return -1;

    // The gap is convex in time, and falls no faster than the capsule moves.
    double free = 0;
    double inside = 1;
    for (double low = 0, high = 1;;) {
      const double third = (high - low) / 3;
      const double early = gap_at(low + third);
      const double late = gap_at(high - third);
      inside = early < late ? low + third : high - third;
      if (std::min(early, late) < 0) break;
      if (std::min(early, late) > third * length(way) - 1e-9) return std::nullopt;
      (early < late ? high : low) += early < late ? -third : third;
    }
    while ((inside - free) * length(way) > 1e-6) {
      const double middle = (free + inside) / 2;
      (gap_at(middle) < 0 ? inside : free) = middle;
    }
    return free;
  }

  /// Whether the line from `a` to `b` has a point in the hull.
  [[nodiscard]] bool meets(Vec3 a, Vec3 b) const {
    double first = 0;
    double last = 1;
    for (const Plane& face : faces_) {
      const double from = dot(face.normal, a) - face.distance - 1e-9;
      const double to = dot(face.normal, b) - face.distance - 1e-9;
      if (from > 0 && to > 0) return false;
      if (from > 0) first = std::max(first, from / (from - to));
      if (to > 0) last = std::min(last, from / (from - to));
    }
    return !faces_.empty() && first <= last;
  }

  Contents contents;
  Bounds bounds;

private:
  double rounding_;
  std::vector<Plane> faces_;
  std::vector<std::pair<Vec3, Vec3>> edges_;
};

/// The hulls of all models, one after another.
inline std::vector<PlainSolid> plain_solids(const ColliderSet& world) {
  std::vector<PlainSolid> solids;
  for (const PosedCollider& model : world.models()) {
    for (const Hull hull : model.collider->hulls()) solids.emplace_back(hull, model.pose);
  }
  return solids;
}

/// PlainSolid::first_overlap() over all that are solid.
inline std::optional<double> plain_trace(const std::vector<PlainSolid>& solids,
                                         const Capsule& capsule, Vec3 start, Vec3 way) {
  std::optional<double> first;
  for (const PlainSolid& solid : solids) {
    if (!has_any(solid.contents, Contents::solid)) continue;
    const std::optional<double> here = solid.first_overlap(capsule, start, way);
    if (here && (!first || *here < *first)) first = here;
  }
  return first;
}

} // namespace quakemap::test
