#pragma once

#include <quakemap/level/detail/links.hpp>
#include <quakemap/level/detail/placement.hpp>
#include <quakemap/level/detail/reporter.hpp>
#include <quakemap/level/level.hpp>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <numbers>
#include <optional>
#include <string_view>

namespace quakemap::detail {

/// Reads one entity's lights, once poses and links are known.
class LightReader {
public:
  LightReader(LevelStore& store, std::size_t index, LevelReporter& reporter)
      : store_(store), index_(index), entity_(store.entities[index]), source_(entity_.source),
        reporter_(reporter) {}

  /// `is_light` is what the rules say of the entity, if anything.
  void read(std::optional<bool> is_light) {
    if (source_.classname() == "worldspawn") read_surroundings();
    if (!is_light.value_or(is_light_class(source_.classname()))) return;
    Light light{.entity = index_,
                .position = entity_.pose.origin,
                .direction = entity_.direction,
                .style = source_.flags(first_of({"style", "_style"})).value_or(0)};
    if (is_id_tech4(store_.map.game())) {
      read_volume(light);
    } else {
      read_strength(light, first_of({"_light", "light"}), first_of({"_color", "color"}), 300);
      read_aim(light);
      if (light.kind != LightKind::sun) read_falloff(light);
    }
    light.outer_angle = std::clamp(light.outer_angle, 0.0, 90.0);
    light.inner_angle = std::clamp(light.inner_angle, 0.0, light.outer_angle);
    store_.lights.push_back(light);
  }

private:
  static constexpr double full_light = 255;

  static double degrees_of(double across, double along) {
    return std::atan2(across, along) * (180 / std::numbers::pi);
  }

  /// The first of several spellings that the entity has, or else any of them.
  [[nodiscard]] std::string_view first_of(std::initializer_list<std::string_view> keys) const {
    for (const std::string_view key : keys) {
      if (source_.value(key)) return key;
    }
    return *keys.begin();
  }

  std::optional<double> number(std::string_view key) { return reporter_.number(source_, key); }

  /// A brightness, Half-Life's "red green blue brightness", or its colour alone.
  void read_strength(Light& light, std::string_view key, std::string_view color_key,
                     double otherwise) {
    const std::string_view text = source_.value(key).value_or("");
    const std::optional<Vec3> own_color = parse_color(text);
    const auto four = parse_numbers<4>(text);
    double value = full_light;
    if (!own_color) value = number(key).value_or(otherwise);
    if (own_color && four) value = std::clamp((*four)[3], -1e9, 1e9);
    light.brightness = value / full_light;
    const Vec3 color = reporter_.read(source_, color_key, "a colour", parse_color)
                           .value_or(own_color.value_or(light.color));
    light.color = color / greater(largest_component(color), 1);
  }

  void read_surroundings() {
    const auto add = [this](LightKind kind, std::string_view key, std::string_view color_key,
                            Vec3 direction) {
      Light light{.kind = kind, .entity = index_, .direction = store_.space.direction(direction)};
      if (source_.value(key)) read_strength(light, key, color_key, 0);
      if (light.brightness > 0) store_.lights.push_back(light);
    };
    const Vec3 mangle = reporter_.vector(source_, first_of({"_sunlight_mangle", "_sun_mangle"}))
                            .value_or(Vec3{0, -90, 0});
    add(LightKind::sun, first_of({"_sunlight", "_sun_light"}),
        first_of({"_sunlight_color", "_sun_color"}), facing_of(-mangle.y, mangle.x, 0).x_axis);
    add(LightKind::sky, "_sunlight2", "_sunlight2_color", {0, 0, -1});
    add(LightKind::ambient, first_of({"_minlight", "light", "_ambient", "ambient"}),
        first_of({"_minlight_color", "_color"}), {});
  }

  /// From the light to its first target, in output space. Zero without one.
  [[nodiscard]] Vec3 way_to_target() const {
    for (const Link& link : entity_.links) {
      if (link.key != "target" || link.targets.empty()) continue;
      return store_.entities[link.targets.front()].pose.origin - entity_.pose.origin;
    }
    return {};
  }

  void read_aim(Light& light) {
    const bool is_sun = source_.classname() == "light_environment";
    const bool is_half_life = is_sun || source_.classname() == "light_spot";
    const Vec3 way = way_to_target();
    if (way != Vec3{}) {
      light.direction = normalized(way);
    } else if (is_half_life) {
      aim_by_pitch(light);
    } else if (!source_.vector("mangle")) {
      return;
    }
    light.kind = is_sun || number("_sun").value_or(0) != 0 ? LightKind::sun : LightKind::spot;
    if (light.kind == LightKind::sun) return;

    const Game game = store_.map.game();
    if (is_half_life || game == Game::quake2 || game == Game::daikatana) {
      light.inner_angle = number("_cone").value_or(10);
      light.outer_angle = greater(number("_cone2").value_or(0), light.inner_angle);
    } else if (game == Game::quake3 && way != Vec3{}) {
      const double radius = number("radius").value_or(64) * store_.space.scale;
      light.inner_angle = light.outer_angle = degrees_of(radius, length(way));
    } else {
      const double width = source_.number("angle").value_or(0);
      light.outer_angle = (width > 0 ? width : 40) / 2;
      light.inner_angle = number("_softangle").value_or(2 * light.outer_angle) / 2;
    }
  }

  /// Half-Life's lights count pitch upwards, and take it from a key of its own.
  void aim_by_pitch(Light& light) {
    const Vec3 angles = source_.vector("angles").value_or(Vec3{});
    const double yaw = source_.number("angle").value_or(0);
    if (yaw == -1 || yaw == -2 || source_.vector("mangle")) return;
    const double pitch = number("pitch").value_or(0);
    light.direction = store_.space.direction(
        facing_of(pitch != 0 ? -pitch : -angles.x, yaw != 0 ? yaw : angles.y, 0).x_axis);
  }

  void read_falloff(Light& light) {
    // Quake's inverse laws give the light's own value at 128 units, and Quake III's at about 87.
    const bool is_quake3 = store_.map.game() == Game::quake3;
    const double unit = is_quake3 ? 87 : 128;
    const bool quake3_is_linear = (source_.flags("spawnflags").value_or(0) & 1U) != 0;
    const double delay = source_.number("delay").value_or(is_quake3 && !quake3_is_linear ? 2 : 0);
    const double strength = std::fabs(light.brightness);
    if (delay == 3 || delay == 4) return;
    light.falloff = Falloff::linear;
    light.range = strength * full_light;
    if (delay == 1) {
      light.falloff = Falloff::inverse;
      light.range = unit * strength / faintest_light;
    } else if (delay == 2 || delay == 5) {
      light.falloff = Falloff::inverse_square;
      light.range = unit * std::sqrt(strength / faintest_light);
    }
    const double wait = source_.number("wait").value_or(1);
    light.range *= store_.space.scale / (wait > 1e-6 ? wait : 1);
  }

  /// An id Tech 4 light fills a box or a pyramid, and its colour carries its brightness.
  void read_volume(Light& light) {
    const auto vector = [this](std::string_view key) {
      return reporter_.vector(source_, key).value_or(Vec3{});
    };
    const auto turned = [this](Vec3 offset) {
      return entity_.pose.direction_to_world(store_.space.point(offset));
    };
    const Vec3 color = reporter_.vector(source_, "_color").value_or(light.color);
    light.brightness = greater(largest_component(color), 1);
    light.color =
        Vec3{greater(color.x, 0), greater(color.y, 0), greater(color.z, 0)} / light.brightness;
    light.falloff = Falloff::linear;
    light.range = largest_component(vector("light_radius"));
    if (light.range == 0) light.range = std::fabs(number("light").value_or(300));
    if (const Vec3 target = vector("light_target"); target != Vec3{}) {
      light.kind = LightKind::spot;
      light.direction = normalized(turned(target));
      light.range = length(target);
      const double half = greater(length(vector("light_right")), length(vector("light_up")));
      light.outer_angle = degrees_of(half, light.range);
    } else {
      light.position += turned(vector("light_center"));
    }
    light.range *= store_.space.scale;
  }

  LevelStore& store_;
  std::size_t index_;
  const LevelEntity& entity_;
  Entity source_;
  LevelReporter& reporter_;
};

} // namespace quakemap::detail
