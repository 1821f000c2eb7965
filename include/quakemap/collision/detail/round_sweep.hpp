#pragma once

// A sweep against one hull where one of the two is round, in the hull's space.

#include <quakemap/collision/detail/hull_store.hpp>
#include <quakemap/collision/detail/passage.hpp>
#include <quakemap/collision/detail/separation.hpp>
#include <quakemap/collision/pose.hpp>

#include <array>
#include <optional>
#include <span>

namespace quakemap::detail {

/// Sweeps a core (a point, a capsule's axis or a box) with a radius around it. As for a box, the
/// centre moves against the Minkowski sum, and the path is clipped by planes that bound the sum,
/// but here there are infinitely many. The hull's own planes come first and settle most cases.
/// After them, the tangent plane nearest to the current entry gives a later entry. That is Newton's
/// method on the distance, which is convex, so no step can overshoot the true entry.
class RoundSweep {
public:
  RoundSweep(const HullStore& store, const Pose& pose, const Motion& motion)
      : store_(&store), start_(pose.to_model(motion.start)),
        delta_(pose.direction_to_model(motion.delta)),
        gap_(motion.form == Motion::Form::point ? 0 : contact_gap * store.scale) {
    const double least = least_thickness * store.scale;
    if (motion.form == Motion::Form::capsule) {
      arms_[arm_count_++] = pose.direction_to_model(motion.half);
      radius_ = greater(motion.radius, least);
    } else if (motion.form == Motion::Form::box) {
      for (std::size_t axis = 0; axis < 3; ++axis) {
        Vec3 arm;
        arm[axis] = greater(motion.half[axis], least);
        arms_[arm_count_++] = pose.direction_to_model(arm);
      }
    }
  }

  [[nodiscard]] TreeQuery query(Contents mask) const {
    return {start_, delta_, {extent({1, 0, 0}), extent({0, 1, 0}), extent({0, 0, 1})}, mask};
  }

  [[nodiscard]] std::optional<Contact> against(const HullRecord& hull, double reach) const {
    Passage passage(reach);
    for (const Plane& plane : hull.planes.of(store_->planes)) {
      if (!cut(passage, plane)) return std::nullopt;
    }
    Contact contact = passage.contact(gap_);
    if (!contact.inside && store_->rounding == 0) contact.point = point_on_face(hull, contact);
    return contact.point ? contact : against_edges(hull, passage);
  }

private:
  [[nodiscard]] std::span<const Vec3> arms() const { return {arms_.data(), arm_count_}; }
  [[nodiscard]] double noise() const { return distance_noise * store_->scale; }

  /// How far the shape reaches from its centre along `normal`.
  [[nodiscard]] double extent(Vec3 normal) const {
    double sum = radius_;
    for (const Vec3 arm : arms()) sum += std::fabs(dot(normal, arm));
    return sum;
  }

  bool cut(Passage& passage, const Plane& plane) const {
    const double height = dot(plane.normal, start_) - plane.distance - extent(plane.normal);
    return passage.cut_for_shape(plane.normal, height, dot(plane.normal, delta_), store_->scale);
  }

  /// Where a capsule touches the plane that it has crossed last, if that is on the hull.
  [[nodiscard]] std::optional<Vec3> point_on_face(const HullRecord& hull,
                                                  const Contact& contact) const {
    const Vec3 middle = start_ + delta_ * contact.entry - contact.normal * radius_;
    double low = -1;
    double high = 1;
    for (const Plane& plane : hull.planes.of(store_->planes)) {
      const double room = plane.distance + 2 * noise() - dot(plane.normal, middle);
      const double slope = dot(plane.normal, arms_[0]);
      if (room >= std::fabs(slope)) continue;
      if (room < -std::fabs(slope)) return std::nullopt;
      if (slope > 0) {
        high = lesser(high, room / slope);
      } else {
        low = greater(low, room / slope);
      }
    }
    if (low > high) return std::nullopt;
    return middle + arms_[0] * ((low + high) / 2);
  }

  [[nodiscard]] std::optional<Contact> against_edges(const HullRecord& hull,
                                                     Passage& passage) const {
    constexpr int most_rounds = 40; // A graze takes longest: each round halves what is left.
    Contact contact = passage.contact(gap_);
    Separation apart;
    for (int round = 0; round < most_rounds; ++round) {
      const double entry = contact.entry;
      apart = separation_at(hull, start_ + delta_ * entry, contact.normal);
      if (!cut(passage, plane_across(hull, apart.normal))) return std::nullopt;
      if (apart.gap <= noise() && !cut_by_bevels(passage, hull)) return std::nullopt;
      contact = passage.contact(gap_);
      if ((contact.entry - entry) * length(delta_) <= noise()) break;
    }
    contact.on_edge = true;
    contact.point = apart.foot + apart.normal * store_->rounding;
    return contact;
  }

  [[nodiscard]] Vec3 furthest_point(const HullRecord& hull, Vec3 normal) const {
    Vec3 best;
    double furthest = -1e300;
    for (const Vec3 point : hull.points.of(store_->points)) {
      if (const double along = dot(normal, point); along > furthest) {
        furthest = along;
        best = point;
      }
    }
    return best;
  }

  [[nodiscard]] Plane plane_across(const HullRecord& hull, Vec3 normal) const {
    return {normal, dot(normal, furthest_point(hull, normal)) + store_->rounding};
  }

  /// The separation between the two cores, ignoring their radii.
  [[nodiscard]] Separation separation_at(const HullRecord& hull, Vec3 center, Vec3 guess) const {
    const auto extreme = [&](Vec3 normal) {
      Vec3 corner = center;
      for (const Vec3 arm : arms()) corner += dot(normal, arm) > 0 ? -arm : arm;
      const Vec3 foot = furthest_point(hull, normal);
      return Tie{foot, corner - foot};
    };
    return separate(extreme, guess, noise() / 100);
  }

  /// Where even the cores overlap, the shortest way out is through a face of their sum.
  bool cut_by_bevels(Passage& passage, const HullRecord& hull) const {
    const std::span<const Plane> planes = hull.planes.of(store_->planes);
    const auto cut_both_ways = [&](Vec3 across) {
      const Vec3 normal = normalized(across);
      return normal == Vec3{} || (cut(passage, plane_across(hull, normal)) &&
                                  cut(passage, plane_across(hull, -normal)));
    };
    for (const Vec3 arm : arms()) {
      for (const HullEdge edge : hull.edges.of(store_->edges)) {
        const std::optional<Plane> bevel = bevel_of(planes[edge.left], planes[edge.right], arm);
        if (bevel && !cut(passage, *bevel)) return false;
      }
      if (store_->rounding == 0) continue;
      const std::span<const Vec3> ends = hull.points.of(store_->points);
      if (!cut_both_ways(cross(arm, ends[1] - ends[0]))) return false;
      if (arm_count_ == 3 && !cut_both_ways(arm)) return false;
    }
    return true;
  }

  const HullStore* store_;
  Vec3 start_;
  Vec3 delta_;
  double gap_;
  double radius_ = 0;
  std::array<Vec3, 3> arms_{}; ///< The core's half axes: it extends by each, both ways.
  std::size_t arm_count_ = 0;
};

} // namespace quakemap::detail
