#pragma once

#include <quakemap/level/rules.hpp>

#include <optional>
#include <string>

namespace quakemap::detail {

/// The bits of Contents that have names. The others are the game's own.
inline constexpr auto named_contents = static_cast<Contents>(0xFFFFU);

/// Whether a player can be inside these contents, or at least a shot.
constexpr bool is_passable(Contents contents) {
  return has_any(contents, Contents::clip | Contents::liquid | Contents::trigger) &&
         !has_any(contents, Contents::solid);
}

/// What the rules make of one face or patch.
struct Verdict {
  bool drawn = true;
  bool hides = true;
  bool origin = false;
  bool ignored = false;
  /// A user's rule set the contents, `origin` or `seals`, so no compiler's conventions apply to the
  /// face's brush.
  bool by_user = false;
  /// It is one of Half-Life's CONTENT or NOCLIP textures, which decide for their brush.
  bool decides = false;
  Transparency transparency = Transparency::opaque;
  std::optional<bool> said_to_seal;
  std::optional<bool> said_two_sided;
  Contents contents = Contents::solid;
  const std::string* tag = nullptr;             ///< In the rule that gave it.
  const std::vector<Emission>* emits = nullptr; ///< In the rule that set it.

  /// `rule` must outlive this.
  void apply(const SurfaceRule& rule) {
    drawn = rule.drawn.value_or(drawn);
    hides = rule.hides.value_or(hides);
    origin = rule.origin.value_or(origin);
    ignored = rule.ignored.value_or(ignored);
    transparency = rule.transparency.value_or(transparency);
    contents = rule.contents.value_or(contents) | rule.more_contents;
    // A rule that changes the contents cancels an earlier rule's `seals = true`.
    if (rule.contents && said_to_seal == true) said_to_seal.reset();
    if (rule.seals) said_to_seal = rule.seals;
    if (rule.two_sided) said_two_sided = rule.two_sided;
    if (rule.tag) tag = &*rule.tag;
    if (!rule.emits.empty()) emits = &rule.emits;
  }

  [[nodiscard]] bool seals() const {
    return said_to_seal.value_or(hides && has_any(contents, Contents::solid));
  }

  [[nodiscard]] bool two_sided() const {
    return said_two_sided.value_or(has_any(contents, Contents::liquid));
  }
};

} // namespace quakemap::detail
