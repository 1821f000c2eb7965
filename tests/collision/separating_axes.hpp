#pragma once

// The tests' plain reference: a moving box against a hull's points, on every axis that could
// separate them. It uses none of the library's distances, edges, bevels or tolerances.

#include <quakemap/collision/collider.hpp>

#include <algorithm>
#include <optional>
#include <vector>

namespace quakemap::test {

class PlainHull {
public:
  PlainHull(Hull hull, const Pose& pose) : contents(hull.contents()) {
    std::vector<Vec3> points;
    for (const Vec3 point : hull.points()) bounds.add(points.emplace_back(pose.to_world(point)));
    const auto add_axis = [&](Vec3 direction) {
      if (length(direction) < 1e-9) return;
      Axis axis{normalized(direction), 1e300, -1e300};
      for (const Vec3 point : points) {
        axis.low = std::min(axis.low, dot(axis.direction, point));
        axis.high = std::max(axis.high, dot(axis.direction, point));
      }
      axes_.push_back(axis);
    };
    for (const Vec3 side : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) add_axis(side);
    // Only the directions are taken over. The extents come from the points.
    for (const Plane& plane : hull.planes()) add_axis(pose.direction_to_world(plane.normal));
    for (std::size_t i = 0; i < points.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        for (std::size_t k = 0; k < 3; ++k) {
          add_axis(cross(points[i] - points[j], axes_[k].direction));
        }
      }
    }
  }

  /// The fraction of `way` at which a box round `center` first overlaps, or -1 if it does already.
  [[nodiscard]] std::optional<double> first_overlap(Vec3 center, Vec3 half, Vec3 way) const {
    double first = -1;
    double last = 1;
    for (const auto& [n, low, high] : axes_) {
      const double radius = dot({std::fabs(n.x), std::fabs(n.y), std::fabs(n.z)}, half);
      const double from = low - radius - dot(n, center);
      const double to = high + radius - dot(n, center);
      const double speed = dot(n, way);
      if (speed == 0) {
        if (from > 0 || to < 0) return std::nullopt;
        continue;
      }
      first = std::max(first, std::min(from / speed, to / speed));
      last = std::min(last, std::max(from / speed, to / speed));
      if (first > last || last < 0) return std::nullopt;
    }
    return first < 0 ? -1 : first;
  }

  Contents contents;
  Bounds bounds;

private:
  struct Axis {
    Vec3 direction;
    double low;
    double high;
  };

  std::vector<Axis> axes_;
};

/// The hulls of all models, one after another.
inline std::vector<PlainHull> plain_hulls(const ColliderSet& world) {
  std::vector<PlainHull> hulls;
  for (const PosedCollider& model : world.models()) {
    for (const Hull hull : model.collider->hulls()) hulls.emplace_back(hull, model.pose);
  }
  return hulls;
}

/// PlainHull::first_overlap() over all of them.
inline std::optional<double> plain_trace(const std::vector<PlainHull>& hulls, Vec3 center,
                                         Vec3 half, Vec3 way, Contents mask) {
  std::optional<double> first;
  for (const PlainHull& hull : hulls) {
    if (!has_any(hull.contents, mask)) continue;
    const std::optional<double> here = hull.first_overlap(center, half, way);
    if (here && (!first || *here < *first)) first = here;
  }
  return first;
}

} // namespace quakemap::test
