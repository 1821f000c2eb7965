#pragma once

// What the ray through one point of the picture sees.

#include "camera.hpp"
#include "lighting.hpp"
#include "scene.hpp"
#include "tracer.hpp"

#include <optional>
#include <vector>

namespace dump_map {

/// A colour, except for the diffuse light on the last surface, which needs the pixels around it.
struct Sample {
  Vec3 color;                        ///< The colour accumulated so far.
  Vec3 beyond;                       ///< The sky's or backdrop's colour, which is unlit.
  Vec3 albedo;                       ///< What the diffuse light is to be multiplied by.
  std::optional<SurfacePoint> point; ///< Absent for the sky and the backdrop.
  bool fine = false;                 ///< It met a masked texture, whose detail one ray can miss.
  bool culled = false;               ///< The last surface is not in the visible set.
  double brightness = 0;             ///< The strength of the direct light on the last surface.
  std::uint32_t paint = 0;           ///< The index of the first surface's paint.
};

struct Shader {
  const Scene& scene;
  const Tracer& tracer;
  const Camera& camera;
  const Lighting& lighting;
  const std::vector<bool>& shown; ///< By triangle.

  /// `width` is the share of a pixel that the sample stands for, from side to side.
  [[nodiscard]] Sample sample(Vec2 pixel, double width, Lighting::Blockers& blockers) const;
};

} // namespace dump_map
