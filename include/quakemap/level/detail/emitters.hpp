#pragma once

// The lamps that rules give to textures.

#include <quakemap/core/detail/facing.hpp>
#include <quakemap/level/detail/classifier.hpp>
#include <quakemap/level/detail/level_store.hpp>
#include <quakemap/level/detail/lighting.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <unordered_set>

namespace quakemap::detail {

/// `lamp` holds the game's defaults for lights, and the texture's name.
inline Lamp lamp_of(const Emission& light, Lamp lamp, Lighting& lighting) {
  const auto tame = [](double number, double most) {
    return is_finite(number) ? std::clamp(number, -most, most) : 0;
  };
  lamp.intensity = tame(light.power, 1e9);
  lamp.style = light.style;
  if (const std::optional<Vec3> color = light.color) {
    lamp.color = {tame(color->x, 1), tame(color->y, 1), tame(color->z, 1)};
  } else if (light.kind != EmissionKind::sun) {
    lamp.color_image =
        light.color_image.empty()
            ? lamp.texture
            : *lighting.names.emplace_back(std::make_shared<std::string>(light.color_image));
  }
  if (light.kind == EmissionKind::surface) {
    lamp.kind = LampKind::surface;
    lamp.surface_glows = lamp.by_form_factor = true;
    lamp.intensity *= 0.75; // q3map2's scales for area lights and for form factors, 1/4 and 3.
    return lamp;
  }
  lamp.law = Law::constant;
  if (light.kind == EmissionKind::sky) {
    lamp.kind = LampKind::dome;
    lamp.direction = {0, 0, -1};
    return lamp;
  }
  lamp.kind = LampKind::sun;
  lamp.direction = -facing_of({-tame(light.elevation, 1e9), tame(light.azimuth, 1e9), 0})[0];
  lamp.deviance = greater(tame(light.spread, 180), 0);
  lamp.samples = lamp.deviance > 0 ? 16 : 1;
  return lamp;
}

/// Adds the lamps of emitting textures. A texture's first drawn face decides what it emits.
inline void add_emitters(LevelStore& store, Classifier& classifier, Lamp inherited) {
  if (!classifier.rules().has_emitters()) return;
  inherited.entity = store.lighting.world;
  // q3map2's way to keep a sky and light the map oneself.
  const bool no_sun =
      inherited.entity < store.entities.size() &&
      store.entities[inherited.entity].source.number("_noshadersun").value_or(0) != 0;
  std::unordered_set<const Classifier::Name*> seen;
  for (const LevelTexture& texture : store.textures) {
    Classifier::Name& name = classifier.name_of(texture.name);
    if (!seen.insert(&name).second) continue;
    const TriangleSource source = store.source_of(texture.source);
    const Verdict verdict =
        classifier.classify(classifier.class_of(source.entity), name,
                            source.face ? source.face->flags() : SurfaceFlags{});
    if (verdict.emits == nullptr) continue;
    inherited.texture = texture.name;
    for (const Emission& light : *verdict.emits) {
      const Lamp lamp = lamp_of(light, inherited, store.lighting);
      if (lamp.intensity > 0 && !(no_sun && lamp.kind == LampKind::sun)) {
        store.lighting.lamps.push_back(lamp);
      }
    }
  }
}

} // namespace quakemap::detail
