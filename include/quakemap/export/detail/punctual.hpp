#pragma once

// Quake's lights in the terms of KHR_lights_punctual.

#include <quakemap/collision/pose.hpp>
#include <quakemap/level/light.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

namespace quakemap::detail {

struct PunctualLight {
  const char* type;
  Vec3 color; ///< Linear.
  double intensity;
  double range = 0;       ///< 0 is endless.
  double inner_angle = 0; ///< In radians, as is `outer_angle`.
  double outer_angle = 0;
};

inline double srgb_to_linear(double value) {
  value = std::clamp(value, 0.0, 1.0);
  return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

/// Returns nothing for lights that glTF lacks: sky light, ambient light and lights that darken. A
/// matt surface shows its full colour under pi lux, so a brightness of 1 becomes pi lux. glTF has
/// only inverse-square falloff, which is matched to the light's own falloff at half its range.
inline std::optional<PunctualLight> to_punctual(const Light& light, double scale) {
  constexpr double pi = std::numbers::pi;
  if (light.brightness <= 0) return std::nullopt;
  const Vec3 color{srgb_to_linear(light.color.x), srgb_to_linear(light.color.y),
                   srgb_to_linear(light.color.z)};
  if (light.kind == LightKind::sun)
    return PunctualLight{"directional", color, pi * light.brightness};
  if (light.kind != LightKind::point && light.kind != LightKind::spot) return std::nullopt;
  const double distance = light.range > 0 ? light.range / 2 : 256 * scale;
  const double intensity = pi * strength_at(light, distance) * distance * distance;
  if (light.kind == LightKind::point) return PunctualLight{"point", color, intensity, light.range};
  // The inner cone must be strictly the narrower, also as a float.
  const double outer = std::clamp(light.outer_angle, 0.1, 89.999) * pi / 180;
  const double inner = std::clamp(light.inner_angle * pi / 180, 0.0, outer * 0.99);
  return PunctualLight{"spot", color, intensity, light.range, inner, outer};
}

/// glTF's lights shine along their node's -Z.
inline Pose shining_along(Vec3 position, Vec3 direction) {
  const Vec3 z = normalized(-direction);
  if (z == Vec3{}) return {position};
  const Vec3 x = normalized(cross(std::fabs(z.y) < 0.9 ? Vec3{0, 1, 0} : Vec3{1, 0, 0}, z));
  return {position, x, cross(z, x), z};
}

} // namespace quakemap::detail
