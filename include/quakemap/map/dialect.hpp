#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace quakemap {

/// The format variant of a file as a whole. Each face is decoded by its own syntax, whatever the
/// file's dialect.
enum class Dialect : std::uint8_t {
  quake = 0,           ///< Quake's Standard format, with the axial projection.
  quake_valve220 = 1,  ///< Valve220 texture axes, as in Half-Life and many Quake maps.
  hexen2 = 2,          ///< Quake's format with one extra number on each face.
  quake2 = 3,          ///< The axial projection, with optional surface flags.
  quake2_valve220 = 4, ///< Valve220 texture axes, with optional surface flags.
  daikatana = 5,       ///< Quake II's format with a colour after the flags.
  quake3 = 6,          ///< The axial projection, with surface flags and patches.
  quake3_brushdef = 7, ///< Quake III with `brushDef` texture matrices.
  quake3_valve220 = 8, ///< Quake III with Valve220 texture axes.
  doom3 = 9,           ///< `Version 2`, with `brushDef3` plane equations and texture matrices.
  doom3_valve220 = 10, ///< Doom 3 with Valve220 texture axes.
  quake4 = 11,         ///< `Version 3`: Doom 3's format without flags on faces.
  qtest = 12,          ///< The 1996 form, whose alignment has three numbers.
  quark = 13,          ///< QuArK's format, whose plane points also align the texture.
  valve400 = 14,       ///< Valve400, with displacements. Untested on real files.
  doom_eternal = 15,   ///< Doom Eternal, with `entityDef` blocks. Untested on real files.
  mixed = 16,          ///< The faces use more than one projection.
  other = 17,          ///< A derivative, parts of which are kept without being understood.
};

/// The game that a map is for, which cannot always be detected from its text.
enum class Game : std::uint8_t {
  quake = 0,     ///< Quake.
  hexen2 = 1,    ///< Hexen II.
  half_life = 2, ///< Half-Life.
  quake2 = 3,    ///< Quake II.
  daikatana = 4, ///< Daikatana.
  quake3 = 5,    ///< Quake III Arena.
  doom3 = 6,     ///< Doom 3.
  quake4 = 7,    ///< Quake 4.
  /// Your own game, in any dialect. The only texture name with a special meaning is `origin`.
  custom = 8,
};

namespace detail {

inline constexpr std::array<std::string_view, 18> dialect_names{
    "quake",  "quake-valve220",  "hexen2",          "quake2",       "quake2-valve220", "daikatana",
    "quake3", "quake3-brushdef", "quake3-valve220", "doom3",        "doom3-valve220",  "quake4",
    "qtest",  "quark",           "valve400",        "doom-eternal", "mixed",           "other"};

inline constexpr std::array<std::string_view, 9> game_names{
    "quake", "hexen2", "half-life", "quake2", "daikatana", "quake3", "doom3", "quake4", "custom"};

template <class Enum, std::size_t N>
constexpr std::string_view name_of(Enum value, const std::array<std::string_view, N>& names) {
  return static_cast<std::size_t>(value) < N ? names[static_cast<std::size_t>(value)] : "unknown";
}

template <class Enum, std::size_t N>
constexpr std::optional<Enum> named(std::string_view name,
                                    const std::array<std::string_view, N>& names) {
  for (std::size_t i = 0; i < N; ++i) {
    if (names[i] == name) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

} // namespace detail

/// Returns the dialect's name, such as "quake-valve220".
constexpr std::string_view to_string(Dialect dialect) {
  return detail::name_of(dialect, detail::dialect_names);
}

/// Returns the game's name, such as "half-life".
constexpr std::string_view to_string(Game game) {
  return detail::name_of(game, detail::game_names);
}

/// Returns the dialect whose to_string() is exactly `name`, or `std::nullopt`.
constexpr std::optional<Dialect> parse_dialect(std::string_view name) {
  return detail::named<Dialect>(name, detail::dialect_names);
}

/// Returns the game whose to_string() is exactly `name`, or `std::nullopt`.
constexpr std::optional<Game> parse_game(std::string_view name) {
  return detail::named<Game>(name, detail::game_names);
}

} // namespace quakemap
