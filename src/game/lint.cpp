#include <quakemap/game/detail/entity_linter.hpp>
#include <quakemap/game/lint.hpp>
#include <quakemap/level/detail/classifier.hpp>

namespace quakemap {

std::vector<Diagnostic> lint_entities(const Map& map, const EntityClasses& classes) {
  if (classes.all().empty()) return {};
  detail::LevelReporter reporter(map);
  detail::EntityLinter linter(classes, reporter);
  for (const Entity entity : map.entities()) {
    if (!reporter.overflowed()) linter.check(entity);
  }
  return reporter.take();
}

std::vector<Diagnostic> lint_rules(const Map& map, const RulesFile& file,
                                   const TextureLookup& texture_header) {
  using namespace detail;
  if (file.rules.empty()) return {};
  LevelReporter about_groups(map);
  const GroupTree tree(map, true, about_groups);
  LevelOptions options;
  options.texture_header = texture_header;
  options.rules = file.rules;
  options.use_preset = false;
  std::vector<LevelTexture> textures;
  // The game only decides whether images are asked for their alpha, which matters to no condition.
  Classifier classifier(Game::quake, options, tree, textures);
  std::vector<Side> sides;
  for (const Entity entity : map.entities()) {
    const Classifier::Class& owner = classifier.class_of(entity);
    for (const Brush brush : entity.brushes()) classifier.classify(owner, brush, sides);
    for (const Patch patch : entity.patches()) {
      classifier.classify(owner, classifier.name_of(patch.texture()), std::nullopt);
    }
  }

  DiagnosticList warnings(storage_of(map).limits.max_diagnostics);
  for (std::size_t i = 0; i < file.rules.size(); ++i) {
    if (classifier.used(i)) continue;
    const SurfaceRule& rule = file.rules[i];
    const std::string& subject = rule.texture.empty() ? rule.classname : rule.texture;
    const Diagnostic warning = make_warning(
        Code::unused_rule, (subject.empty() ? "this rule" : "the rule for " + quote(subject)) +
                               " matches nothing in the map");
    const bool is_in_text = file.text && i < file.locations.size();
    warnings.add(is_in_text ? file.text->at(file.locations[i].offset, warning) : warning);
  }
  return warnings.take();
}

std::vector<Diagnostic> lint_game(const Map& map) {
  using namespace detail;
  const std::string_view named = map.header().game;
  std::string bare = folded_name(named);
  std::erase_if(bare, [](char c) { return !is_letter(c); });
  if (named.empty() || map.game() == Game::custom) return {};
  for (const std::string_view kin :
       {"quake", "hexen", "halflife", "daikatana", "doom", "heretic", "kingpin", "soldieroffortune",
        "dday", "digitalpaintball", "quetoo", "wrath", "librequake", "openarena", "counterstrike",
        "svencoop", "nazizombiesportable", "nzp", "xonotic"}) {
    if (bare.starts_with(kin)) return {};
  }
  const Diagnostic warning =
      make_warning(Code::unknown_game,
                   "the game " + quote(named) + " is not known, so names mean what they do in " +
                       std::string(to_string(map.game())) +
                       "; for a game of your own, pass --game custom (Game::custom)");
  const std::size_t offset = offset_in(map.text(), named).value_or(0);
  const GameText header("", std::string(map.text().substr(0, offset + named.size())));
  return {header.at(offset, warning)};
}

} // namespace quakemap
