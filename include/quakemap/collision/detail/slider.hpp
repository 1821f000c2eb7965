#pragma once

// The steps of slide_shape().

#include <quakemap/collision/detail/footing.hpp>
#include <quakemap/collision/detail/restraints.hpp>

#include <optional>

namespace quakemap::detail {

class Slider : Footing {
public:
  using Footing::Footing;

  [[nodiscard]] Slide slide(Vec3 start, Vec3 velocity, double seconds) {
    const std::optional<Vec3> from = free_place(start);
    if (!from) return {.position = start, .obstacle = trace(start, {}).hit, .stuck = true};
    if (!rises(velocity)) {
      const std::optional<Hit> ground = find_ground(*from, ground_reach()).hit;
      if (ground) return walk(*from, *ground, flat(velocity), seconds);
    }
    const Glide flight = glide(*from, velocity, seconds, false);
    if (flight.perch) {
      Slide rest = walk(flight.position, *flight.perch, flat(velocity), flight.seconds_left);
      if (!rest.obstacle) rest.obstacle = flight.obstacle;
      return rest;
    }
    if (flight.slope) return settle(flight, ground_reach() + step_height, dot(velocity, up));
    if (!rises(flight.velocity)) return settle(flight, ground_reach());
    return {flight.position, flight.velocity, std::nullopt, flight.obstacle};
  }

private:
  struct Glide {
    Vec3 position;
    Vec3 velocity;
    double seconds_left;
    std::optional<Vec3> slope{}; ///< The normal of the last ground that was met.
    std::optional<Hit> obstacle{};
    std::optional<Hit> perch{}; ///< The top of an edge on which a fall has ended the glide.
  };

  [[nodiscard]] bool rises(Vec3 v) const { return dot(v, up) > 1e-6 * length(v); }

  /// A position near `position` that overlaps no hull. The shape is pushed no further than half its
  /// shortest side, so it cannot pass through anything.
  [[nodiscard]] std::optional<Vec3> free_place(Vec3 position) const {
    const Vec3 size = shape.bounds().size();
    const double half = shape.capsule() ? radius() : lesser(size.x, lesser(size.y, size.z)) / 2;
    double allowance = half + 2 * gap();
    for (int push = 0; push < 8 && allowance >= 0; ++push) {
      const std::optional<Hit> hit = trace(position, {}).hit;
      if (!hit) return position;
      const double distance = hit->depth + gap();
      position += hit->normal * distance;
      allowance -= distance;
    }
    return std::nullopt;
  }

  [[nodiscard]] Slide walk(Vec3 start, const Hit& ground, Vec3 pace, double seconds) {
    start_from(ground);
    Glide along = glide(start, pace, seconds, true);
    // However low the steps, a round shape must rise to roll over the crest of a ramp.
    const double lift = greater(step_height, radius() * (1 - min_ground_cosine));
    if (along.obstacle && lift > 0) {
      const std::optional<Glide> over = glide_over(start, pace, seconds, lift);
      if (over && dot(over->position - along.position, normalized(pace)) > distance_noise * scale) {
        along = *over;
      }
    }
    return settle(along, ground_reach() + lift);
  }

  /// Snaps the shape down to any ground within `reach`. Upward speed gained from following a ramp
  /// is removed, so that the shape does not fly off the top.
  [[nodiscard]] Slide settle(const Glide& glide, double reach, double own_rise = 0) const {
    const Trace down = find_ground(glide.position, reach);
    const double rise = down.hit ? 0 : lesser(dot(glide.velocity, up), greater(own_rise, 0));
    return {down.position, flat(glide.velocity) + up * rise, down.hit, glide.obstacle};
  }

  /// Moves for `seconds`, sliding along each surface that it hits.
  [[nodiscard]] Glide glide(Vec3 start, Vec3 wish, double seconds, bool walking) const {
    Glide glide{start, wish, seconds};
    Restraints restraints;
    for (std::size_t bump = 0; bump < Restraints::capacity / 2; ++bump) {
      const Trace step = trace(glide.position, glide.velocity * glide.seconds_left);
      if (length(step.position - glide.position) > 4 * gap()) restraints.clear();
      glide.position = step.position;
      if (!step.hit) break;
      glide.seconds_left *= 1 - step.fraction;

      // Following an edge's tangent would launch the shape into the air.
      const bool curved = is_curved(*step.hit);
      if (curved && !walking && !rises(wish)) glide.perch = as_ground(step.hit);
      if (glide.perch) break;

      const Vec3 normal = step.hit->normal;
      if (!curved && is_gentle(step.hit)) {
        // From here on the shape walks, and steep slopes must be hit again, as walls.
        if (!walking) restraints.clear();
        walking = true;
        glide.slope = normal;
        restraints.add(normal);
        // Ground absorbs the fall and keeps the horizontal speed, so nothing creeps down a ramp.
        wish = flat(wish) - up * (dot(flat(wish), normal) / dot(up, normal));
      } else {
        restraints.add(normal);
        // To a walker, a slope too steep to stand on is a wall.
        if (walking && dot(normal, up) > 0) restraints.add(normalized(flat(normal)));
        glide.obstacle = step.hit;
      }
      glide.velocity = walking ? restraints.limit_on_ground(wish, glide.slope)
                               : restraints.limit_in_air(wish, up, max_ground_sine());
    }
    return glide;
  }

  /// The same move made `lift` higher, if it comes down on nothing but ground.
  [[nodiscard]] std::optional<Glide> glide_over(Vec3 start, Vec3 wish, double seconds,
                                                double lift) const {
    const Vec3 raised = trace(start, up * lift).position;
    Glide over = glide(raised, wish, seconds, true);
    const Trace down = trace(over.position, start - raised);
    if (down.hit && !as_ground(down.hit)) return std::nullopt;
    over.position = down.position;
    return over;
  }
};

} // namespace quakemap::detail
