#pragma once

#include <cstdint>

namespace quakemap {

/// What fills a hull, as bit flags. As a query's mask it selects the hulls that share a bit with
/// it. Bits 16 to 31 are free for the game's own use.
enum class Contents : std::uint32_t {
  none = 0,                ///< Empty space. As a mask it selects nothing.
  solid = 1U << 0U,        ///< Walls and floors, which block everything.
  player_clip = 1U << 1U,  ///< Blocks players, but not monsters or shots.
  monster_clip = 1U << 2U, ///< Blocks monsters, but not players or shots.
  water = 1U << 3U,        ///< A volume of water.
  slime = 1U << 4U,        ///< A volume of slime.
  lava = 1U << 5U,         ///< A volume of lava.
  trigger = 1U << 6U, ///< A volume to test for overlaps. No default mask of a trace includes it.
  sky = 1U << 7U, ///< Sky. Set together with `solid`, so that a game can let shots vanish there.

  clip = player_clip | monster_clip,     ///< A mask for both kinds of clip.
  liquid = water | slime | lava,         ///< A mask for all liquids.
  blocks_player = solid | player_clip,   ///< The mask for moving a player.
  blocks_monster = solid | monster_clip, ///< The mask for moving a monster.
  all = 0xFFFFFFFFU,                     ///< A mask for every bit, including the game's own.
};

/// Returns the bits that are set in either operand.
constexpr Contents operator|(Contents a, Contents b) {
  return static_cast<Contents>(static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b));
}

/// Returns the bits that are set in both operands.
constexpr Contents operator&(Contents a, Contents b) {
  return static_cast<Contents>(static_cast<std::uint32_t>(a) & static_cast<std::uint32_t>(b));
}

/// Returns the bits that are not set in `a`.
constexpr Contents operator~(Contents a) {
  return static_cast<Contents>(~static_cast<std::uint32_t>(a));
}

/// Adds the bits of `b` to `a`, and returns `a`.
constexpr Contents& operator|=(Contents& a, Contents b) { return a = a | b; }

/// Returns whether `contents` and `mask` share a bit.
constexpr bool has_any(Contents contents, Contents mask) {
  return (contents & mask) != Contents::none;
}

} // namespace quakemap
