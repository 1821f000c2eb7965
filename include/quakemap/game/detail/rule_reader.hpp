#pragma once

// From one block of a rules file to a SurfaceRule.

#include <quakemap/core/detail/speller.hpp>
#include <quakemap/game/detail/game_text.hpp>
#include <quakemap/game/rules_file.hpp>
#include <quakemap/level/detail/rule_book.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap::detail {

class RuleReader {
public:
  RuleReader(const GameText& text, const RulesOptions& options, DiagnosticList& diagnostics)
      : text_(text), diagnostics_(diagnostics),
        contents_flags_(bits_named(options.contents_flag_names)),
        surface_flags_(bits_named(options.surface_flag_names)) {}

  /// Returns nullopt if the block has an error: without one of its conditions a rule would apply
  /// too widely.
  std::optional<SurfaceRule> read(Entity block) {
    rule_ = {};
    failed_ = false;
    start_ = block.source().location.offset;
    if (!block.brushes().empty() || !block.patches().empty() || !block.unknown_blocks().empty() ||
        block.implicit()) {
      fail({}, "a rule has only keys and values; is this a map?");
      return std::nullopt;
    }
    for (const Property property : block.properties()) set(property.key, property.value);
    if (!is_about_entities(rule_) &&
        (rule_.merged || rule_.light || !rule_.links.empty() || !rule_.names.empty())) {
      fail({}, "'merged', 'light', 'links' and 'names' are about whole entities, so their rule "
               "cannot have a texture or flags");
    }
    return failed_ ? std::nullopt : std::optional(std::move(rule_));
  }

private:
  struct Word {
    std::string_view name;
    std::uint32_t bits;

    operator std::string_view() const { return name; }
  };

  template <class Enum> static constexpr Word word(std::string_view name, Enum value) {
    return {name, static_cast<std::uint32_t>(value)};
  }

  static std::vector<Word> bits_named(std::span<const std::string> names) {
    std::vector<Word> words;
    for (std::size_t bit = 0; bit < names.size() && bit < 32; ++bit) {
      if (!names[bit].empty()) words.push_back({names[bit], 1U << bit});
    }
    return words;
  }

  void set(std::string_view written_key, std::string_view value) {
    const std::string key = folded_name(written_key);
    if (set_condition(key, value) || set_switch(key, value) || set_effect(key, value)) return;
    static constexpr std::array keys{
        "texture", "classname",    "contents_flags", "surface_flags", "keys",   "layer",
        "drawn",   "hides",        "origin",         "ignored",       "merged", "seals",
        "light",   "transparency", "two_sided",      "contents",      "links",  "more_contents",
        "names",   "tag",          "emits"};
    fail(written_key, "a rule has no key " + quote(written_key) + speller_.hint(key, keys));
  }

  bool set_condition(std::string_view key, std::string_view value) {
    if (key == "texture") {
      set_pattern(rule_.texture, value);
    } else if (key == "classname") {
      set_pattern(rule_.classname, value);
    } else if (key == "layer") {
      set_pattern(rule_.layer, value);
    } else if (key == "contents_flags") {
      rule_.contents_flags |= flags_in(value, contents_flags_);
    } else if (key == "surface_flags") {
      rule_.surface_flags |= flags_in(value, surface_flags_);
    } else if (key == "keys") {
      add_key_patterns(value);
    } else {
      return false;
    }
    return true;
  }

  bool set_switch(std::string_view key, std::string_view value) {
    using Switch = std::pair<std::string_view, std::optional<bool>*>;
    for (const auto& [name, field] :
         {Switch{"drawn", &rule_.drawn}, Switch{"hides", &rule_.hides},
          Switch{"origin", &rule_.origin}, Switch{"ignored", &rule_.ignored},
          Switch{"merged", &rule_.merged}, Switch{"seals", &rule_.seals},
          Switch{"two_sided", &rule_.two_sided}, Switch{"light", &rule_.light}}) {
      if (key != name) continue;
      *field = parse_boolean(value);
      if (!*field) fail(value, quote(key) + " takes 0 or 1, not " + quote(value));
      return true;
    }
    return false;
  }

  bool set_effect(std::string_view key, std::string_view value) {
    if (key == "transparency") {
      static constexpr std::array looks{Word{"opaque", 0}, Word{"masked", 1},
                                        Word{"translucent", 2}};
      rule_.transparency = static_cast<Transparency>(
          look_up(trimmed(value), looks, "opaque, masked or translucent"));
    } else if (key == "contents") {
      rule_.contents = contents_in(value);
    } else if (key == "more_contents") {
      rule_.more_contents |= contents_in(value);
    } else if (key == "emits") {
      add_emission(value);
    } else if (key == "tag") {
      rule_.tag = value;
    } else if (key == "links" || key == "names") {
      for (const std::string_view pattern : words_in(value, ",")) {
        (key == "links" ? rule_.links : rule_.names).emplace_back(pattern);
      }
    } else {
      return false;
    }
    return true;
  }

  /// Parses an emission such as `sun 120 color 1 .9 .8 azimuth 30 elevation 60`.
  void add_emission(std::string_view text) {
    static constexpr std::array kinds{Word{"surface", 0}, Word{"sun", 1}, Word{"sky", 2}};
    static constexpr std::array fields{Word{"azimuth", 0}, Word{"elevation", 1},
                                       Word{"spread", 2},  Word{"style", 3},
                                       Word{"color", 4},   Word{"color_image", 5}};
    const std::vector<std::string_view> words = words_in(text);
    std::size_t at = 0;
    const auto next = [&] { return at < words.size() ? words[at++] : text.substr(text.size()); };
    const auto number = [&] {
      const std::string_view written = next();
      const std::optional<double> found = parse_number(written);
      if (!found && !failed_) fail(written, "'emits' needs a number here");
      return found.value_or(0);
    };
    Emission light{static_cast<EmissionKind>(look_up(next(), kinds, "surface, sun or sky")),
                   number()};
    while (at < words.size() && !failed_) {
      switch (look_up(next(), fields, "color, color_image, azimuth, elevation, spread or style")) {
      case 0: light.azimuth = number(); break;
      case 1: light.elevation = number(); break;
      case 2: light.spread = number(); break;
      case 3: light.style = static_cast<std::uint32_t>(std::clamp(number(), 0.0, 254.0)); break;
      case 4: light.color = Vec3{number(), number(), number()}; break;
      default: light.color_image = next();
      }
    }
    if (light.color && largest_component(*light.color) > 1) light.color = *light.color / 255;
    rule_.emits.push_back(std::move(light));
  }

  void set_pattern(std::string& pattern, std::string_view value) {
    if (!pattern.empty())
      fail(value, "this rule has that condition already; write one rule for each");
    pattern = trimmed(value);
  }

  /// `a=1 b=two words` is two conditions, and a key alone asks for any value.
  void add_key_patterns(std::string_view text) {
    const char* value = nullptr;
    for (const std::string_view part : words_in(text)) {
      const std::size_t equals = part.find('=');
      if (equals == 0) return fail(part, "write a condition as key=value, without spaces");
      if (equals != std::string_view::npos) {
        rule_.keys.push_back({std::string(part.substr(0, equals))});
        value = part.data() + equals + 1;
      }
      if (value == nullptr) {
        rule_.keys.push_back({std::string(part), "*"});
      } else {
        std::string& pattern = rule_.keys.back().value;
        pattern += text_between(value + pattern.size(), part.data() + part.size());
      }
    }
  }

  Contents contents_in(std::string_view value) {
    using enum Contents;
    const std::array words{word("none", none),
                           word("solid", solid),
                           word("player_clip", player_clip),
                           word("monster_clip", monster_clip),
                           word("clip", clip),
                           word("water", water),
                           word("slime", slime),
                           word("lava", lava),
                           word("liquid", liquid),
                           word("trigger", trigger),
                           word("sky", sky),
                           word("blocks_player", blocks_player),
                           word("blocks_monster", blocks_monster)};
    return static_cast<Contents>(
        bits_in(value, words,
                "none, solid, clip, player_clip, monster_clip, water, slime, lava, trigger, sky or "
                "a number such as 0x10000"));
  }

  std::uint32_t flags_in(std::string_view value, std::span<const Word> words) {
    const std::uint32_t bits =
        bits_in(value, words, "a number or the name of one of the game's flags");
    if (bits == 0 && !failed_) fail(value, "no face has one of no flags; leave the key out");
    return bits;
  }

  std::uint32_t bits_in(std::string_view value, std::span<const Word> words,
                        std::string_view form) {
    const std::vector<std::string_view> parts = words_in(value, "|,");
    std::uint32_t bits = parts.empty() ? look_up(value, words, form) : 0;
    for (const std::string_view part : parts) {
      const std::optional<std::uint32_t> number = number_in(part);
      bits |= number ? *number : look_up(part, words, form);
    }
    return bits;
  }

  static std::optional<std::uint32_t> number_in(std::string_view text) {
    if (!starts_with_ignoring_case(text, "0x")) return parse_flags(text);
    std::uint32_t number = 0;
    const char* end = text.data() + text.size();
    const auto [rest, error] = std::from_chars(text.data() + 2, end, number, 16);
    return rest == end && error == std::errc() ? std::optional(number) : std::nullopt;
  }

  std::uint32_t look_up(std::string_view name, std::span<const Word> words, std::string_view form) {
    for (const Word& known : words) {
      if (equal_ignoring_case(name, known.name)) return known.bits;
    }
    fail(name, quote(name) + " is not " + std::string(form) + speller_.hint(name, words));
    return 0;
  }

  /// Points at `piece` if that is part of the text, and otherwise at the rule.
  void fail(std::string_view piece, std::string message) {
    failed_ = true;
    diagnostics_.add(text_.at(offset_in(text_.text(), piece).value_or(start_),
                              make_error(Code::bad_rule, std::move(message))));
  }

  const GameText& text_;
  DiagnosticList& diagnostics_;
  std::vector<Word> contents_flags_;
  std::vector<Word> surface_flags_;
  Speller speller_;
  SurfaceRule rule_;
  std::size_t start_ = 0;
  bool failed_ = false;
};

} // namespace quakemap::detail
