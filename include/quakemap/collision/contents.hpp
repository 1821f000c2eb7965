#pragma once

#include <cstdint>

namespace quakemap {

/// What fills a hull, as a set of bits. As a query's mask it picks the hulls that share a bit
/// with it. Bits 16 to 31 are the game's own.
enum class Contents : std::uint32_t {
  none = 0,
  solid = 1U << 0U,
  player_clip = 1U << 1U,
  monster_clip = 1U << 2U,
  water = 1U << 3U,
  slime = 1U << 4U,
  lava = 1U << 5U,
  trigger = 1U << 6U,
  sky = 1U << 7U, ///< Goes with `solid`, so that a game can let shots vanish there.

  clip = player_clip | monster_clip,
  liquid = water | slime | lava,
  blocks_player = solid | player_clip,
  blocks_monster = solid | monster_clip,
  all = 0xFFFFFFFFU,
};

constexpr Contents operator|(Contents a, Contents b) {
  return static_cast<Contents>(static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b));
}

constexpr Contents operator&(Contents a, Contents b) {
  return static_cast<Contents>(static_cast<std::uint32_t>(a) & static_cast<std::uint32_t>(b));
}

constexpr Contents operator~(Contents a) {
  return static_cast<Contents>(~static_cast<std::uint32_t>(a));
}

constexpr Contents& operator|=(Contents& a, Contents b) { return a = a | b; }

/// Whether the two share a bit.
constexpr bool has_any(Contents contents, Contents mask) {
  return (contents & mask) != Contents::none;
}

} // namespace quakemap
