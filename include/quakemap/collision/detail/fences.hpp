#pragma once

#include <quakemap/core/plane.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <span>

namespace quakemap::detail {

/// The planes that a pushed body must stay in front of. It finds the position nearest to the body's
/// goal that is in front of them all.
class Fences {
public:
  static constexpr std::size_t capacity = 10;

  Fences(Vec3 goal, double noise) : goal_(goal), noise_(noise) {}

  /// `normal` has unit length.
  void add(Vec3 normal, Vec3 point) { planes_[count_++] = {normal, dot(normal, point - goal_)}; }

  /// Returns the allowed position nearest to the goal, or nothing if none is within `reach`. The
  /// position lies on one, two or three fences.
  [[nodiscard]] std::optional<Vec3> nearest(double reach) const {
    std::optional<Vec3> best;
    const auto consider = [&](Vec3 offset) {
      const auto allows = [&](const Plane& p) {
        return dot(p.normal, offset) >= p.distance - noise_;
      };
      if (length(offset) > reach || !std::ranges::all_of(std::span(planes_.data(), count_), allows))
        return;
      reach = length(offset);
      best = goal_ + offset;
    };
    const auto consider_corner = [&](const Plane& a, const Plane& b, const Plane& c) {
      const double volume = dot(a.normal, cross(b.normal, c.normal));
      if (std::fabs(volume) < 1e-9) return;
      consider((cross(b.normal, c.normal) * a.distance + cross(c.normal, a.normal) * b.distance +
                cross(a.normal, b.normal) * c.distance) /
               volume);
    };
    consider({});
    for (std::size_t i = 0; i < count_; ++i) {
      const Plane& a = planes_[i];
      consider(a.normal * a.distance);
      for (std::size_t j = 0; j < i; ++j) {
        const Plane& b = planes_[j];
        consider_corner(a, b, {normalized(cross(a.normal, b.normal)), 0});
        for (std::size_t k = 0; k < j; ++k) consider_corner(a, b, planes_[k]);
      }
    }
    return best;
  }

private:
  Vec3 goal_;
  double noise_;
  std::array<Plane, capacity> planes_{}; ///< Measured from the goal.
  std::size_t count_ = 0;
};

} // namespace quakemap::detail
