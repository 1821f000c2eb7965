#pragma once

#include <quakemap/core/detail/pattern.hpp>
#include <quakemap/core/detail/texture_name.hpp>
#include <quakemap/face/face_definition.hpp>
#include <quakemap/level/model.hpp>
#include <quakemap/level/options.hpp>
#include <quakemap/level/presets.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace quakemap::detail {

/// What the rules make of one face or patch.
struct Verdict {
  bool drawn = true;
  bool hides = true;
  bool origin = false;
  bool ignored = false;
  Transparency transparency = Transparency::opaque;
  Contents contents = Contents::solid;

  void apply(const SurfaceRule& rule) {
    drawn = rule.drawn.value_or(drawn);
    hides = rule.hides.value_or(hides);
    origin = rule.origin.value_or(origin);
    ignored = rule.ignored.value_or(ignored);
    transparency = rule.transparency.value_or(transparency);
    contents = rule.contents.value_or(contents) | rule.more_contents;
  }
};

/// Applies the table of rules, and lists the textures that are drawn. Patterns are matched once
/// for each name, so that a face costs one look-up.
class Classifier {
public:
  /// The rules that a classname fits.
  struct Class {
    std::vector<bool> fits;
    bool merged = false;
  };

  /// A texture's name, in any case.
  struct Name {
    std::string_view text;
    std::vector<std::size_t> rules{}; ///< Those that it fits.
    bool asked = false;
    std::optional<TextureHeader> header{};
    std::vector<std::uint32_t> textures{};

    // The latest question and its answer. Most faces repeat it.
    const Class* last_class = nullptr;
    SurfaceFlags last_flags{};
    Verdict last_verdict{};
  };

  Classifier(Game game, const LevelOptions& options, std::vector<LevelTexture>& textures)
      : options_(options), textures_(textures) {
    if (options.use_preset) rules_ = preset_rules(game);
    rules_.insert(rules_.end(), options.rules.begin(), options.rules.end());
    uses_flags_ = std::any_of(rules_.begin(), rules_.end(), has_flags);
  }

  const Class& class_of(std::string_view classname) {
    const auto [entry, is_new] = classes_.try_emplace(classname);
    Class& found = entry->second;
    if (!is_new) return found;
    for (const SurfaceRule& rule : rules_) {
      const bool fits = rule.classname.empty() || fits_pattern(rule.classname, classname);
      found.fits.push_back(fits);
      if (fits && rule.texture.empty() && !has_flags(rule)) {
        found.merged = rule.merged.value_or(found.merged);
      }
    }
    return found;
  }

  Name& name_of(std::string_view text) {
    if (latest_ != nullptr && text == latest_text_) return *latest_;
    Name*& name = spellings_[text];
    if (name == nullptr) name = &learn(text);
    latest_text_ = text;
    latest_ = name;
    return *name;
  }

  Verdict classify(const Class& owner, Name& name, Face face) {
    return classify(owner, name, uses_flags_ ? face.flags() : std::nullopt);
  }

  Verdict classify(const Class& owner, Name& name, std::optional<SurfaceFlags> written) {
    SurfaceFlags flags = written.value_or(SurfaceFlags{});
    if (uses_flags_ && !written && header_of(name)) {
      flags = {name.header->contents, name.header->surface};
    }
    if (name.last_class == &owner && name.last_flags == flags) return name.last_verdict;
    Verdict verdict;
    for (const std::size_t index : name.rules) {
      const SurfaceRule& rule = rules_[index];
      if (owner.fits[index] && has_bit(flags.contents, rule.contents_flags) &&
          has_bit(flags.surface, rule.surface_flags)) {
        verdict.apply(rule);
      }
    }
    name.last_class = &owner;
    name.last_flags = flags;
    return name.last_verdict = verdict;
  }

  /// The place in the list of this name with this look. `source` is noted if it is the first.
  std::uint32_t texture_of(Name& name, const Verdict& verdict, std::uint32_t source) {
    const bool liquid = has_any(verdict.contents, Contents::liquid);
    const bool sky = has_any(verdict.contents, Contents::sky);
    for (const std::uint32_t index : name.textures) {
      const LevelTexture& known = textures_[index];
      if (known.transparency == verdict.transparency && known.liquid == liquid &&
          known.sky == sky) {
        return index;
      }
    }
    LevelTexture texture{.name = name.text,
                         .transparency = verdict.transparency,
                         .liquid = liquid,
                         .sky = sky,
                         .source = source};
    if (const auto& header = header_of(name); header && header->width > 0 && header->height > 0) {
      texture.width = header->width;
      texture.height = header->height;
      texture.found = true;
    }
    textures_.push_back(texture);
    return name.textures.emplace_back(static_cast<std::uint32_t>(textures_.size() - 1));
  }

private:
  static bool has_flags(const SurfaceRule& rule) {
    return rule.contents_flags != 0 || rule.surface_flags != 0;
  }

  static bool has_bit(std::uint32_t flags, std::uint32_t wanted) {
    return wanted == 0 || (flags & wanted) != 0;
  }

  Name& learn(std::string_view text) {
    const auto [entry, is_new] = names_.try_emplace(folded_name(text), Name{text});
    for (std::size_t i = 0; is_new && i < rules_.size(); ++i) {
      const std::string& pattern = rules_[i].texture;
      if (pattern.empty() || fits_texture(pattern, text)) entry->second.rules.push_back(i);
    }
    return entry->second;
  }

  const std::optional<TextureHeader>& header_of(Name& name) {
    if (!name.asked && options_.texture_header) name.header = options_.texture_header(name.text);
    name.asked = true;
    return name.header;
  }

  const LevelOptions& options_;
  std::vector<LevelTexture>& textures_;
  std::vector<SurfaceRule> rules_;
  bool uses_flags_ = false;
  std::unordered_map<std::string_view, Class> classes_;
  std::unordered_map<std::string, Name> names_;
  std::unordered_map<std::string_view, Name*> spellings_;
  std::string_view latest_text_;
  Name* latest_ = nullptr;
};

} // namespace quakemap::detail
