#pragma once

// A level's Lighting from worldspawn and the light entities, and the public lights from that.

#include <quakemap/level/detail/classifier.hpp>
#include <quakemap/level/detail/emitters.hpp>
#include <quakemap/level/detail/lamp_reader.hpp>
#include <quakemap/level/light.hpp>

#include <cmath>
#include <cstdint>
#include <string_view>
#include <unordered_map>

namespace quakemap::detail {

/// Sets the defaults of a game's compiler, and returns the lamp that its lights start from.
inline Lamp apply_game_defaults(Lighting& lighting, Game game) {
  Lamp lamp;
  if (game == Game::half_life || game == Game::quake3 || is_id_tech4(game)) lamp.incidence = 1;
  if (has_quake2_light(game)) {
    lamp.surface_glows = true;
    lighting.range = 1;
    lighting.bounces = 1;
    lighting.bounce_scale = 0.85;
    lighting.bounce_color = 0.5;
    lighting.bounce_styled = true;
    lighting.glow_scale = lighting.sky_glow_scale = 0.65;
  } else if (game == Game::half_life) {
    // Its compiler doubles the light, and stores it with a gamma of 0.55.
    lighting.range = 2;
    lighting.gamma = 1 / 0.55;
    lighting.bounces = 1;
    lighting.bounce_color = 1;
  } else if (game == Game::quake3) {
    // The game shows a lightmap four times as bright as it is stored, and Quake only twice.
    lighting.range = 2;
  }
  return lamp;
}

/// Worldspawn's keys. They also change `inherited`, which the light entities start from.
class WorldLightReader {
public:
  WorldLightReader(Entity world, Lighting& lighting, Lamp& inherited, LevelReporter& reporter)
      : keys_(world, reporter), lighting_(lighting), inherited_(inherited) {}

  void read(Game game) {
    read_scales();
    read_dirt();
    read_sky();
    const Vec3 color = keys_.color({"minlight_color", "mincolor"})
                           .value_or(keys_.color({"color"}).value_or(Vec3{1, 1, 1}));
    const auto level = [&](LightKeys::Names names, Vec3 tint) {
      const Strength strength = keys_.strength(names).value_or(Strength{});
      return Minlight{greater(strength.intensity, 0), strength.color.value_or(tint)};
    };
    // Quake's compilers do not tint minlight by `_color`.
    const bool tints = game != Game::quake || keys_.has({"minlight_color", "mincolor"});
    lighting_.minlight = level({"minlight", "light"}, tints ? color : Vec3{1, 1, 1});
    lighting_.ambient = level({"ambient"}, color);
    if (has_quake2_light(game)) lighting_.minlight.intensity *= 128;
    lighting_.adds_minlight = keys_.flag({"addmin"});
    lighting_.minlight_mottle = keys_.flag({"minlight_mottle", "minlightMottle"});
    lighting_.spots_end_at_target = keys_.flag({"spotlightautofalloff"});
    lighting_.first_switched_style = std::max(keys_.whole({"compilerstyle_start"}, 32, 255), 1U);
  }

private:
  void read_scales() {
    Lighting& all = lighting_;
    inherited_.wait = keys_.number({"dist"}, 1, 1e-6, 100);
    inherited_.incidence = keys_.number({"anglescale", "anglesense"}, inherited_.incidence, 0, 1);
    if (keys_.has({"surflight_radiosity"})) {
      inherited_.surface_glows = keys_.flag({"surflight_radiosity"});
    }
    all.range = keys_.number({"range"}, all.range, 0, 100);
    all.gamma = keys_.number({"gamma"}, all.gamma, 0.01, 100);
    all.maxlight = keys_.number({"maxlight"}, 0, 0, 1e9);
    all.bounces = keys_.whole({"bounce"}, all.bounces, 100);
    all.bounce_scale = keys_.number({"bouncescale"}, all.bounce_scale, 0, 100);
    all.bounce_color = keys_.number({"bouncecolorscale"}, all.bounce_color, 0, 1);
    all.bounce_styled = keys_.number({"bouncestyled"}).value_or(all.bounce_styled ? 1 : 0) > 0;
    all.glow_scale = keys_.number({"surflightscale"}, all.glow_scale, 0, 1e9);
    all.sky_glow_scale = keys_.number({"surflightskyscale"}, all.sky_glow_scale, 0, 1e9);
    all.sky_glow_distance = keys_.number({"surflightskydist"}, 0, 0, 1e9);
    all.sky_glow_color = keys_.color({"sky_surface", "sun_surface"});
    all.glow_wait = keys_.number({"surflight_atten"}, 1, 1e-3, 1e3);
    all.glow_minlight = keys_.number({"surflight_minlight_scale"}, 1, 0, 510);
  }

  void read_dirt() {
    DirtResponse& dirt = lighting_.dirt;
    dirt.on = keys_.flag({"dirt", "dirty"});
    dirt.scale = keys_.number({"dirtscale"}, 1, 0, 100);
    dirt.gain = keys_.number({"dirtgain"}, 1, 0, 100);
    inherited_.dirt = dirt;
    lighting_.dirt_depth = keys_.number({"dirtdepth"}, 128, 1, 1e9);
    lighting_.dirt_angle = keys_.number({"dirtangle"}, 88, 1, 90);
    lighting_.minlight_dirt =
        keys_.has({"minlight_dirt"}) ? keys_.flag({"minlight_dirt"}) : dirt.on;
  }

  void read_sky() {
    Lamp sun = inherited_;
    sun.kind = LampKind::sun;
    sun.law = Law::constant;
    sun.entity = lighting_.world;
    Lamp dome = sun;
    dome.kind = LampKind::dome;
    dome.dirt.on = keys_.choice({"sunlight2_dirt"}, dome.dirt.on);
    sun.dirt.on = keys_.choice({"sunlight_dirt"}, sun.dirt.on);
    sun.deviance = keys_.number({"sunlight_penumbra"}, 0, 0, 180);
    sun.samples = sun.deviance > 0 ? sun_samples : 1;

    add(sun, {"sunlight", "sun_light"}, {"sunlight_color", "sun_color"},
        way_of({"sunlight_mangle", "sun_mangle", "sun_angle"}));
    add(sun, {"sun2"}, {"sun2_color"}, way_of({"sun2_mangle"}));
    add(dome, {"sunlight2"}, {"sunlight2_color", "sunlight_color2"}, {0, 0, -1});
    add(dome, {"sunlight3"}, {"sunlight3_color", "sunlight_color3"}, {0, 0, 1});
  }

  /// Yaw and pitch, with or without a roll. Straight down by default.
  Vec3 way_of(LightKeys::Names names) {
    const auto two = parse_numbers<2>(keys_.text(names));
    const Vec3 mangle =
        two ? Vec3{(*two)[0], (*two)[1], 0} : keys_.vector(names).value_or(Vec3{0, -90, 0});
    return facing_of(angles_of_mangle(mangle))[0];
  }

  void add(Lamp lamp, LightKeys::Names names, LightKeys::Names color_names, Vec3 direction) {
    const Strength strength = keys_.strength(names).value_or(Strength{});
    if (strength.intensity <= 0) return;
    lamp.intensity = strength.intensity;
    lamp.color = keys_.color(color_names).value_or(strength.color.value_or(lamp.color));
    lamp.direction = direction;
    lighting_.lamps.push_back(lamp);
  }

  LightKeys keys_;
  Lighting& lighting_;
  Lamp& inherited_;
};

/// Sets `light.falloff` and `light.range`, in map units.
inline void derive_falloff(const Lamp& lamp, Light& light) {
  const double strength = std::fabs(light.brightness) / faintest_light;
  if (lamp.law == Law::linear || lamp.law == Law::angled_linear) {
    light.falloff = Falloff::linear;
    light.range = std::fabs(lamp.intensity) / lamp.wait;
  } else if (lamp.law == Law::inverse) {
    light.falloff = Falloff::inverse;
    light.range = lamp.unit * strength / lamp.wait;
  } else if (lamp.law == Law::inverse_square || lamp.law == Law::soft_square) {
    light.falloff = Falloff::inverse_square;
    light.range = lamp.unit * std::sqrt(strength) / lamp.wait;
  }
}

inline Light derive_light(const Lamp& lamp, const Space& space) {
  Light light{.entity = lamp.entity,
              .position = space.point(lamp.position),
              .direction = space.direction(lamp.direction),
              .color = lamp.color,
              .brightness = lamp.intensity / 255,
              .style = lamp.style};
  if (lamp.kind == LampKind::sun) light.kind = LightKind::sun;
  if (lamp.kind == LampKind::dome) light.kind = LightKind::sky;
  if (lamp.cone) {
    light.kind = LightKind::spot;
    light.outer_angle = lesser(lamp.cone->outer, 90);
    light.inner_angle = lesser(lamp.cone->inner, 90);
  }
  derive_falloff(lamp, light);
  light.range *= space.scale;
  return light;
}

/// A light with a `targetname` can be switched, so the compilers give each name a style of its own.
inline void assign_switched_styles(LevelStore& store) {
  const std::uint32_t first_style = store.lighting.first_switched_style;
  // In these games the compiler ignores the name, or there is no compiler.
  if (store.map.game() == Game::quake3 || is_id_tech4(store.map.game())) return;
  std::unordered_map<std::string_view, std::uint32_t> styles;
  for (Lamp& lamp : store.lighting.lamps) {
    const Entity source = store.entities[lamp.entity].source;
    if (source.classname() == "worldspawn") continue;
    lamp.switch_name = source.value("targetname").value_or("");
    if (lamp.switch_name.empty()) continue;
    const auto next = first_style + static_cast<std::uint32_t>(styles.size());
    lamp.style = styles.try_emplace(lamp.switch_name, next).first->second;
    lamp.starts_on = (source.flags("spawnflags").value_or(0) & 1U) == 0;
  }
}

/// Half-Life's `info_texlights`, whose keys are textures, each with the light that it gives.
inline void read_texture_lights(Lighting& lighting, Entity list, std::size_t index) {
  for (const Property property : list.properties()) {
    const std::optional<Strength> strength = parse_strength(property.value);
    if (!strength || is_among(property.key, "origin angles angle") ||
        property.key.starts_with("_tb_"))
      continue;
    lighting.lamps.push_back({.kind = LampKind::surface,
                              .entity = index,
                              .color = strength->color.value_or(Vec3{1, 1, 1}),
                              .intensity = strength->intensity,
                              .texture = property.key,
                              .surface_glows = true,
                              .by_form_factor = true});
  }
}

/// What the WAL files say of the light of their textures.
inline void read_texture_glows(LevelStore& store, Classifier& classifier) {
  for (const LevelTexture& texture : store.textures) {
    const TextureHeader header = classifier.name_of(texture.name).header.value_or(TextureHeader{});
    store.lighting.texture_glows.push_back((header.surface & quake2_glow_flag) != 0 ? header.value
                                                                                    : 0);
  }
}

/// Fills `store.lighting` and `store.lights`, once the entities' poses and links are known.
inline void read_lights(LevelStore& store, Classifier& classifier, LevelReporter& reporter) {
  Lighting& lighting = store.lighting;
  Lamp inherited = apply_game_defaults(lighting, store.map.game());
  const auto classname = [&store](std::size_t i) { return store.entities[i].source.classname(); };
  for (std::size_t i = 0; i < store.entities.size(); ++i) {
    if (classname(i) != "worldspawn") continue;
    lighting.world = i;
    WorldLightReader(store.entities[i].source, lighting, inherited, reporter)
        .read(store.map.game());
    break;
  }
  add_emitters(store, classifier, inherited);
  std::size_t derived = 0;
  const auto derive = [&] {
    for (; derived < lighting.lamps.size(); ++derived) {
      const Lamp& lamp = lighting.lamps[derived];
      if (lamp.kind == LampKind::surface || lamp.implied) continue;
      store.lights.push_back(derive_light(lamp, store.space));
    }
  };
  derive();
  for (const Minlight& level : {lighting.minlight, lighting.ambient}) {
    if (level.intensity <= 0) continue;
    store.lights.push_back({.kind = LightKind::ambient,
                            .entity = lighting.world,
                            .color = level.color,
                            .brightness = level.intensity / 255});
  }
  for (std::size_t i = 0; i < store.entities.size(); ++i) {
    const Entity source = store.entities[i].source;
    if (classname(i) == "info_texlights") read_texture_lights(lighting, source, i);
    const std::optional<bool> by_rule = classifier.class_of(source).light;
    const bool is_light = by_rule.value_or(is_light_class(classname(i)));
    // The compilers go by the first five letters alone, so to a bake `lightning` is a light.
    inherited.implied = !is_light && !by_rule && classname(i).starts_with("light") &&
                        !store.entities[i].model && store.map.game() != Game::custom &&
                        !is_id_tech4(store.map.game());
    if (is_light || inherited.implied)
      LampReader(store, i, inherited, reporter).read(lighting.lamps);
  }
  derive();
  assign_switched_styles(store);
  if (has_quake2_light(store.map.game())) read_texture_glows(store, classifier);
}

} // namespace quakemap::detail
