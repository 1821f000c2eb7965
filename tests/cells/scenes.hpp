#pragma once

// Levels drawn as floor plans.

#include "level/scenes.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace quakemap::test {

inline constexpr double tile = 128;

/// Rows of tiles along X, one tile high, between a floor and a ceiling.
///
///     #  a wall          D  a func_door       d  a func_detail    ~  water
///     .  empty           W  a fence           P  a func_areaportal
///     @  a player start  *  a light
using FloorPlan = std::vector<std::string>;

/// `more_world` is brushes and patches to add to worldspawn.
std::string plan_text(const FloorPlan& plan, const std::string& more_world = {});

/// The middle of a tile.
inline Vec3 middle_of(double column, double row) {
  return Vec3{column + 0.5, row + 0.5, 0.5} * tile;
}

/// Corridors with `side` by `side` junctions and no loop. The start is in the first.
FloorPlan maze(std::size_t side, std::uint64_t seed);
/// One room with `side` by `side` pillars.
FloorPlan pillars(std::size_t side);

/// A room whose inside runs from 0 to 256, with walls 16 thick, and a start in it. The wall at low
/// X has a hole from `low` to `high` in Y and Z, and its four brushes come first.
std::string holed_room(Vec2 low, Vec2 high);

/// With each plane point and origin turned about all three axes, and rounded to `decimals`.
std::string turned_text(const std::string& text, int decimals);

/// Whether a segment meets a hull whose planes are moved out by `margin`.
bool comes_within(double margin, Hull hull, Vec3 from, Vec3 to);

/// Without the world's brushes that the segment meets.
std::string drilled_text(const Level& level, Vec3 from, Vec3 to);

} // namespace quakemap::test
