#pragma once

// One light entity's keys, by the rules of its game's compiler: ericw-tools for Quake, Hexen II and
// Quake II, the ZHLT family for Half-Life, q3map2 for Quake III, and the game itself for Doom 3.

#include <quakemap/core/transform.hpp>
#include <quakemap/level/detail/level_store.hpp>
#include <quakemap/level/detail/light_keys.hpp>
#include <quakemap/level/detail/lighting.hpp>
#include <quakemap/level/detail/placement.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string_view>
#include <vector>

namespace quakemap::detail {

constexpr bool has_quake2_light(Game game) {
  return game == Game::quake2 || game == Game::daikatana;
}

/// Scaled so that its largest part is 1. Black becomes white, as in the compilers.
inline Vec3 at_full_strength(Vec3 color) {
  const double largest = largest_component(color);
  return largest > 0 ? color / largest : Vec3{1, 1, 1};
}

/// The most copies that one light may ask for.
inline constexpr double most_lamp_samples = 1024;
/// The directions that a sun with a penumbra is split into.
inline constexpr std::uint32_t sun_samples = 64;

class LampReader {
public:
  /// `inherited` has what worldspawn sets for all lights.
  LampReader(const LevelStore& store, std::size_t index, const Lamp& inherited,
             LevelReporter& reporter)
      : store_(store), entity_(store.entities[index]), keys_(entity_.source, reporter),
        lamp_(inherited) {
    lamp_.entity = index;
    lamp_.position = position_of(entity_);
    lamp_.direction = axes_of(store.space).direction_to_model(entity_.direction);
    lamp_.style = parse_flags(keys_.text({"style"})).value_or(0);
  }

  void read(std::vector<Lamp>& lamps) {
    const Game game = store_.map.game();
    const std::string_view classname = entity_.source.classname();
    if (is_id_tech4(game)) {
      read_doom3();
    } else if (game == Game::half_life &&
               (classname == "light_shadow" || classname == "light_bounce")) {
      return; // These only switch what other lights do.
    } else if (game == Game::half_life) {
      read_half_life();
    } else if (game == Game::quake3) {
      read_quake3();
    } else {
      read_quake();
    }
    if (lamp_.cone) {
      lamp_.cone->outer = std::clamp(lamp_.cone->outer, 0.0, 180.0);
      lamp_.cone->inner = std::clamp(lamp_.cone->inner, 0.0, lamp_.cone->outer);
    }
    lamps.push_back(lamp_);
    if (game == Game::half_life && lamp_.kind == LampKind::sun) lamps.push_back(half_life_sky());
  }

private:
  [[nodiscard]] Vec3 position_of(const LevelEntity& entity) const {
    const Space& space = store_.space;
    // The key has not been rounded on the way to the output space.
    const std::optional<Vec3> written = entity.source.vector("origin");
    if (written && space.point(*written) == entity.pose.origin) return *written;
    return axes_of(space).direction_to_model(entity.pose.origin) / space.scale;
  }

  /// Points the lamp at its first target. Returns the distance, or 0 if there is no target.
  double aim_at_target() {
    for (const Link& link : entity_.links) {
      if (link.key != "target" || link.targets.empty()) continue;
      const Vec3 way = position_of(store_.entities[link.targets.front()]) - lamp_.position;
      if (way != Vec3{}) lamp_.direction = normalized(way);
      return length(way);
    }
    return 0;
  }

  void read_strength(double otherwise) {
    const Strength strength = keys_.strength({"light"}).value_or(Strength{otherwise});
    lamp_.intensity = strength.intensity;
    lamp_.color = keys_.color({"color"}).value_or(strength.color.value_or(lamp_.color));
  }

  /// `light_spot` and `light_environment`, which other games' mappers borrow from Half-Life.
  /// Returns whether it is one of them.
  bool read_half_life_class(bool aimed) {
    const std::string_view classname = entity_.source.classname();
    if (classname != "light_spot" && classname != "light_environment") return false;
    if (!aimed) aim_by_pitch();
    read_half_life_cone();
    return true;
  }

  void read_half_life_cone() {
    if (entity_.source.classname() == "light_environment" || keys_.flag({"sky"}) ||
        keys_.flag({"sun"})) {
      become_sun(keys_.number({"spread"}, 0, 0, 180));
      return;
    }
    const double inner = keys_.nonzero({"cone"}, 10);
    lamp_.cone = {inner, greater(keys_.number({"cone2"}).value_or(0), inner),
                  store_.map.game() == Game::half_life};
  }

  /// Half-Life's lights count pitch upwards, and take it from a key of its own.
  void aim_by_pitch() {
    const Entity source = entity_.source;
    const Vec3 angles = source.vector("angles").value_or(Vec3{});
    const double yaw = source.number("angle").value_or(0);
    if (yaw == -1 || yaw == -2 || source.vector("mangle")) return;
    lamp_.direction =
        facing_of({-keys_.nonzero({"pitch"}, angles.x), yaw != 0 ? yaw : angles.y, 0})[0];
  }

  void become_sun(double penumbra) {
    lamp_.kind = LampKind::sun;
    lamp_.law = Law::constant;
    lamp_.deviance = lesser(penumbra, 180);
    lamp_.samples = penumbra > 0 ? sun_samples : 1;
    lamp_.shares_intensity = true;
    lamp_.texture = keys_.text({"suntexture"});
    lamp_.cone.reset();
  }

  void read_quake() {
    read_strength(300);
    if (has_quake2_light(store_.map.game())) lamp_.color = at_full_strength(lamp_.color);
    read_quake_law();
    read_quake_shading();
    const double distance = aim_at_target();
    // Placement has already read `mangle`, so it is parsed here without a second warning.
    const std::optional<Vec3> mangle = parse_vector(keys_.text({"mangle"}));
    if (mangle && distance == 0) lamp_.direction = facing_of(angles_of_mangle(*mangle))[0];
    const bool aimed = distance > 0 || mangle;

    if (keys_.flag({"sun"})) {
      if (distance == 0 && mangle.value_or(Vec3{}) == Vec3{}) {
        lamp_.direction = lamp_.position == Vec3{} ? Vec3{0, 0, -1} : normalized(-lamp_.position);
      }
      become_sun(lamp_.deviance);
    } else if (keys_.flag({"sunlight2"}) || keys_.flag({"sunlight3"})) {
      become_sun(0);
      lamp_.kind = LampKind::dome;
      lamp_.direction = {0, 0, keys_.flag({"sunlight2"}) ? -1.0 : 1.0};
    } else if (!read_half_life_class(aimed)) {
      read_surface_template();
      if (aimed || lamp_.surface_spot) read_quake_cone(distance);
      read_projection(mangle);
    }
  }

  void read_projection(std::optional<Vec3> mangle) {
    LampImage& projection = lamp_.projection;
    projection.texture = keys_.text({"project_texture"});
    if (projection.texture.empty()) return;
    if (keys_.has({"project_mangle"})) mangle = keys_.vector({"project_mangle"});
    projection.angles =
        mangle ? angles_of_mangle(*mangle) : keys_.vector({"angles"}).value_or(Vec3{});
    projection.width = keys_.number({"project_fov"}, 90, 1, 179);
  }

  void read_quake_law() {
    constexpr std::array<std::string_view, 6> names{"linear",   "inverse",  "inverse2",
                                                    "infinite", "localmin", "inverse2a"};
    const std::string_view text = keys_.text({"delay"});
    const auto named = std::find(names.begin(), names.end(), text) - names.begin();
    const double delay = parse_number(text).value_or(named < 6 ? static_cast<double>(named) : 0);
    lamp_.law = delay >= 0 && delay < 6 ? static_cast<Law>(static_cast<int>(delay)) : Law::linear;

    const double wait = parse_number(keys_.text({"wait"})).value_or(1);
    lamp_.wait *= wait > 1e-6 ? lesser(wait, 1e9) : 1;
    const double reach = keys_.number({"falloff"}).value_or(0);
    if (reach > 0 && lamp_.law == Law::linear && lamp_.intensity != 0) {
      lamp_.wait = std::fabs(lamp_.intensity) / greater(reach, 1e-6);
    }
    lamp_.deviance = keys_.number({"deviance"}, 0, 0, 1e9);
    lamp_.samples = lamp_.deviance > 0 ? keys_.whole({"samples"}, 16, most_lamp_samples) : 1;
    if (lamp_.samples == 0) lamp_.samples = 16;
    lamp_.shares_intensity = lamp_.law != Law::linear && lamp_.law != Law::floor;
  }

  void read_quake_shading() {
    const double incidence = keys_.number({"anglescale", "anglesense"}).value_or(-1);
    if (incidence >= 0 && incidence <= 1) lamp_.incidence = incidence;
    lamp_.bleeds = keys_.flag({"bleed"});
    lamp_.nudges = !keys_.flag({"nonudge"});
    lamp_.lit_channels = keys_.channels({"light_channel_mask"}, 1);
    lamp_.shadow_channels = keys_.channels({"shadow_channel_mask"}, lamp_.lit_channels);
    lamp_.switched_shadow = keys_.text({"switchableshadow_target"});
    lamp_.lights_faces = lamp_.lights_grid =
        !keys_.flag({"nostaticlight"}) && lamp_.switched_shadow.empty();

    DirtResponse& dirt = lamp_.dirt;
    dirt.on = keys_.choice({"dirt"}, dirt.on);
    dirt.scale = std::clamp(keys_.nonzero({"dirtscale"}, dirt.scale), 0.0, 100.0);
    dirt.gain = std::clamp(keys_.nonzero({"dirtgain"}, dirt.gain), 0.0, 100.0);
    if (keys_.has({"dirt_off_radius"}) && keys_.has({"dirt_on_radius"})) {
      dirt.off_radius = keys_.number({"dirt_off_radius"}, 0, 0, 1e9);
      dirt.on_radius = keys_.number({"dirt_on_radius"}, 0, dirt.off_radius, 1e9);
    }
  }

  void read_surface_template() {
    lamp_.texture = keys_.text({"surface"});
    if (lamp_.texture.empty()) return;
    lamp_.kind = LampKind::surface;
    lamp_.surface_offset = keys_.nonzero({"surface_offset"}, 2);
    lamp_.surface_spot = keys_.flag({"surface_spotlight"});
    lamp_.surface_group = keys_.whole({"surflight_group"}, 0, 1e9);
    if (keys_.has({"surface_radiosity"})) lamp_.surface_glows = keys_.flag({"surface_radiosity"});
    if (!lamp_.surface_glows) return;
    lamp_.glows_as_sky = keys_.flag({"surface_is_sky"});
    lamp_.glows_around = keys_.has({"surface_spotlight"}) && !lamp_.surface_spot;
    lamp_.takes_color = !keys_.has({"color"}) && !parse_color(keys_.text({"light"}));
    lamp_.glow_minlight = keys_.number({"surflight_minlight_scale"}, 1, 0, 510);
  }

  void read_quake_cone(double target_distance) {
    // `_cone` is measured from the axis, and `angle` and `_softangle` across the whole cone.
    double outer = keys_.has({"cone"}) ? keys_.number({"cone"}).value_or(0)
                                       : parse_number(keys_.text({"angle"})).value_or(0) / 2;
    if (outer <= 0) outer = has_quake2_light(store_.map.game()) ? 10 : 20;
    const double inner = keys_.number({"softangle"}).value_or(0) / 2;
    lamp_.cone = {inner > 0 ? inner : outer, outer};
    if (store_.lighting.spots_end_at_target && target_distance > 0 && lamp_.law == Law::linear &&
        !keys_.has({"falloff"}) && lamp_.intensity != 0) {
      const Vec2 edge = direction_of(lesser(outer, 89));
      lamp_.wait = std::fabs(lamp_.intensity) / (target_distance * (1 + edge.y / edge.x));
    }
  }

  void read_half_life() {
    read_strength(300);
    const bool aimed = aim_at_target() > 0 || entity_.source.vector("mangle");
    if (entity_.source.classname() == "light_surface") {
      lamp_.kind = LampKind::surface;
      lamp_.texture = keys_.text({"tex"});
      lamp_.surface_glows = lamp_.by_form_factor = true;
      return;
    }
    if (!read_half_life_class(aimed) && aimed) read_half_life_cone();
    if (lamp_.kind == LampKind::sun) return;
    // The compiler multiplies a light by the square of its brightest part over 10.
    lamp_.law = Law::inverse_square;
    lamp_.unit = std::fabs(lamp_.intensity) * largest_component(lamp_.color) / std::sqrt(10.0);
    lamp_.wait = std::sqrt(greater(keys_.nonzero({"fade"}, 1), 1e-6));
    lamp_.nearest = 1;
  }

  /// The sky light of a `light_environment`, which is the sun's light unless its keys say
  /// otherwise.
  Lamp half_life_sky() {
    Lamp sky = lamp_;
    sky.kind = LampKind::dome;
    sky.direction = {0, 0, -1};
    sky.deviance = 0;
    sky.samples = 1;
    sky.implied = true;
    if (const std::optional<Strength> own = keys_.strength({"diffuse_light"})) {
      sky.intensity = own->intensity;
      sky.color = own->color.value_or(Vec3{1, 1, 1});
    }
    // The compiler gives open ground an eighth of it, where the rings of a dome give 0.56.
    sky.intensity *= 0.125 / 0.56;
    return sky;
  }

  void read_quake3() {
    const std::uint32_t flags = entity_.source.flags("spawnflags").value_or(0);
    read_strength(300);
    if (lamp_.intensity == 0) lamp_.intensity = 300;
    lamp_.intensity = std::clamp(lamp_.intensity * keys_.nonzero({"scale"}, 1), -1e9, 1e9);
    if ((flags & 32U) == 0) lamp_.color = at_full_strength(lamp_.color);
    const bool is_junior = entity_.source.classname() == "lightJunior";
    lamp_.lights_faces = !is_junior;
    lamp_.lights_grid = is_junior || (flags & 16U) == 0;
    lamp_.deviance = keys_.number({"deviance", "deviation", "jitter"}, 0, 0, 1e9);
    lamp_.samples = std::max(keys_.whole({"samples"}, 1, most_lamp_samples), 1U);
    // The compiler multiplies by 7500, and for a linear light divides by 8000 again.
    lamp_.law = Law::inverse_square;
    lamp_.unit = std::sqrt(7500.0);
    lamp_.nearest = 16;

    const double distance = aim_at_target();
    if (read_half_life_class(distance > 0)) return;
    if (distance > 0 && keys_.flag({"sun"})) return become_sun(lamp_.deviance);
    if (distance > 0) {
      const double angle = degrees_of(keys_.nonzero({"radius"}, 64) + 16, distance);
      lamp_.cone = {.inner = angle, .outer = angle, .rim = 32};
      return;
    }
    if ((flags & 3U) != 0 && !keys_.has({"anglescale"})) lamp_.incidence = 0;
    if ((flags & 1U) == 0) return;
    lamp_.law = Law::angled_linear;
    lamp_.intensity *= 7500.0 / 8000;
    lamp_.wait = greater(keys_.nonzero({"fade"}, 1), 1e-6);
  }

  /// An id Tech 4 light fills a box or a pyramid, and its colour carries its brightness.
  void read_doom3() {
    const auto vector = [this](std::string_view key) {
      return keys_.vector({key}).value_or(Vec3{});
    };
    const auto turned = [this, own = parse_rotation(keys_.text({"light_rotation"}))](Vec3 offset) {
      if (own) return Transform{orthonormal(*own)}.direction(offset);
      return axes_of(store_.space)
          .direction_to_model(entity_.pose.direction_to_world(store_.space.direction(offset)));
    };
    lamp_.position = keys_.vector({"light_origin"}).value_or(lamp_.position);
    const Vec3 color = keys_.vector({"color"}).value_or(lamp_.color);
    const double brightness = greater(largest_component(color), 1);
    lamp_.color = Vec3{greater(color.x, 0), greater(color.y, 0), greater(color.z, 0)} / brightness;
    lamp_.intensity = 255 * brightness;
    lamp_.casts_shadows = !keys_.flag({"noshadows"});

    double reach = largest_component(vector("light_radius"));
    if (reach == 0) reach = std::fabs(keys_.number({"light"}).value_or(300));
    if (const Vec3 target = vector("light_target"); target != Vec3{}) {
      lamp_.direction = normalized(turned(target));
      reach = length(target);
      const double half = greater(length(vector("light_right")), length(vector("light_up")));
      lamp_.cone = {0, degrees_of(half, reach)};
    } else if (const Vec3 center = turned(vector("light_center")); keys_.flag({"parallel"})) {
      become_sun(0);
      lamp_.needs_sky = false;
      lamp_.direction = center == Vec3{} ? Vec3{0, 0, -1} : normalized(-center);
    } else {
      lamp_.position += center;
    }
    lamp_.wait = lamp_.intensity / greater(reach, 1e-6);
  }

  const LevelStore& store_;
  const LevelEntity& entity_;
  LightKeys keys_;
  Lamp lamp_;
};

} // namespace quakemap::detail
