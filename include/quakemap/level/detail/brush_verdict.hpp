#pragma once

// Classifies a brush from the verdicts on its faces, as each game's compiler does.

#include <quakemap/level/detail/verdict.hpp>
#include <quakemap/map/dialect.hpp>

#include <algorithm>
#include <cstdint>
#include <span>

namespace quakemap::detail {

/// A brush's part in the model that it is in. Only the world's model is ever sealed.
enum class BrushRole : std::uint8_t {
  sealing,     ///< It keeps the void out. It need not hide: a fence seals in Quake.
  detail,      ///< It hides what it covers, but does not seal.
  see_through, ///< It does neither.
};

struct BrushVerdict {
  BrushRole role = BrushRole::sealing;
  bool hides = true;
  bool origin = false;
  bool ignored = false;
  Contents contents = Contents::none;
};

struct TextureName;

/// One face of a brush.
struct Side {
  TextureName* name;
  Verdict verdict;
  std::uint32_t spelling = 0; ///< Of its texture, in Classifier::spellings().
};

/// A face's priority in deciding its brush's contents. The highest wins, and the first of equals.
inline int rank_of(const Verdict& face, Game game) {
  const Contents contents = face.contents & named_contents;
  if (game == Game::quake3) {
    if (has_any(contents, Contents::liquid)) return 3;
    if (has_any(contents, Contents::player_clip)) return 2;
    return has_any(contents, Contents::solid) ? 0 : 1;
  }
  if (face.decides) return 3;
  // The skipped sides of a brush have no contents, and ZHLT's NULL takes those of the others.
  if (!face.drawn && !face.origin && contents == Contents::none) return 0;
  return game == Game::half_life && !face.drawn && contents == Contents::solid ? 1 : 2;
}

/// Every face has a say, as in dmap and for Game::custom.
inline BrushVerdict combine_sides(std::span<const Side> sides) {
  BrushVerdict whole;
  for (const auto& [name, face, spelling] : sides) {
    whole.hides &= face.hides;
    whole.origin |= face.origin;
    whole.ignored |= face.ignored;
    whole.contents |= face.contents;
    if (!face.seals()) whole.role = BrushRole::detail;
  }
  return whole;
}

/// One face decides, as in the compilers of Quake, Half-Life and Quake II. Faces with other
/// contents are overruled, and treated as faces of a brush with the deciding face's contents.
inline void follow_first_side(BrushVerdict& whole, const Verdict first, std::span<Side> sides,
                              Game game) {
  const Contents contents = first.contents & named_contents;
  const bool is_clip = !first.drawn && has_any(contents, Contents::clip) && is_passable(contents);
  const bool is_quake = game == Game::quake || game == Game::hexen2;
  bool seals = first.seals();
  whole.hides = first.hides;
  whole.origin = first.origin;
  for (auto& [name, face, spelling] : sides) {
    const bool overruled = (face.contents & named_contents) != contents;
    if (!overruled) {
      whole.hides &= face.hides;
      seals &= face.hides || face.seals();
    }
    if (is_clip && game != Game::half_life) {
      face.drawn = false;
    } else if (overruled && is_quake && has_any(face.contents, Contents::clip)) {
      face.drawn = true;
    }
  }
  whole.role = seals ? BrushRole::sealing : BrushRole::detail;
}

/// May change whether `sides` are drawn: a clip brush draws no faces, whatever their textures.
inline BrushVerdict judge_brush(std::span<Side> sides, Game game) {
  BrushVerdict whole = combine_sides(sides);
  const auto any = [sides](auto test) {
    return std::any_of(sides.begin(), sides.end(),
                       [test](const Side& side) { return test(side.verdict); });
  };
  if (game == Game::custom || any([](const Verdict& face) { return face.by_user; })) {
    if (any([](const Verdict& face) { return is_passable(face.contents); })) {
      whole.contents = whole.contents & ~Contents::solid;
    }
  } else if (game != Game::doom3 && game != Game::quake4 && !sides.empty()) {
    const Verdict& first =
        std::max_element(sides.begin(), sides.end(), [game](const Side& a, const Side& b) {
          return rank_of(a.verdict, game) < rank_of(b.verdict, game);
        })->verdict;
    whole.contents = first.contents | (whole.contents & ~named_contents);
    if (game != Game::quake3) follow_first_side(whole, first, sides, game);
  }
  if (whole.role != BrushRole::sealing || whole.origin || whole.ignored) {
    whole.role = whole.hides ? BrushRole::detail : BrushRole::see_through;
  }
  return whole;
}

} // namespace quakemap::detail
