#pragma once

#include <quakemap/core/vector.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>

namespace quakemap {

/// The type of a Light, which decides which of its fields apply.
enum class LightKind : std::uint8_t {
  point = 0,   ///< Shines in all directions from Light::position.
  spot = 1,    ///< Shines in a cone from Light::position along Light::direction.
  sun = 2,     ///< Parallel rays: `_sunlight`, `light_environment`, or a light with `_sun`.
  sky = 3,     ///< From the whole upper half of the sky: `_sunlight2`.
  ambient = 4, ///< The same everywhere: worldspawn's `_minlight`, `light` or `_ambient`.
};

/// How a light fades with distance, up to Light::range. In Quake the `delay` key selects it.
enum class Falloff : std::uint8_t {
  linear = 0, ///< Fades linearly to zero at Light::range.
  /// Proportional to 1/distance, capped at Light::brightness, and cut off at Light::range, where it
  /// has fallen to 1/32.
  inverse = 1,
  /// Proportional to 1/distance^2, capped at Light::brightness, and cut off at Light::range, where
  /// it has fallen to 1/32.
  inverse_square = 2,
  none = 3, ///< Equally bright at any distance.
};

/// A light in output space, in the same form whichever game's keys describe it.
struct Light {
  LightKind kind = LightKind::point; ///< Point, spot, sun, sky or ambient.
  std::size_t entity = 0; ///< The index in Level::entities() of the entity that defines the light.
  Vec3 position{};        ///< The position of a point light or spot light.
  Vec3 direction{};       ///< The unit vector along which a spot, a sun or the sky shines.
  Vec3 color{1, 1, 1};    ///< Red, green and blue, from 0 to 1.
  /// Quake's `light` value divided by 255, so that 1 lights a texture fully. A negative brightness
  /// darkens.
  double brightness = 0;
  Falloff falloff = Falloff::none; ///< How the light fades with distance.
  /// The distance at which the light ends, in output units. 0 with Falloff::none.
  double range = 0;
  /// The angle from a spot's axis within which it has full strength, in degrees.
  double inner_angle = 0;
  /// The angle from a spot's axis beyond which it is dark, in degrees. At most 90.
  double outer_angle = 0;
  /// Quake's light style: the number of a flicker pattern or switchable light. 0 is steady.
  std::uint32_t style = 0;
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

/// The fraction of a spot's strength that shines along a unit vector.
inline double cone_share(const Light& light, Vec3 along) {
  const double inner = std::cos(light.inner_angle * (std::numbers::pi / 180));
  const double outer = std::cos(light.outer_angle * (std::numbers::pi / 180));
  const double cosine = dot(along, light.direction);
  if (cosine >= inner) return 1;
  return cosine <= outer ? 0 : (cosine - outer) / (inner - outer);
}

} // namespace detail

/// Returns the colour that `light` adds at a point with this unit normal, ignoring shadows.
/// Multiply a texture by the sum over all lights. As in Quake's compilers, a surface gets at least
/// half the light however shallow the angle, and none from behind.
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
