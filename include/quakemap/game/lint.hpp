#pragma once

// What a mapper should look at, beyond what build_level() warns of. All that these give are
// warnings. The functions are in the component quakemap::game.

#include <quakemap/core/diagnostic.hpp>
#include <quakemap/core/texture_header.hpp>
#include <quakemap/game/entity_classes.hpp>
#include <quakemap/game/rules_file.hpp>
#include <quakemap/map/map.hpp>

#include <vector>

namespace quakemap {

/// Classes and keys that `classes` does not have, and values of the wrong type, each with the near
/// spelling if there is one. Nothing if `classes` is empty. Dangling links are build_level()'s to
/// find, given EntityClasses::link_rules().
[[nodiscard]] std::vector<Diagnostic> lint_entities(const Map& map, const EntityClasses& classes);

/// The rules that apply to nothing in the map, pointing into their file. `texture_header` gives the
/// flags of faces that have none.
[[nodiscard]] std::vector<Diagnostic> lint_rules(const Map& map, const RulesFile& file,
                                                 const TextureLookup& texture_header = {});

/// A pointer to Game::custom, if the map's header names a game that is neither one of id's nor
/// their kin, and the map was not read as custom.
[[nodiscard]] std::vector<Diagnostic> lint_game(const Map& map);

} // namespace quakemap
