#pragma once

// A ray or a moving box against one hull, in the hull's space.

#include <quakemap/collision/detail/hull_store.hpp>
#include <quakemap/collision/detail/passage.hpp>
#include <quakemap/collision/pose.hpp>

#include <array>
#include <optional>

namespace quakemap::detail {

/// For a ray a hull includes its surface, or the ray would slip between two flush hulls.
class RaySweep {
public:
  RaySweep(const HullStore& store, const Pose& pose, const Motion& motion)
      : store_(&store), start_(pose.to_model(motion.start)),
        delta_(pose.direction_to_model(motion.delta)) {}

  [[nodiscard]] TreeQuery query(Contents mask) const {
    return {start_, delta_, Vec3{1, 1, 1} * (touch_depth * store_->scale), mask};
  }

  [[nodiscard]] std::optional<Contact> against(const HullRecord& hull, double reach) const {
    const double noise = distance_noise * store_->scale;
    const double touch = touch_depth * store_->scale;
    Passage passage(reach);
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
  BoxSweep(const HullStore& store, const Pose& pose, const Motion& motion)
      : store_(&store), start_(pose.to_model(motion.start)),
        delta_(pose.direction_to_model(motion.delta)),
        axes_{pose.direction_to_model({1, 0, 0}), pose.direction_to_model({0, 1, 0}),
              pose.direction_to_model({0, 0, 1})},
        turned_(pose != Pose{pose.origin}) {
    const double least = least_thickness * store.scale;
    half_size_ = {greater(motion.half.x, least), greater(motion.half.y, least),
                  greater(motion.half.z, least)};
  }

  [[nodiscard]] TreeQuery query(Contents mask) const {
    return {start_, delta_, {radius({1, 0, 0}), radius({0, 1, 0}), radius({0, 0, 1})}, mask};
  }

  [[nodiscard]] std::optional<Contact> against(const HullRecord& hull, double reach) const {
    Passage passage(reach);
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

  bool cut(Passage& passage, const Plane& plane) const {
    const double height = dot(plane.normal, start_) - plane.distance - radius(plane.normal);
    return passage.cut_for_shape(plane.normal, height, dot(plane.normal, delta_), store_->scale);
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

  bool cut_by_bevels(Passage& passage, const HullRecord& hull) const {
    const std::span<const Plane> planes = hull.planes.of(store_->planes);
    for (const HullEdge edge : hull.edges.of(store_->edges)) {
      for (const Vec3 axis : axes_) {
        const std::optional<Plane> bevel = bevel_of(planes[edge.left], planes[edge.right], axis);
        if (bevel && !cut(passage, *bevel)) return false;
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
