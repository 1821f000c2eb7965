#pragma once

#include <quakemap/core/vector.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>

namespace quakemap {

enum class LightKind : std::uint8_t {
  point = 0,
  spot = 1,
  sun = 2,     ///< Parallel rays: `_sunlight`, `light_environment`, or a light with `_sun`.
  sky = 3,     ///< From the whole upper half of the sky: `_sunlight2`.
  ambient = 4, ///< The same everywhere: worldspawn's `_minlight`, `light` or `_ambient`.
};

/// How a light fades on the way to the end of its range. Quake's `delay` key chooses.
enum class Falloff : std::uint8_t {
  linear = 0,
  inverse = 1,
  inverse_square = 2,
  none = 3,
};

/// A light as its entity describes it, whichever game's keys it uses. In output space.
struct Light {
  LightKind kind = LightKind::point;
  std::size_t entity = 0; ///< Its place in Level::entities().
  Vec3 position{};        ///< For point and spot.
  Vec3 direction{};       ///< The unit vector along which a spot, a sun or the sky shines.
  Vec3 color{1, 1, 1};    ///< Red, green and blue, from 0 to 1.
  /// Quake's `light` value over 255, so that 1 lights a texture fully. Below 0 it darkens.
  double brightness = 0;
  Falloff falloff = Falloff::none;
  double range = 0;        ///< Where it ends, in output units. 0 with Falloff::none.
  double inner_angle = 0;  ///< A spot is at full strength within this many degrees of its axis,
  double outer_angle = 0;  ///< and dark beyond this many, which is at most 90.
  std::uint32_t style = 0; ///< Quake's flicker pattern. 0 is steady.
};

namespace detail {

/// The inverse laws never reach zero, so their range ends where they fall to this.
inline constexpr double faintest_light = 1.0 / 32;

inline double strength_at(const Light& light, double distance) {
  if (light.falloff == Falloff::none) return light.brightness;
  if (distance >= light.range) return 0;
  if (light.falloff == Falloff::linear) return light.brightness * (1 - distance / light.range);
  const double ratio = light.range / greater(distance, light.range * 1e-9);
  const double law = faintest_light * (light.falloff == Falloff::inverse ? ratio : ratio * ratio);
  return std::copysign(lesser(law, std::fabs(light.brightness)), light.brightness);
}

/// How much of a spot shines along a unit vector.
inline double cone_share(const Light& light, Vec3 along) {
  const double inner = std::cos(light.inner_angle * (std::numbers::pi / 180));
  const double outer = std::cos(light.outer_angle * (std::numbers::pi / 180));
  const double cosine = dot(along, light.direction);
  if (cosine >= inner) return 1;
  return cosine <= outer ? 0 : (cosine - outer) / (inner - outer);
}

} // namespace detail

/// The colour that `light` adds at a point with this unit normal, if nothing casts a shadow.
/// Multiply a texture by the sum over all lights. As in Quake's compilers, a surface keeps half
/// the light however shallow the angle, and gets none from behind.
[[nodiscard]] inline Vec3 illumination(const Light& light, Vec3 point, Vec3 normal) {
  const auto incidence = [normal](Vec3 along) {
    const double cosine = -dot(along, normal);
    return cosine > 0 ? 0.5 + 0.5 * cosine : 0.0;
  };
  double strength = light.brightness;
  if (light.kind == LightKind::sun) {
    strength *= incidence(light.direction);
  } else if (light.kind == LightKind::sky) {
    strength *= 0.5 - 0.5 * dot(light.direction, normal);
  } else if (light.kind != LightKind::ambient) {
    strength = detail::strength_at(light, length(point - light.position));
    if (strength == 0) return {};
    const Vec3 along = normalized(point - light.position);
    strength *= incidence(along);
    if (light.kind == LightKind::spot) strength *= detail::cone_share(light, along);
  }
  return light.color * strength;
}

} // namespace quakemap
