#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace quakemap {

/// The form of a file as a whole. Faces are decoded one by one, whatever it is.
enum class Dialect : std::uint8_t {
  quake = 0,
  quake_valve220 = 1,
  hexen2 = 2,
  quake2 = 3,
  quake2_valve220 = 4,
  daikatana = 5,
  quake3 = 6,
  quake3_brushdef = 7,
  quake3_valve220 = 8,
  doom3 = 9,
  doom3_valve220 = 10,
  quake4 = 11,
  qtest = 12, ///< The 1996 form with three numbers.
  quark = 13,
  valve400 = 14,     ///< Untested on real files.
  doom_eternal = 15, ///< Untested on real files.
  mixed = 16,        ///< Faces in more than one projection.
  other = 17,        ///< A derivative, parts of which are kept without being understood.
};

/// The game that a map is for, which its text cannot always tell.
enum class Game : std::uint8_t {
  quake = 0,
  hexen2 = 1,
  half_life = 2,
  quake2 = 3,
  daikatana = 4,
  quake3 = 5,
  doom3 = 6,
  quake4 = 7,
  /// Your own game, in any dialect. No texture name means anything but `origin`.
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

/// Such as "quake-valve220".
constexpr std::string_view to_string(Dialect dialect) {
  return detail::name_of(dialect, detail::dialect_names);
}

/// Such as "half-life".
constexpr std::string_view to_string(Game game) {
  return detail::name_of(game, detail::game_names);
}

/// The reverse of to_string().
constexpr std::optional<Dialect> parse_dialect(std::string_view name) {
  return detail::named<Dialect>(name, detail::dialect_names);
}

/// The reverse of to_string().
constexpr std::optional<Game> parse_game(std::string_view name) {
  return detail::named<Game>(name, detail::game_names);
}

} // namespace quakemap
