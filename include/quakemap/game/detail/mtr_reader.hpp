#pragma once

// Interprets a Doom 3 material. Doom 3 rejects a material with an unknown keyword, but this skips
// the keyword, because each game on that engine adds its own.

#include <quakemap/game/detail/shader_reader.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap::detail {

class MtrReader {
public:
  explicit MtrReader(const ScriptBlock& block) : directives_(block.body) {}

  Meaning read() && {
    for (std::string word; directives_.next(word);) {
      if (Stage shorthand; shorthand.set_lighting(word)) {
        shorthand.add_image(directives_.image_program());
        add_stage(std::move(shorthand));
      } else if (word == "{") {
        add_stage(read_stage(directives_, ScriptKind::mtr));
      } else if (!read_parm(word)) {
        read_directive(word);
      }
    }
    set_rule();
    set_images();
    return std::move(result_);
  }

private:
  void add_stage(Stage stage) {
    if (!stage.cut.empty()) coverage_ = Transparency::masked;
    if (stages_.size() < most_stages) stages_.push_back(std::move(stage));
  }

  bool read_parm(const std::string& word) {
    using enum Contents;
    if (is_among(word, "nonsolid water areaportal discrete qer_nocarve decal_macro ")) {
      contents_ = contents_ & ~solid;
    } else if (!is_among(word, "solid playerclip monsterclip trigger moveableclip ikclip blood "
                               "aassolid aasobstacle flashlight_trigger slick collision noimpact "
                               "nodamage ladder nosteps metal stone flesh wood cardboard liquid "
                               "glass plastic ricochet ") &&
               !word.starts_with("surftype")) {
      return false;
    }
    if (word == "solid") contents_ |= solid;
    if (word == "water") contents_ |= water;
    if (word == "playerclip") contents_ |= player_clip;
    if (word == "monsterclip") contents_ |= monster_clip;
    if (word == "trigger") contents_ |= trigger;
    result_.material.surface_parms.push_back(word);
    return true;
  }

  void read_directive(std::string_view word) {
    if (word == "qer_editorimage") {
      editor_image_ = directives_.argument();
    } else if (word == "translucent") {
      coverage_ = Transparency::translucent;
    } else if (word == "forceopaque" || word == "mirror") {
      coverage_ = Transparency::opaque;
    } else if (word == "twosided" || word == "backsided") {
      result_.rule.two_sided = true;
    } else if (word == "portalsky" || word == "sky") {
      contents_ |= Contents::sky;
    } else if (word == "guisurf") {
      has_gui_ = true;
      directives_.argument();
    } else if (word == "materialtype") {
      result_.material.surface_parms.push_back(folded_name(directives_.argument()));
    } else if (word == "sort" || word == "description") {
      directives_.argument();
    } else if (word == "deform" || word == "renderbump") {
      directives_.skip_line();
    }
  }

  [[nodiscard]] bool any_stage(bool Stage::* trait) const {
    return std::any_of(stages_.begin(), stages_.end(),
                       [trait](const Stage& stage) { return stage.*trait; });
  }

  [[nodiscard]] Transparency look() const {
    const bool is_sky = has_any(contents_, Contents::sky);
    if (any_stage(&Stage::refracts) && !is_sky) return Transparency::translucent;
    if (coverage_) return *coverage_;
    return !stages_.empty() && (any_stage(&Stage::lit) || stages_[0].blend == Blend::none)
               ? Transparency::opaque
               : Transparency::translucent;
  }

  void set_rule() {
    SurfaceRule& rule = result_.rule;
    if (any_stage(&Stage::sky)) contents_ |= Contents::sky;
    if (contents_ != Contents::solid) rule.contents = contents_;
    if (stages_.empty() && !has_gui_) rule.drawn = false;
    if (has_any(contents_, Contents::liquid)) rule.two_sided = rule.two_sided.value_or(false);
    rule.transparency = look();
    if (look() != Transparency::opaque) {
      rule.hides = false;
    } else if (!has_any(contents_, Contents::solid)) {
      rule.seals = true;
    }
  }

  void set_images() {
    TextureAlias& alias = result_.alias;
    const auto first = [this](auto test) {
      return std::find_if(stages_.begin(), stages_.end(),
                          [&](const Stage& stage) { return !stage.images.empty() && test(stage); });
    };
    auto stage = first([](const Stage& s) { return s.diffuse; });
    if (stage == stages_.end()) stage = first([](const Stage& s) { return !s.lit && !s.refracts; });
    if (!editor_image_.empty()) alias.size_images.emplace_back(editor_image_);
    // The editor's image need not have the alpha that the stage has.
    if (look() == Transparency::opaque) {
      alias.alpha = AlphaSource::none;
      alias.images = alias.size_images;
    } else if (stage != stages_.end()) {
      alias.alpha = stage->alpha();
    }
    if (stage != stages_.end()) alias.images.push_back(stage->images[0]);
  }

  Directives directives_;
  std::vector<Stage> stages_;
  Contents contents_ = Contents::solid;
  std::optional<Transparency> coverage_;
  std::string_view editor_image_;
  bool has_gui_ = false;
  Meaning result_;
};

} // namespace quakemap::detail
