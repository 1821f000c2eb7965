#pragma once

// What a Quake III shader means: to q3map2 for contents and light, and to the engine for looks.

#include <quakemap/game/detail/material_stage.hpp>
#include <quakemap/map/values.hpp>
#include <quakemap/texture/detail/names.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace quakemap::detail {

/// What one shader or material amounts to. The rule's and the alias's names are not yet set.
struct Meaning {
  Material material{};
  SurfaceRule rule{};
  TextureAlias alias{};
};

/// Normalises a name, so that a script, a face and an image of one material share a key.
inline std::string material_key(std::string_view name) {
  return std::string(without_image_extension(without_textures_folder(folded_path(name))));
}

/// What q3map2 keeps of a shader, and `q3map_baseShader` copies.
struct CompilerSettings {
  std::vector<std::string> parms{};
  std::string editor_image{};
  std::string implicit_image{};
  std::string light_image{};
  std::optional<Vec3> light_color{};
  double surface_light = 0;
  std::uint32_t style = 0;
  std::vector<Emission> sky_lights{};

  /// `names` has a space after each.
  [[nodiscard]] bool has(std::string_view names) const {
    return std::any_of(parms.begin(), parms.end(),
                       [names](const std::string& parm) { return is_among(parm, names); });
  }

  /// The count is capped, so that copying a base is cheap however long its script is.
  void add(std::string_view parm) {
    constexpr std::size_t most = 32;
    std::string folded = folded_name(parm.substr(0, most));
    if (!folded.empty() && parms.size() < most &&
        std::find(parms.begin(), parms.end(), folded) == parms.end()) {
      parms.push_back(std::move(folded));
    }
  }
};

using ShaderBases = std::unordered_map<std::string, CompilerSettings>;

class ShaderReader {
public:
  ShaderReader(const Script& script, const ScriptBlock& block, ShaderBases& bases)
      : script_(script), name_(block.name), directives_(block.body), bases_(bases) {}

  Meaning read() && {
    for (std::string word; directives_.next(word);) {
      if (word == "{") {
        add_stage(read_stage(directives_, ScriptKind::shader));
      } else if (word == "surfaceparm") {
        settings_.add(directives_.argument());
      } else if (word.starts_with("q3map_") || (word == "sun" && !directives_.peek().empty())) {
        read_compiler_directive(word == "sun" ? word : word.substr(6));
      } else {
        read_directive(word);
      }
    }
    set_contents();
    set_images();
    set_light();
    result_.material.surface_parms = settings_.parms;
    bases_.try_emplace(material_key(name_), std::move(settings_));
    return std::move(result_);
  }

private:
  /// Parameters that take a brush out of the solid world, in Quake III and games derived from it.
  static constexpr std::string_view fillings =
      "water slime slag lava fog playerclip monsterclip botclip origin trigger areaportal "
      "clusterportal donotenter donotenterlarge nodrop clipmissile clipshot shotclip ai_nopass "
      "ai_nopasslarge ai_nosight abseil outside ";
  static constexpr std::string_view clear_parms = "trans alphashadow lightfilter nonopaque ";

  /// Reads a path, truncated because no engine accepts a longer one and a base's paths are copied.
  std::string path() { return std::string(directives_.argument().substr(0, 256)); }

  void add_stage(Stage stage) {
    if (settings_.editor_image.empty() && settings_.light_image.empty() &&
        settings_.implicit_image.empty() && !stage.images.empty()) {
      settings_.light_image = stage.images[0].substr(0, 256);
    }
    if (stages_.size() < most_stages) stages_.push_back(std::move(stage));
  }

  void read_directive(std::string_view word) {
    if (word == "qer_editorimage") {
      settings_.editor_image = path();
    } else if (word == "cull") {
      two_sided_ =
          is_among(directives_.argument(), "none disable twosided back backside backsided ");
    } else if (word == "skyparms") {
      sky_ = true;
      const std::string box = path();
      if (box.empty() || is_among(box, "- full ")) return;
      result_.material.sky_box = box;
      if (settings_.light_image.empty()) settings_.light_image = box + "_up";
    } else if (is_among(word, "implicitmap implicitmask implicitblend diffusemap ")) {
      const std::string image = path();
      settings_.implicit_image = image == "-" ? name_.substr(0, 256) : image;
      add_stage({.images = {settings_.implicit_image},
                 .blend = word == "implicitblend" ? Blend::alpha : Blend::none,
                 .cut = word == "implicitmask" ? "ge128" : ""});
      two_sided_ |= word == "implicitmask" || word == "implicitblend";
    } else if (word == "deformvertexes") {
      if (starts_with_ignoring_case(directives_.argument(), "autosprite")) settings_.add("detail");
    }
  }

  void read_compiler_directive(std::string_view word) {
    if (word == "surfacelight") {
      settings_.surface_light = numbers<1>()[0];
    } else if (word == "lightimage") {
      settings_.light_image = path();
    } else if (word == "lightrgb") {
      const auto [red, green, blue] = numbers<3>();
      settings_.light_color = color_of({red, green, blue});
    } else if (word == "lightstyle") {
      settings_.style = static_cast<std::uint32_t>(std::clamp(numbers<1>()[0], 0.0, 254.0));
    } else if (word == "sun" || word == "sunext") {
      const auto [red, green, blue, power, azimuth, elevation] = numbers<6>();
      const double spread = word == "sunext" ? parse_number(directives_.argument()).value_or(0) : 0;
      add_sky_light({.kind = EmissionKind::sun,
                     .power = power,
                     .color = color_of({red, green, blue}).value_or(Vec3{1, 1, 1}),
                     .azimuth = azimuth,
                     .elevation = elevation,
                     .spread = spread,
                     .style = settings_.style});
    } else if (word == "skylight") {
      add_sky_light({.kind = EmissionKind::sky, .power = numbers<1>()[0]});
    } else if (word == "texturesize") {
      const auto [width, height] = numbers<2>();
      result_.alias.width = static_cast<std::uint32_t>(std::clamp(width, 0.0, 65536.0));
      result_.alias.height = static_cast<std::uint32_t>(std::clamp(height, 0.0, 65536.0));
    } else if (word == "baseshader") {
      const auto base = bases_.find(material_key(directives_.argument()));
      if (base != bases_.end()) settings_ = base->second;
    } else if (is_among(word, fillings) || is_among(word, clear_parms) ||
               is_among(word, "nodraw nonsolid sky detail structural hint skip nolightmap ")) {
      settings_.add(word);
    }
  }

  /// q3map2 reads as much of each word as is a number, so `100f` and `0.5,` pass.
  template <std::size_t N> std::array<double, N> numbers() {
    std::array<double, N> found{};
    for (double& number : found) {
      const std::string_view word = directives_.argument();
      if (read_number(word.data(), word.data() + word.size(), number) != nullptr) continue;
      script_.report(directives_.written(),
                     make_warning(Code::bad_number, quote(directives_.written()) + " takes " +
                                                        std::to_string(N) +
                                                        (N == 1 ? " number" : " numbers") +
                                                        ", so it has no effect here"));
      return {};
    }
    return found;
  }

  static std::optional<Vec3> color_of(Vec3 written) {
    const Vec3 color{greater(written.x, 0), greater(written.y, 0), greater(written.z, 0)};
    const double most = largest_component(color);
    return most > 1e-9 ? std::optional(color / most) : std::nullopt;
  }

  void add_sky_light(Emission light) {
    constexpr std::size_t most = 16;
    settings_.add("sky");
    if (light.power > 0 && settings_.sky_lights.size() < most) {
      settings_.sky_lights.push_back(std::move(light));
    }
  }

  /// Later stages are drawn over the first, so only that can let the background through.
  [[nodiscard]] Transparency look() const {
    if (stages_.empty() || sky_) return Transparency::opaque;
    const Stage& first = stages_[0];
    if (first.blend == Blend::none) {
      return first.cut.empty() ? Transparency::opaque : Transparency::masked;
    }
    const bool is_sharp = first.blend == Blend::alpha && !first.cut.empty() && first.cut != "gt0";
    return is_sharp ? Transparency::masked : Transparency::translucent;
  }

  /// Sets only what differs from a plain wall, so that a class such as func_illusionary still
  /// applies.
  void set_contents() {
    using enum Contents;
    SurfaceRule& rule = result_.rule;
    sky_ |= settings_.has("sky ");
    const bool is_filled = settings_.has(fillings);
    const bool is_solid = !is_filled && !settings_.has("nonsolid ");
    const bool is_clear = is_filled || settings_.has(clear_parms);
    const bool is_drawn =
        !settings_.has("nodraw skip ") && (!stages_.empty() || !settings_.has("fog "));

    Contents contents = is_solid ? solid : none;
    using Row = std::pair<std::string_view, Contents>;
    for (const auto& [names, bit] :
         {Row{"water ", water}, Row{"slime slag ", slime}, Row{"lava ", lava},
          Row{"playerclip ", player_clip}, Row{"monsterclip botclip ", monster_clip},
          Row{"trigger ", trigger}}) {
      if (is_filled && settings_.has(names)) contents |= bit;
    }
    if (sky_) contents |= sky;
    if (contents != solid) rule.contents = contents;
    if (!is_drawn) rule.drawn = false;
    if (settings_.has("origin ")) rule.origin = true;
    rule.transparency = look();
    if (two_sided_ || has_any(contents, liquid)) rule.two_sided = two_sided_;
    // A see-through surface must not hide the faces behind it, even where q3map2 would.
    const bool hides = !is_clear && (is_drawn ? look() == Transparency::opaque : is_solid);
    if (!hides) rule.hides = false;
    const bool seals = !is_clear && !settings_.has("detail ");
    if (seals != (hides && is_solid)) rule.seals = seals;
  }

  /// The stage that most looks like the surface: not its reflection, its glow or what moves under
  /// it, and preferably the one that the editor shows.
  [[nodiscard]] const Stage* main_stage() const {
    if (stages_.empty()) return nullptr;
    if (!stages_[0].images.empty() && look() == Transparency::masked) return &stages_[0];
    const std::string own = material_key(name_);
    const std::string editor = material_key(settings_.editor_image);
    const Stage* best = nullptr;
    int least = 0;
    for (const Stage& stage : stages_) {
      if (stage.images.empty()) continue;
      const std::string key = material_key(stage.images[0]);
      const int faults = 8 * int{stage.reflects} + 4 * int{key != own && key != editor} +
                         2 * int{stage.blend == Blend::add} + int{stage.moves};
      if (best != nullptr && faults >= least) continue;
      best = &stage;
      least = faults;
    }
    return best;
  }

  void set_images() {
    TextureAlias& alias = result_.alias;
    const Stage* stage = main_stage();
    if (stage != nullptr) alias.images = stage->images;
    if (const std::string& box = result_.material.sky_box; !box.empty()) {
      // Blended stages are only clouds in front of the sky box.
      const bool is_seen = stages_.empty() || stages_[0].blend != Blend::none;
      alias.images.insert(is_seen ? alias.images.begin() : alias.images.end(), box + "_up");
    }
    if (look() == Transparency::opaque) {
      alias.alpha = AlphaSource::none;
    } else if (stage != nullptr) {
      alias.alpha = stage->alpha();
    }
    for (const std::string& image : {settings_.editor_image, std::string(name_),
                                     settings_.implicit_image, settings_.light_image}) {
      if (!image.empty()) alias.size_images.push_back(image);
    }
  }

  void set_light() {
    std::vector<Emission> lights = settings_.sky_lights;
    if (settings_.surface_light > 0) lights.push_back({.power = settings_.surface_light});
    for (Emission& light : lights) {
      if (light.kind == EmissionKind::sun) continue;
      light.color = settings_.light_color;
      light.color_image =
          settings_.light_image.empty() ? settings_.editor_image : settings_.light_image;
      light.style = settings_.style;
    }
    result_.rule.emits = std::move(lights);
  }

  const Script& script_;
  std::string_view name_;
  Directives directives_;
  ShaderBases& bases_;
  CompilerSettings settings_;
  std::vector<Stage> stages_;
  bool two_sided_ = false;
  bool sky_ = false;
  Meaning result_;
};

} // namespace quakemap::detail
