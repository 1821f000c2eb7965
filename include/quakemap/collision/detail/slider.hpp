#pragma once

// The steps of slide_box().

#include <quakemap/collision/trace.hpp>

#include <algorithm>
#include <array>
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
      const auto allows = [&](Vec3 normal) { return dot(velocity, normal) >= -noise; };
      if (dot(velocity, velocity) > dot(best, best) && std::ranges::all_of(normals, allows)) {
        best = velocity;
      }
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

private:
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
      glide.velocity = restraints.limit(wish);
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
