#pragma once

#include <quakemap/core/detail/pattern.hpp>
#include <quakemap/core/detail/sort.hpp>
#include <quakemap/core/detail/texture_name.hpp>
#include <quakemap/level/options.hpp>
#include <quakemap/level/presets.hpp>
#include <quakemap/map/entity.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace quakemap::detail {

inline bool has_flags(const SurfaceRule& rule) {
  return rule.contents_flags != 0 || rule.surface_flags != 0;
}

/// Whether a rule's conditions depend only on the entity, and not on a face.
inline bool is_about_entities(const SurfaceRule& rule) {
  return rule.texture.empty() && !has_flags(rule);
}

/// Whether its `keys` and `layer` hold.
inline bool fits_keys_and_layer(const SurfaceRule& rule, Entity entity, std::string_view layer) {
  const auto holds = [entity](const KeyPattern& wanted) {
    const std::string_view value = entity.value(wanted.key).value_or("");
    return value.empty() ? wanted.value.empty() : fits_pattern(wanted.value, value);
  };
  return (rule.layer.empty() || fits_pattern(rule.layer, layer)) &&
         std::all_of(rule.keys.begin(), rule.keys.end(), holds);
}

/// A level's rules in the order in which they apply: the preset's up to its last texture rule, the
/// materials, the rest of the preset's, and the user's. It points into the options.
class RuleBook {
public:
  RuleBook(Game game, const LevelOptions& options)
      : preset_(options.use_preset ? preset_rules(game) : std::vector<SurfaceRule>()) {
    first_material_ = preset_.size();
    while (first_material_ > 0 && preset_[first_material_ - 1].texture.empty()) --first_material_;
    last_material_ = first_material_ + options.materials.size();
    first_own_ = preset_.size() + options.materials.size();
    for (std::size_t i = 0; i < first_material_; ++i) add(preset_[i]);
    for (const SurfaceRule& rule : options.materials) add(rule);
    for (std::size_t i = first_material_; i < preset_.size(); ++i) add(preset_[i]);
    for (const SurfaceRule& rule : options.rules) add(rule);
  }

  RuleBook(const RuleBook&) = delete;
  RuleBook& operator=(const RuleBook&) = delete;
  RuleBook(RuleBook&&) = default;
  RuleBook& operator=(RuleBook&&) = default;
  ~RuleBook() = default;

  [[nodiscard]] std::size_t size() const { return rules_.size(); }
  [[nodiscard]] const SurfaceRule& operator[](std::size_t index) const { return *rules_[index]; }
  /// The index of the first of LevelOptions::rules.
  [[nodiscard]] std::size_t first_own() const { return first_own_; }
  [[nodiscard]] bool has_emitters() const { return has_emitters_; }

  /// The indices of the rules whose `texture` matches, in order. If a material matches, the
  /// preset's guesses from the name are left out.
  [[nodiscard]] std::vector<std::size_t> fitting(std::string_view texture) const {
    std::vector<std::size_t> found;
    const std::string_view whole = without_textures_folder(texture);
    const auto consider = [&](std::size_t index) {
      const std::string& pattern = rules_[index]->texture;
      if (pattern.starts_with('/')
              ? fits_texture(pattern, whole) || fits_texture(pattern, without_extension(whole))
              : pattern.empty() || fits_texture(pattern, texture)) {
        found.push_back(index);
      }
    };
    for (const std::size_t index : wild_) consider(index);
    const auto [first, last] = literal_.equal_range(file_name_in(texture));
    for (auto entry = first; entry != last; ++entry) consider(entry->second);
    detail::sort(found.begin(), found.end());

    if (std::any_of(found.begin(), found.end(), [this](std::size_t index) {
          return index >= first_material_ && index < last_material_;
        })) {
      std::erase_if(found, [this](std::size_t index) {
        return index < first_material_ && !rules_[index]->texture.empty();
      });
    }
    return found;
  }

private:
  /// The last part of a path, case-folded, up to its first dot.
  static std::string file_name_in(std::string_view path) {
    const std::string_view name = path.substr(path.find_last_of("/\\") + 1);
    return folded_name(name.substr(0, name.find('.')));
  }

  static std::string_view without_extension(std::string_view path) {
    const std::size_t dot = path.rfind('.');
    const bool is_image = dot != std::string_view::npos &&
                          is_among(path.substr(dot + 1), "tga jpg jpeg png bmp dds webp ");
    return is_image ? path.substr(0, dot) : path;
  }

  void add(const SurfaceRule& rule) {
    if (rule.texture.empty() || rule.texture.find_first_of("*\\") != std::string::npos) {
      wild_.push_back(rules_.size());
    } else {
      literal_.emplace(file_name_in(rule.texture), rules_.size());
    }
    has_emitters_ |= !rule.emits.empty();
    rules_.push_back(&rule);
  }

  std::vector<SurfaceRule> preset_;
  std::vector<const SurfaceRule*> rules_;
  std::size_t first_material_ = 0;
  std::size_t last_material_ = 0;
  std::size_t first_own_ = 0;
  bool has_emitters_ = false;
  /// A game has thousands of materials, so those without a wildcard are found by their last part.
  std::unordered_multimap<std::string, std::size_t> literal_;
  std::vector<std::size_t> wild_;
};

} // namespace quakemap::detail
