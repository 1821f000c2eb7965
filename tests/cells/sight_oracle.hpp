#pragma once

// Judges sealing and culling by rays against triangles and hulls, which know nothing of cells.

#include "support/dice.hpp"

#include <quakemap/cells/visible_sets.hpp>
#include <quakemap/level/level.hpp>

#include <cstddef>
#include <string>

namespace quakemap::test {

/// A point inside a sealed level. Every third is within 0.01 of a wall, and every third of an
/// opening between clusters if the level has any. All levels here are in the map's own space.
Vec3 random_eye(const Level& level, Dice& dice);

// Each gives the first fault that it finds, or an empty string.

/// Rays from inside must meet the same triangles in `sealed` as in `whole`.
std::string fault_in_removal(const Level& whole, const Level& sealed, std::size_t eyes);

/// No ray may meet a triangle that a frustum, a look round or `sets` have culled.
std::string fault_in_culling(const Level& level, const VisibleSets& sets, std::size_t eyes);

/// The trail must lead from its entity out of the world, and through no solid hull of a brush of
/// worldspawn's own.
std::string fault_in_trail(const Level& level);

} // namespace quakemap::test
