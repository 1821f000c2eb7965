#pragma once

// A ray or a moving box against one hull, in the hull's space.

#include <quakemap/collision/detail/hull_store.hpp>
#include <quakemap/collision/pose.hpp>

#include <array>
#include <optional>

namespace quakemap::detail {

// All in map units.

/// The gap at which a box stops, so that rounding its position to floats leaves it outside.
inline constexpr double contact_gap = 1.0 / 128;
/// What begins no deeper than this in a hull only touches it.
inline constexpr double touch_depth = 1.0 / 1024;
/// More than the rounding error of a distance to a plane, at the largest default coordinates.
inline constexpr double distance_noise = 1e-6;

struct Contact {
  double entry = 0;    ///< The fraction of the way at which the hull is entered.
  double fraction = 0; ///< The fraction at which to stop, which for a box is a little earlier.
  Vec3 normal{};
  double depth = 0; ///< Along `normal`, if inside.
  bool inside = false;
  bool on_edge = false; ///< Two planes are crossed at once, so `normal` is a guess.
};

/// Cuts the way from fraction 0 to 1 down to the part behind every plane that it is given.
class Passage {
public:
  /// The way begins `height` above the plane and rises by `rise`, and is behind the plane below
  /// `level`. Returns false if nothing is left of it.
  bool cut(Vec3 normal, double height, double rise, double level) {
    if (height > height_) {
      height_ = height;
      nearest_ = normal;
    }
    const double above = height - level;
    if (above >= 0) {
      if (above + rise >= 0) return false;
      const double entry = above / -rise;
      if (entry > entry_) {
        entry_ = entry;
        entered_ = {normal, height, rise};
        on_edge_ = false;
      } else if (entry == entry_ && dot(normal, entered_.normal) < 0.9999) {
        on_edge_ = true;
      }
    } else if (above + rise > 0) {
      exit_ = lesser(exit_, -above / rise);
    }
    return entry_ <= exit_;
  }

  [[nodiscard]] bool began_inside() const { return entry_ < 0; }

  /// Where to stop, `gap` before the plane that is crossed last.
  [[nodiscard]] Contact contact(double gap) const {
    if (began_inside()) return {.normal = nearest_, .depth = greater(-height_, 0), .inside = true};
    const double stop = (entered_.height - gap) / -entered_.rise;
    return {.entry = entry_,
            .fraction = lesser(greater(stop, 0), 1),
            .normal = entered_.normal,
            .on_edge = on_edge_};
  }

private:
  struct Crossing {
    Vec3 normal{};
    double height = 0;
    double rise = 0;
  };

  double entry_ = -1;
  double exit_ = 1;
  Crossing entered_{};
  bool on_edge_ = false;
  double height_ = -1e300;
  Vec3 nearest_{};
};

/// To a ray a hull includes its surface, or it would slip between two that are flush.
class RaySweep {
public:
  RaySweep(const HullStore& store, const Pose& pose, Vec3 start, Vec3 delta)
      : store_(&store), start_(pose.to_model(start)), delta_(pose.direction_to_model(delta)) {}

  [[nodiscard]] TreeQuery query(Contents mask) const {
    return {start_, delta_, Vec3{1, 1, 1} * (touch_depth * store_->scale), mask};
  }

  [[nodiscard]] std::optional<Contact> against(const HullRecord& hull) const {
    const double noise = distance_noise * store_->scale;
    const double touch = touch_depth * store_->scale;
    Passage passage;
    bool departs = false;
    for (const Plane& plane : hull.planes.of(store_->planes)) {
      const double height = dot(plane.normal, start_) - plane.distance;
      const double rise = dot(plane.normal, delta_);
      const bool on_plane = height > -touch && height <= noise;
      departs |= on_plane && rise > noise;
      const double level = on_plane && rise < -noise ? height : noise;
      if (!passage.cut(plane.normal, height, rise, level)) return std::nullopt;
    }
    const Contact contact = passage.contact(0);
    if (departs && contact.entry == 0) return std::nullopt;
    return contact;
  }

private:
  const HullStore* store_;
  Vec3 start_;
  Vec3 delta_;
};

/// The box's centre moves against the hull grown by the box: their Minkowski sum. Its planes are
/// the hull's, the box's, and a bevel for each edge on the hull's outline as seen along an axis of
/// the box. Bevels are made on demand, so they are right for a turned model too.
class BoxSweep {
public:
  BoxSweep(const HullStore& store, const Pose& pose, Vec3 center, Vec3 delta, Vec3 half_size)
      : store_(&store), start_(pose.to_model(center)), delta_(pose.direction_to_model(delta)),
        axes_{pose.direction_to_model({1, 0, 0}), pose.direction_to_model({0, 1, 0}),
              pose.direction_to_model({0, 0, 1})},
        turned_(pose != Pose{pose.origin}) {
    // A box with no thickness would slip between two flush hulls.
    const double least = 2 * touch_depth * store.scale;
    half_size_ = {greater(half_size.x, least), greater(half_size.y, least),
                  greater(half_size.z, least)};
  }

  [[nodiscard]] TreeQuery query(Contents mask) const {
    return {start_, delta_, {radius({1, 0, 0}), radius({0, 1, 0}), radius({0, 0, 1})}, mask};
  }

  [[nodiscard]] std::optional<Contact> against(const HullRecord& hull) const {
    Passage passage;
    if (turned_ || hull.shape != HullShape::box) {
      for (const Plane& plane : hull.planes.of(store_->planes)) {
        if (!cut(passage, plane)) return std::nullopt;
      }
      if (!cut_by_bevels(passage, hull)) return std::nullopt;
    }
    if (!cut_by_box_sides(passage, hull)) return std::nullopt;
    return passage.contact(contact_gap * store_->scale);
  }

private:
  /// How far the box reaches from its centre along `normal`.
  [[nodiscard]] double radius(Vec3 normal) const {
    if (turned_) normal = {dot(normal, axes_[0]), dot(normal, axes_[1]), dot(normal, axes_[2])};
    return std::fabs(normal.x) * half_size_.x + std::fabs(normal.y) * half_size_.y +
           std::fabs(normal.z) * half_size_.z;
  }

  /// A box that touches a plane may move along it but no deeper. That carries it over seams.
  bool cut(Passage& passage, const Plane& plane) const {
    const double height = dot(plane.normal, start_) - plane.distance - radius(plane.normal);
    const double touch = touch_depth * store_->scale;
    // The allowance for rounding shrinks with depth, so that many moves cannot add up to a way in.
    const double noise = distance_noise * store_->scale * (height > -touch / 2 ? 1 : 1e-5);
    const double level = (height > -touch ? lesser(height, 0) : 0) - noise;
    return passage.cut(plane.normal, height, dot(plane.normal, delta_), level);
  }

  bool cut_by_box_sides(Passage& passage, const HullRecord& hull) const {
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3 axis = axes_[i];
      double low = hull.bounds.min[i];
      double high = hull.bounds.max[i];
      if (turned_) {
        low = high = dot(axis, store_->points[hull.points.first]);
        for (const Vec3 point : hull.points.of(store_->points)) {
          low = lesser(low, dot(axis, point));
          high = greater(high, dot(axis, point));
        }
      }
      if (!cut(passage, {axis, high}) || !cut(passage, {-axis, -low})) return false;
    }
    return true;
  }

  /// A bevel is the blend of an edge's two planes that is parallel to the axis. Any such blend
  /// holds the whole hull, however short the edge.
  bool cut_by_bevels(Passage& passage, const HullRecord& hull) const {
    const std::span<const Plane> planes = hull.planes.of(store_->planes);
    for (const HullEdge edge : hull.edges.of(store_->edges)) {
      const Plane& left = planes[edge.left];
      const Plane& right = planes[edge.right];
      for (const Vec3 axis : axes_) {
        const double left_slope = dot(left.normal, axis);
        const double right_slope = dot(right.normal, axis);
        if (left_slope * right_slope > -1e-30) continue;
        const double a = std::fabs(right_slope);
        const double b = std::fabs(left_slope);
        const Plane bevel{left.normal * a + right.normal * b,
                          left.distance * a + right.distance * b};
        // Planes that are all but opposite leave only their rounding errors.
        if (component_sum(bevel.normal) < 1e-7 * (a + b)) continue;
        if (!cut(passage, normalized(bevel))) return false;
      }
    }
    return true;
  }

  const HullStore* store_;
  Vec3 start_;
  Vec3 delta_;
  Vec3 half_size_{};
  std::array<Vec3, 3> axes_; ///< The box's.
  bool turned_;
};

} // namespace quakemap::detail
