#pragma once

// Checks for likely mistakes in a map, beyond those that build_level() warns of. They return only
// warnings. The functions are in the component quakemap::game.

#include <quakemap/core/diagnostic.hpp>
#include <quakemap/core/texture_header.hpp>
#include <quakemap/game/entity_classes.hpp>
#include <quakemap/game/rules_file.hpp>
#include <quakemap/map/map.hpp>

#include <vector>

namespace quakemap {

/// Checks a map's entities against their classes, and returns warnings. It reports unknown classes,
/// unknown keys and values of the wrong type, and suggests a similar spelling where there is one.
/// Returns no warnings if `classes` is empty. To find dangling links, pass
/// EntityClasses::link_rules() to build_level().
[[nodiscard]] std::vector<Diagnostic> lint_entities(const Map& map, const EntityClasses& classes);

/// Returns an `unused-rule` warning for each rule that matches nothing in the map. The warnings'
/// locations are in the rules file. `texture_header` supplies the flags of faces that have none of
/// their own.
[[nodiscard]] std::vector<Diagnostic> lint_rules(const Map& map, const RulesFile& file,
                                                 const TextureLookup& texture_header = {});

/// Returns an `unknown-game` warning, which suggests Game::custom, if the map's header names an
/// unknown game. id Software's games and well-known games on their engines count as known. There is
/// no warning if the map was read as Game::custom.
[[nodiscard]] std::vector<Diagnostic> lint_game(const Map& map);

} // namespace quakemap
