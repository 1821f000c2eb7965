#pragma once

#include <quakemap/core/detail/name_table.hpp>
#include <quakemap/face/face_definition.hpp>
#include <quakemap/level/detail/brush_verdict.hpp>
#include <quakemap/level/detail/group_tree.hpp>
#include <quakemap/level/detail/rule_book.hpp>
#include <quakemap/level/detail/verdict.hpp>
#include <quakemap/level/model.hpp>
#include <quakemap/level/options.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace quakemap::detail {

/// How the rules classify an entity. Entities that match the same rules share a verdict.
struct EntityVerdict {
  std::vector<bool> fits; ///< For each rule, whether its conditions on the entity hold.
  bool merged = false;
  std::optional<bool> light;
  std::vector<std::string_view> links; ///< Patterns for keys, as are `names`.
  std::vector<std::string_view> names;
};

/// A texture's name, in any case.
struct TextureName {
  std::string_view text;
  std::vector<std::size_t> rules{}; ///< The indices of the rules that the name matches.
  bool asked = false;
  std::optional<TextureHeader> header{};
  std::vector<std::uint32_t> textures{};

  // A cache of the latest classification, which most faces repeat.
  const EntityVerdict* last_class = nullptr;
  SurfaceFlags last_flags{};
  Verdict last_verdict{};
};

/// Applies the table of rules, and lists the textures that are drawn. Patterns are matched once
/// for each name, so that a face costs one look-up.
class Classifier {
public:
  using Class = EntityVerdict;
  using Name = TextureName;

  Classifier(Game game, const LevelOptions& options, const GroupTree& tree,
             std::vector<LevelTexture>& textures)
      : game_(game), options_(options), tree_(tree), textures_(textures), rules_(game, options),
        used_(rules_.size()) {
    for (std::size_t i = 0; i < rules_.size(); ++i) {
      uses_flags_ |= has_flags(rules_[i]);
      if (!rules_[i].keys.empty() || !rules_[i].layer.empty()) keyed_.push_back(i);
    }
  }

  [[nodiscard]] const RuleBook& rules() const { return rules_; }
  /// Whether the rule at this index has applied to anything so far.
  [[nodiscard]] bool used(std::size_t rule) const { return used_[rule]; }

  const Class& class_of(Entity entity) {
    if (entity.index() >= class_by_entity_.size()) class_by_entity_.resize(entity.index() + 1);
    const Class*& known = class_by_entity_[entity.index()];
    if (known != nullptr) return *known;
    signature_.clear();
    for (const std::size_t index : keyed_) {
      signature_ += fits_keys_and_layer(rules_[index], entity, tree_.layer_of(entity)) ? '1' : '0';
    }
    signature_ += entity.classname();
    const auto [entry, is_new] = classes_.try_emplace(signature_);
    if (is_new) entry->second = judge_entity(entity);
    known = &entry->second;
    return *known;
  }

  /// The textures' names as they are written, in the order in which they came.
  [[nodiscard]] const std::vector<std::string>& spellings() const { return spellings_.names(); }

  Name& name_of(std::string_view text) { return name_of(text, spellings_.index_of(text)); }

  Name& name_of(std::string_view text, std::uint32_t spelling) {
    if (spelling == name_of_spelling_.size()) {
      const auto [entry, is_new] = names_.try_emplace(folded_name(text), Name{text});
      if (is_new) entry->second.rules = rules_.fitting(text);
      name_of_spelling_.push_back(&entry->second);
    }
    return *name_of_spelling_[spelling];
  }

  /// Leaves the verdict on each of the brush's faces in `sides`.
  BrushVerdict classify(const Class& owner, Brush brush, std::vector<Side>& sides) {
    sides.clear();
    for (const Face face : brush.faces()) {
      const std::uint32_t spelling = spellings_.index_of(face.texture());
      Name& name = name_of(face.texture(), spelling);
      sides.push_back(
          {&name, classify(owner, name, uses_flags_ ? face.flags() : std::nullopt), spelling});
    }
    return judge_brush(sides, options_.use_preset ? game_ : Game::custom);
  }

  Verdict classify(const Class& owner, Name& name, std::optional<SurfaceFlags> written) {
    SurfaceFlags flags = written.value_or(SurfaceFlags{});
    if (uses_flags_ && !written && header_of(name)) {
      flags = {name.header->contents, name.header->surface};
    }
    if (name.last_class != &owner || name.last_flags != flags) {
      name.last_class = &owner;
      name.last_flags = flags;
      name.last_verdict = judge_face(owner, name, flags);
    }
    return name.last_verdict;
  }

  /// Returns the index of the texture with this name and appearance, adding it with `source` if
  /// new.
  std::uint32_t texture_of(Name& name, const Verdict& verdict, std::uint32_t source) {
    LevelTexture texture{.name = name.text,
                         .transparency = verdict.transparency,
                         .liquid = has_any(verdict.contents, Contents::liquid),
                         .sky = has_any(verdict.contents, Contents::sky),
                         .source = source,
                         .two_sided = verdict.two_sided()};
    for (const std::uint32_t index : name.textures) {
      const LevelTexture& known = textures_[index];
      if (known.transparency == texture.transparency && known.liquid == texture.liquid &&
          known.sky == texture.sky && known.two_sided == texture.two_sided) {
        return index;
      }
    }
    if (const auto& header = header_of(name); header && header->width > 0 && header->height > 0) {
      texture.width = header->width;
      texture.height = header->height;
      texture.found = true;
    }
    textures_.push_back(texture);
    return name.textures.emplace_back(static_cast<std::uint32_t>(textures_.size() - 1));
  }

private:
  static bool has_bit(std::uint32_t flags, std::uint32_t wanted) {
    return wanted == 0 || (flags & wanted) != 0;
  }

  Class judge_entity(Entity entity) {
    Class found;
    for (std::size_t i = 0; i < rules_.size(); ++i) {
      const SurfaceRule& rule = rules_[i];
      const bool fits =
          (rule.classname.empty() || fits_pattern(rule.classname, entity.classname())) &&
          fits_keys_and_layer(rule, entity, tree_.layer_of(entity));
      found.fits.push_back(fits);
      if (!fits || !is_about_entities(rule)) continue;
      used_[i] = true;
      found.merged = rule.merged.value_or(found.merged);
      if (rule.light) found.light = rule.light;
      found.links.insert(found.links.end(), rule.links.begin(), rule.links.end());
      found.names.insert(found.names.end(), rule.names.begin(), rule.names.end());
    }
    return found;
  }

  Verdict judge_face(const Class& owner, Name& name, SurfaceFlags flags) {
    Verdict verdict;
    verdict.decides = starts_with_ignoring_case(name.text, "content") ||
                      starts_with_ignoring_case(name.text, "noclip") ||
                      starts_with_ignoring_case(name.text, "nullnoclip");
    bool look_is_said = false;
    bool hiding_is_said = false;
    for (const std::size_t index : name.rules) {
      const SurfaceRule& rule = rules_[index];
      if (!owner.fits[index] || !has_bit(flags.contents, rule.contents_flags) ||
          !has_bit(flags.surface, rule.surface_flags)) {
        continue;
      }
      used_[index] = true;
      verdict.apply(rule);
      look_is_said |= rule.transparency.has_value();
      hiding_is_said |= rule.hides.has_value();
      verdict.by_user |= index >= rules_.first_own() && says_what_fills(rule);
    }
    verdict.decides &= !verdict.drawn;
    if (game_ == Game::custom && verdict.drawn && !look_is_said && header_of(name)) {
      verdict.transparency = name.header->transparency;
      verdict.hides &= hiding_is_said || verdict.transparency == Transparency::opaque;
    }
    return verdict;
  }

  static bool says_what_fills(const SurfaceRule& rule) {
    return rule.contents || rule.origin || rule.seals ||
           has_any(rule.more_contents, named_contents);
  }

  const std::optional<TextureHeader>& header_of(Name& name) {
    if (!name.asked && options_.texture_header) name.header = options_.texture_header(name.text);
    name.asked = true;
    return name.header;
  }

  Game game_;
  const LevelOptions& options_;
  const GroupTree& tree_;
  std::vector<LevelTexture>& textures_;
  RuleBook rules_;
  std::vector<bool> used_;
  std::vector<std::size_t> keyed_; ///< The rules that look at an entity's keys or layer.
  bool uses_flags_ = false;
  std::string signature_; ///< Which of `keyed_` an entity fits, and then its classname.
  std::unordered_map<std::string, Class> classes_;
  std::vector<const Class*> class_by_entity_;
  std::unordered_map<std::string, Name> names_;
  NameTable spellings_;
  std::vector<Name*> name_of_spelling_;
};

} // namespace quakemap::detail
