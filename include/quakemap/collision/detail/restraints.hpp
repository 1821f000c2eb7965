#pragma once

#include <quakemap/core/vector.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>

namespace quakemap::detail {

/// The normals of the surfaces that a shape rests against.
class Restraints {
public:
  static constexpr std::size_t capacity = 16;

  void clear() { count_ = 0; }
  void add(Vec3 normal) { normals_[count_++] = normal; }

  /// The velocity nearest to `wish` that leads into none of them.
  [[nodiscard]] Vec3 limit(Vec3 wish) const {
    const std::span<const Vec3> normals(normals_.data(), count_);
    const double noise = 1e-12 * length(wish);
    Vec3 best{};
    // Each candidate is a projection of the wish, so the longest is the nearest.
    const auto consider = [&](Vec3 velocity) {
      if (dot(velocity, velocity) > dot(best, best) && allow(velocity, noise)) best = velocity;
    };
    consider(wish);
    for (std::size_t i = 0; i < count_; ++i) {
      consider(wish - normals[i] * dot(wish, normals[i]));
      for (std::size_t j = 0; j < i; ++j) {
        const Vec3 crease = normalized(cross(normals[i], normals[j]));
        consider(crease * dot(wish, crease));
      }
    }
    return best;
  }

  /// As limit(), but the result stays on `slope`. Otherwise a wall across a ramp would leave only
  /// the upward part of the velocity.
  [[nodiscard]] Vec3 limit_on_ground(Vec3 wish, const std::optional<Vec3>& slope) const {
    if (!slope) return limit(wish);
    Restraints held = *this;
    held.add(-*slope);
    return held.limit(wish);
  }

  /// As limit(), but a steep slope or gully only pushes sideways. Projecting `wish` onto the slope
  /// would turn horizontal speed, which the caller renews each frame, into height.
  [[nodiscard]] Vec3 limit_in_air(Vec3 wish, Vec3 up, double max_ground_sine) const {
    const double rise = dot(wish, up);
    std::optional<Vec3> best;
    const auto consider = [&](Vec3 velocity) {
      const bool nearer = !best || length(velocity - wish) < length(*best - wish);
      if (nearer && allow(velocity, 1e-12 * length(velocity))) best = velocity;
    };
    for (std::size_t i = 0; i < count_; ++i) {
      const Vec3 normal = normals_[i];
      const Vec3 away = normal - up * dot(normal, up);
      if (dot(normal, up) <= 0 || dot(away, away) < 1e-6) continue;
      consider(wish - away * (lesser(dot(wish, normal), 0) / dot(away, away)));
      for (std::size_t j = 0; j < count_; ++j) {
        const Vec3 crease = normalized(cross(normal, normals_[j]));
        if (std::fabs(dot(crease, up)) > max_ground_sine)
          consider(crease * (rise / dot(crease, up)));
      }
    }
    const Vec3 turned = limit(wish);
    const double gain = dot(turned, up);
    // If a ceiling has reduced the upward speed, keep that reduced result.
    if (best && gain >= rise) return *best;
    return gain > greater(rise, 1e-9 * length(turned)) ? limit(up * rise) : turned;
  }

private:
  [[nodiscard]] bool allow(Vec3 velocity, double noise) const {
    return std::ranges::all_of(std::span(normals_.data(), count_),
                               [&](Vec3 normal) { return dot(velocity, normal) >= -noise; });
  }

  std::array<Vec3, capacity + 1> normals_{};
  std::size_t count_ = 0;
};

} // namespace quakemap::detail
