#pragma once

// The steps of slide_box().

#include <quakemap/collision/trace.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace quakemap::detail {

/// The normals of the surfaces that a box rests against.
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

  /// As limit(), but a steep slope or gully only pushes sideways. Turning the wish along it would
  /// make height out of a pace that the caller gives anew in each frame.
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
    // Where a ceiling takes some of a jump, so be it.
    if (best && gain >= rise) return *best;
    return gain > greater(rise, max_ground_sine * length(turned)) ? limit(up * rise) : turned;
  }

private:
  [[nodiscard]] bool allow(Vec3 velocity, double noise) const {
    return std::ranges::all_of(std::span(normals_.data(), count_),
                               [&](Vec3 normal) { return dot(velocity, normal) >= -noise; });
  }

  std::array<Vec3, capacity> normals_{};
  std::size_t count_ = 0;
};

struct Glide {
  Vec3 position;
  Vec3 velocity;
  bool landed = false;
  std::optional<Hit> obstacle{};
};

struct Slider {
  const ColliderSet* world;
  Bounds box;
  Contents mask;
  Vec3 up; ///< Unit length, or zero where nothing is ground.
  double min_ground_cosine;
  double step_height;
  double scale;

  [[nodiscard]] Trace trace(Vec3 from, Vec3 way) const {
    return trace_box(*world, box, from, from + way, mask);
  }

  [[nodiscard]] Vec3 flat(Vec3 v) const { return v - up * dot(v, up); }

  [[nodiscard]] bool is_ground(const std::optional<Hit>& hit) const {
    return hit && !hit->started_inside && dot(hit->normal, up) >= min_ground_cosine;
  }

  /// A free place near `position`. The box is pushed no further than half its shortest side,
  /// which cannot take it through anything.
  [[nodiscard]] std::optional<Vec3> free_place(Vec3 position) const {
    const Vec3 size = box.size();
    double allowance = lesser(size.x, lesser(size.y, size.z)) / 2 + 2 * contact_gap * scale;
    for (int push = 0; push < 8 && allowance >= 0; ++push) {
      const std::optional<Hit> hit = trace(position, {}).hit;
      if (!hit) return position;
      const double distance = hit->depth + contact_gap * scale;
      position += hit->normal * distance;
      allowance -= distance;
    }
    return std::nullopt;
  }

  /// The sine of the steepest slope that is ground.
  [[nodiscard]] double max_ground_sine() const {
    return std::sqrt(greater(1 - min_ground_cosine * min_ground_cosine, 0));
  }

  /// Moves for `seconds`, turning along each surface that it meets.
  [[nodiscard]] Glide glide(Vec3 start, Vec3 wish, double seconds, bool walking) const {
    Glide glide{start, wish};
    Restraints restraints;
    for (std::size_t bump = 0; bump < Restraints::capacity / 2; ++bump) {
      const Trace step = trace(glide.position, glide.velocity * seconds);
      if (length(step.position - glide.position) > 4 * contact_gap * scale) restraints.clear();
      glide.position = step.position;
      if (!step.hit) break;
      seconds *= 1 - step.fraction;

      const Vec3 normal = step.hit->normal;
      if (!walking && is_ground(step.hit)) {
        // From here on it walks, and meets the steep slopes anew, as walls.
        walking = true;
        restraints.clear();
      }
      restraints.add(normal);
      if (is_ground(step.hit)) {
        // Ground takes up the fall and keeps the pace, so nothing creeps down a ramp.
        wish = flat(wish) - up * (dot(flat(wish), normal) / dot(up, normal));
        glide.landed = true;
      } else {
        // To a walker, a slope too steep to stand on is a wall.
        if (walking && dot(normal, up) > 0) restraints.add(normalized(flat(normal)));
        glide.obstacle = step.hit;
      }
      glide.velocity =
          walking ? restraints.limit(wish) : restraints.limit_in_air(wish, up, max_ground_sine());
    }
    return glide;
  }

  /// The same move made a step higher, if it comes down on nothing steep.
  [[nodiscard]] std::optional<Glide> glide_over(Vec3 start, Vec3 wish, double seconds) const {
    const Vec3 raised = trace(start, up * step_height).position;
    Glide over = glide(raised, wish, seconds, true);
    const Trace down = trace(over.position, start - raised);
    if (down.hit && !is_ground(down.hit)) return std::nullopt;
    over.position = down.position;
    return over;
  }

  /// The ground within `reach` below. Without any, the trace has no hit.
  [[nodiscard]] Trace find_ground(Vec3 position, double reach) const {
    Trace down = trace(position, up * -reach);
    if (down.hit && !is_ground(down.hit)) {
      // At the foot of a steep slope, that may be met just before the floor is.
      const Vec3 downhill = normalized(down.hit->normal * dot(down.hit->normal, up) - up);
      down = trace(down.position, downhill * ground_reach());
    }
    return is_ground(down.hit) ? down : Trace{1, position};
  }

  /// A box no further than this above the ground stands on it.
  [[nodiscard]] double ground_reach() const { return 0.25 * scale; }
};

} // namespace quakemap::detail
