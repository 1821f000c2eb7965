#pragma once

// Detects a file's dialect and game from the traits seen while reading it.

#include <quakemap/core/detail/text.hpp>
#include <quakemap/map/dialect.hpp>
#include <quakemap/parse/detail/header.hpp>
#include <quakemap/parse/detail/tail_syntax.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

namespace quakemap::detail {

enum class Trait : std::uint8_t {
  qtest, // The first four match Notation.
  axial,
  valve,
  matrix,
  quark,
  light,
  flags,
  color,
  unknown_tail,
  equation,
  patch,
  displacement,
  folder_in_name, ///< Quake's and Half-Life's textures are in no folders.
  quake3_name,    ///< In a folder of Quake III's tool textures, or caulk in any folder.
  no_flags,       ///< Quake III's editors write flags on every face.
  quake2_face,    ///< A texture of a Quake II unit, or flags that Quake III's editors never write.
  fine_scale,     ///< At most 0.5, which is where Quake III's editors start.
  half_life_name, ///< A tool texture of Half-Life's compilers alone.
};

inline bool is_quake3_name(std::string_view name) {
  return name.starts_with("common/") || name.starts_with("system/") || name.ends_with("/caulk");
}

/// Quake II's folders are named for episode and unit, as in e1u1/floor1_1.
constexpr bool is_quake2_name(std::string_view name) {
  return name.size() > 5 && name[4] == '/' && name[0] == 'e' && is_digit(name[1]) &&
         name[2] == 'u' && is_digit(name[3]);
}

inline bool is_half_life_name(std::string_view name) {
  bool found = false;
  for (const std::string_view tool : {"aaatrigger", "bevelhint", "solidhint", "clipbevel",
                                      "cliphull", "contentwater", "contentempty"}) {
    found |= starts_with_ignoring_case(name, tool);
  }
  return found;
}

class Traits {
public:
  void add(Trait trait, bool present = true) {
    bits_ |= unsigned{present} << static_cast<unsigned>(trait);
  }

  void add(Traits other) { bits_ |= other.bits_; }

  void add(const TailSyntax& tail) {
    const std::size_t extras = tail.count - alignment_size(tail.notation);
    add(static_cast<Trait>(tail.notation));
    add(Trait::quark, tail.quark != 0);
    add(Trait::light, extras == light_size);
    add(Trait::flags, extras >= flags_size);
    add(Trait::color, extras == flags_and_color_size);
    add(Trait::unknown_tail, !tail.unknown.empty());
    add(Trait::no_flags, extras < flags_size);
    const std::string_view name = tail.name.text;
    if (name.find('/') != std::string_view::npos) {
      add(Trait::folder_in_name);
      add(Trait::quake3_name, is_quake3_name(name));
      add(Trait::quake2_face, is_quake2_name(name));
    } else if (name.size() >= 9) {
      add(Trait::half_life_name, is_half_life_name(name));
    }
    if (extras != flags_size) return;
    // The numbers end in the two scales, contents, surface and value. Contents 1 is solid.
    const double* last = tail.numbers.data() + tail.count - 1;
    add(Trait::quake2_face, last[0] != 0 || last[-2] == 1 || last[-2] == 0x8000001);
    add(Trait::fine_scale, std::fabs(last[-3]) <= 0.5);
  }

  [[nodiscard]] bool has(Trait trait) const {
    return ((bits_ >> static_cast<unsigned>(trait)) & 1U) != 0;
  }

private:
  unsigned bits_ = 0;
};

struct Evidence {
  Traits traits;
  Header header;
  std::string_view map_version; ///< The first entity's "mapversion".
  bool half_life_entities = false;
};

inline std::optional<Game> game_in_header(const Header& header) {
  using Hint = std::pair<std::string_view, Game>;
  for (const auto& [prefix, game] :
       {Hint{"Quake2", Game::quake2}, Hint{"Quake3", Game::quake3}, Hint{"Doom3", Game::doom3},
        Hint{"Hexen2", Game::hexen2}, Hint{"Daikatana", Game::daikatana}}) {
    if (header.format.starts_with(prefix)) return game;
  }
  if (starts_with_ignoring_case(header.game, "Half-Life")) return Game::half_life;
  if (header.format == "Standard" || header.format == "Valve") return Game::quake;
  return std::nullopt;
}

/// Whether the entities are worth a look for signs of Half-Life.
inline bool may_be_half_life(Traits traits, const Header& header) {
  return !traits.has(Trait::flags) && !traits.has(Trait::light) && header.version == 0 &&
         header.game != "Quake";
}

/// Guesses the game of a file whose format and comments do not identify it.
inline Game guess_game(Traits traits) {
  if (traits.has(Trait::quake3_name)) return Game::quake3;
  if (traits.has(Trait::fine_scale) && !traits.has(Trait::no_flags) &&
      !traits.has(Trait::quake2_face)) {
    return Game::quake3;
  }
  return traits.has(Trait::flags) || traits.has(Trait::folder_in_name) ? Game::quake2 : Game::quake;
}

/// The game where the caller has named none. The format itself outweighs comments.
inline Game detect_game(const Evidence& evidence) {
  const Traits traits = evidence.traits;
  if (evidence.header.version == 3) return Game::quake4;
  if (evidence.header.version != 0 || traits.has(Trait::equation)) {
    return Game::doom3;
  }
  const std::optional<Game> stated = game_in_header(evidence.header);
  if (stated == Game::doom3) return Game::doom3;
  if (traits.has(Trait::matrix) || traits.has(Trait::patch)) return Game::quake3;
  if (traits.has(Trait::color)) return Game::daikatana;
  if (traits.has(Trait::light)) return Game::hexen2;
  const bool stated_without_flags = stated == Game::quake || stated == Game::half_life;
  const Game game =
      stated && !(stated_without_flags && traits.has(Trait::flags)) ? *stated : guess_game(traits);
  const bool half_life = may_be_half_life(traits, evidence.header) &&
                         (evidence.half_life_entities || traits.has(Trait::half_life_name));
  return game == Game::quake && half_life ? Game::half_life : game;
}

/// The dialect of `game` that writes faces in this notation.
inline Dialect dialect_for(Game game, Notation notation, int version) {
  const bool valve = notation == Notation::valve;
  const bool matrix = notation == Notation::matrix;
  if (game == Game::doom3 || game == Game::quake4 || version != 0) {
    if (valve) return Dialect::doom3_valve220;
    return game == Game::quake4 ? Dialect::quake4 : Dialect::doom3;
  }
  if (matrix) return Dialect::quake3_brushdef;
  switch (game) {
  case Game::quake3: return valve ? Dialect::quake3_valve220 : Dialect::quake3;
  case Game::quake2: return valve ? Dialect::quake2_valve220 : Dialect::quake2;
  case Game::daikatana: return valve ? Dialect::quake2_valve220 : Dialect::daikatana;
  case Game::hexen2: return valve ? Dialect::quake_valve220 : Dialect::hexen2;
  default: return valve ? Dialect::quake_valve220 : Dialect::quake;
  }
}

inline Dialect detect_dialect(const Evidence& evidence, Game game) {
  const Traits traits = evidence.traits;
  const Header& header = evidence.header;
  if (header.version >= first_eternal_version) return Dialect::doom_eternal;
  if (traits.has(Trait::displacement) || evidence.map_version == "400") return Dialect::valve400;
  if (traits.has(Trait::unknown_tail) || !header.unknown.text.empty()) return Dialect::other;

  const bool axial = traits.has(Trait::axial) || traits.has(Trait::qtest);
  const int projections =
      int{axial} + int{traits.has(Trait::valve)} + int{traits.has(Trait::matrix)};
  if (projections > 1) return Dialect::mixed;
  if (traits.has(Trait::quark)) return Dialect::quark;
  if (traits.has(Trait::qtest) && !traits.has(Trait::axial)) return Dialect::qtest;
  if (traits.has(Trait::matrix)) return dialect_for(game, Notation::matrix, header.version);

  // Without a face, only hints are left.
  const bool hinted =
      evidence.map_version == "220" || header.format.find("Valve") != std::string_view::npos;
  const bool valve = traits.has(Trait::valve) || (projections == 0 && hinted);
  return dialect_for(game, valve ? Notation::valve : Notation::axial, header.version);
}

} // namespace quakemap::detail
