#pragma once

// How a brush entity, a group or the world receives light and casts shadows, according to its keys.

#include <quakemap/level/detail/lamp_reader.hpp>
#include <quakemap/lightmap/baked_light.hpp>
#include <quakemap/lightmap/detail/lanes.hpp>

#include <map>
#include <optional>
#include <string_view>
#include <vector>

namespace quakemap::detail {

/// The styles of a bake, in the order of their first use.
class StyleTable {
public:
  explicit StyleTable(const Lighting& lighting) : next_(lighting.first_switched_style) {
    index_of(0);
    for (const Lamp& lamp : lighting.lamps) {
      const std::uint32_t index = index_of(lamp.style);
      if (lamp.switch_name.empty()) continue;
      // In the game, the last of the lights to spawn decides the style's initial state.
      styles_[index] = {lamp.style, std::string(lamp.switch_name), lamp.starts_on};
      by_name_[lamp.switch_name] = index;
      next_ = std::max(next_, lamp.style + 1);
    }
  }

  std::uint32_t index_of(std::uint32_t number) {
    const auto [found, is_new] = by_number_.try_emplace(number, count_of(styles_));
    if (is_new) styles_.push_back({number});
    return found->second;
  }

  /// The style that `name` switches. Each empty name gets one of its own.
  std::uint32_t switched_by(std::string_view name, bool starts_on) {
    if (const auto found = by_name_.find(name); found != by_name_.end()) return found->second;
    while (by_number_.contains(next_)) ++next_;
    const std::uint32_t index = index_of(next_);
    styles_[index] = {next_, std::string(name), starts_on};
    if (!name.empty()) by_name_[name] = index;
    return index;
  }

  [[nodiscard]] const std::vector<LightStyle>& styles() const { return styles_; }

private:
  std::vector<LightStyle> styles_;
  std::map<std::uint32_t, std::uint32_t> by_number_;
  std::map<std::string_view, std::uint32_t> by_name_;
  std::uint32_t next_;
};

/// Which surfaces a face's shadow falls on.
enum class Shadow : std::uint8_t { none, all, self, world };

/// What the points of one bundle must have in common.
struct Exposure {
  std::uint32_t channels = 1;
  std::uint32_t shadow_style = 0; ///< If not 0, the index of the style that switches its shadow.
  bool two_sided = false;
  bool takes_dirt = true;
  bool takes_light = true; ///< If false, the points get only minlight.

  friend constexpr bool operator==(const Exposure&, const Exposure&) = default;
};

/// The keys that change the light that an entity's faces give off.
struct GlowKeys {
  std::uint32_t group = 0;
  std::optional<std::uint32_t> style{}; ///< An index among the bake's styles.
  std::optional<Vec3> color{};
  /// Whether it still emits at half strength along the face's plane.
  std::optional<bool> spreads{};
  double wait = 1;
  double minlight = 1;
};

struct EntityLight {
  std::size_t entity = 0; ///< Its index in the map.
  Shadow shadow = Shadow::none;
  Exposure exposure{};
  std::optional<bool> two_sided{};
  std::optional<double> opacity{}; ///< Below 1 it is glass, and tints light.
  bool bounces = true;

  Vec3f minlight{};
  bool mottled = false;
  /// The names of textures that get no minlight.
  std::array<std::string_view, 3> without_minlight{};
  /// `_autominlight`: which samples get the light at the model's centre as a minlight. -1 is none,
  /// 0 the buried ones and 1 all.
  int center_light = 0;
  std::optional<Vec3> center{}; ///< A point to use instead of the centre, in map space.
  float maxlight = 0;
  float saturation = 1;

  GlowKeys glow{};
};

class EntityLightReader {
public:
  EntityLightReader(Entity entity, const Map& map, const Lighting& lighting, StyleTable& styles,
                    LevelReporter& reporter)
      : keys_(entity, reporter), map_(map), game_(map.game()), lighting_(lighting), styles_(styles),
        is_world_(entity.classname() == "worldspawn") {}

  /// `in_world` is whether its brushes are in the world's model.
  EntityLight read(bool in_world) {
    light_.entity = keys_.entity().index();
    read_shadow(in_world);
    read_levels();
    read_glow();
    Exposure& exposure = light_.exposure;
    exposure.channels = keys_.channels({"object_channel_mask"}, 1);
    exposure.takes_dirt = is_world_ || keys_.choice({"dirt"}, true);
    exposure.takes_light = !keys_.flag({"lightignore"});
    if (keys_.has({"light_twosided"})) light_.two_sided = keys_.flag({"light_twosided"});
    light_.bounces = keys_.choice({"bounce"}, true);
    if (exposure.channels != 1 && light_.shadow == Shadow::none && !in_world)
      light_.shadow = Shadow::all;
    // Other games mean other things by `alpha`, and to Quake's engines 0 is opaque.
    if (const auto alpha = parse_number(keys_.text({"alpha"}));
        alpha > 0 && alpha < 1 && !is_world_) {
      light_.opacity = alpha;
    }
    if (keys_.has({"light_alpha"})) light_.opacity = keys_.number({"light_alpha"}, 1, 0, 1);
    return light_;
  }

private:
  void read_shadow(bool in_world) {
    const Entity entity = keys_.entity();
    bool casts = in_world && entity.classname() != "func_detail_illusionary";
    if (is_id_tech4(game_)) casts = !keys_.flag({"noshadows"});
    if (keys_.has({"castShadows", "cs"})) casts = keys_.flag({"castShadows", "cs"});
    casts |= (entity.flags("zhlt_lightflags").value_or(0) & 2U) != 0;
    if (keys_.flag({"shadowworldonly"})) light_.shadow = Shadow::world;
    if (keys_.flag({"shadowself", "selfshadow"})) light_.shadow = Shadow::self;
    if (keys_.choice({"shadow"}, casts)) light_.shadow = Shadow::all;
    if (in_world) return;

    const std::string_view name = entity.value("targetname").value_or("");
    std::uint32_t& style = light_.exposure.shadow_style;
    if (keys_.flag({"switchableshadow"})) style = styles_.switched_by(name, false);
    for (std::size_t i = 0; i < lighting_.lamps.size() && !name.empty(); ++i) {
      const Lamp& lamp = lighting_.lamps[i];
      if (lamp.switched_shadow == name) style = styles_.index_of(lamp.style);
    }
    if (style != 0) light_.shadow = Shadow::all;
  }

  void read_levels() {
    Minlight level = lighting_.minlight;
    // These games count a model's minlight from 0 to 1.
    const double unit = has_quake2_light(game_) || game_ == Game::half_life ? 128 : 1;
    const double own = is_world_ ? 0 : keys_.number({"minlight"}, 0, 0, 1e6) * unit;
    if (own > level.intensity)
      level = {own, keys_.color({"minlight_color", "mincolor"}).value_or(level.color)};
    light_.minlight = narrow(level.color * level.intensity);
    light_.mottled = keys_.has({"minlight_mottle", "minlightMottle"})
                         ? keys_.flag({"minlight_mottle", "minlightMottle"})
                         : lighting_.minlight_mottle;
    light_.without_minlight = {keys_.text({"minlight_exclude"}), keys_.text({"minlight_exclude2"}),
                               keys_.text({"minlight_exclude3"})};
    light_.center_light = static_cast<int>(keys_.number({"autominlight"}, 0, -1, 1));
    if (const std::string_view name = keys_.text({"autominlight_target"}); !name.empty()) {
      for (const Entity other : map_.entities()) {
        if (other.value("targetname") == name) light_.center = other.vector("origin");
      }
    }
    const double cap = is_world_ ? 0 : keys_.number({"maxlight"}, 0, 0, 1e6) * unit;
    light_.maxlight = narrow(cap > 0 ? cap : lighting_.maxlight);
    light_.saturation = narrow(keys_.number({"lightcolorscale"}, 1, 0, 1));
  }

  void read_glow() {
    GlowKeys& glow = light_.glow;
    glow.group = keys_.whole({"surflight_group"}, 0, 1e9);
    if (keys_.has({"surflight_targetname"})) {
      glow.style = styles_.switched_by(keys_.text({"surflight_targetname"}), true);
    } else if (keys_.has({"surflight_style"})) {
      glow.style = styles_.index_of(keys_.whole({"surflight_style"}, 0, 254));
    }
    glow.color = keys_.color({"surflight_color"});
    if (keys_.has({"surflight_rescale"})) glow.spreads = keys_.flag({"surflight_rescale"});
    glow.wait = keys_.number({"surflight_atten"}, lighting_.glow_wait, 1e-3, 1e3);
    glow.minlight = keys_.number({"surflight_minlight_scale"}, lighting_.glow_minlight, 0, 510);
  }

  LightKeys keys_;
  const Map& map_;
  Game game_;
  const Lighting& lighting_;
  StyleTable& styles_;
  bool is_world_;
  EntityLight light_;
};

} // namespace quakemap::detail
