#pragma once

// A box that slides along walls and walks up and down steps.

#include <quakemap/collision/detail/slider.hpp>
#include <quakemap/collision/slide_types.hpp>
#include <quakemap/collision/trace.hpp>

#include <optional>

namespace quakemap {

namespace detail {

inline Slider make_slider(const ColliderSet& world, const Bounds& box,
                          const SlideOptions& options) {
  double scale = 1;
  Vec3 up{0, 0, 1};
  for (const PosedCollider& model : world.models()) {
    if (const HullStore* store = usable_store(model)) {
      scale = store->scale;
      up = store->up;
      break;
    }
  }
  return {.world = &world,
          .box = box,
          .mask = options.mask,
          .up = normalized(options.up.value_or(up)),
          .min_ground_cosine = greater(options.min_ground_cosine, 0.001),
          .step_height = greater(options.step_height.value_or(18 * scale), 0),
          .scale = scale};
}

} // namespace detail

/// Moves `box` from `start` at `velocity` for `seconds`, and never into a hull. Gravity, friction
/// and jumping are the caller's, who changes the velocity between calls.
///
/// A box that stands on ground and is not moving up walks: it follows slopes at its level speed,
/// and takes steps up and down. One that begins a little inside a hull, as when a lift has risen,
/// is first pushed out. A slope too steep to stand on only pushes it aside, and never lifts it. It
/// does not allocate.
inline Slide slide_box(const ColliderSet& world, const Bounds& box, Vec3 start, Vec3 velocity,
                       double seconds, const SlideOptions& options = {}) {
  using detail::is_usable;
  const Vec3 numbers{seconds, options.step_height.value_or(0), options.min_ground_cosine};
  const bool usable = is_usable(box) && is_usable(start) && is_usable(velocity) &&
                      is_usable(numbers) && is_usable(options.up.value_or(Vec3{})) &&
                      is_usable(start + velocity * seconds) && seconds >= 0;
  const detail::Slider slider = detail::make_slider(world, box, options);
  const std::optional<Vec3> from = usable ? slider.free_place(start) : std::nullopt;
  if (!from) return {.position = detail::refused_trace(start).position, .stuck = true};

  const auto rises = [&slider](Vec3 v) { return dot(v, slider.up) > 1e-6 * length(v); };
  const bool walking = !rises(velocity) && slider.find_ground(*from, slider.ground_reach()).hit;
  if (walking) velocity = slider.flat(velocity);

  detail::Glide glide = slider.glide(*from, velocity, seconds, walking);
  if (walking && glide.obstacle && slider.step_height > 0) {
    const std::optional<detail::Glide> over = slider.glide_over(*from, velocity, seconds);
    if (over && dot(over->position - glide.position, normalized(velocity)) >
                    detail::distance_noise * slider.scale) {
      glide = *over;
    }
  }

  Slide slide{glide.position, glide.velocity, std::nullopt, glide.obstacle};
  if (walking || glide.landed || !rises(glide.velocity)) {
    const double reach = slider.ground_reach() + (walking ? slider.step_height : 0);
    const Trace down = slider.find_ground(glide.position, reach);
    slide.position = down.position;
    slide.ground = down.hit;
    if (down.hit) slide.velocity = slider.flat(slide.velocity);
  }
  return slide;
}

} // namespace quakemap
