#pragma once

// What each of the dialects that can be written is able to hold.

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/face/alignment.hpp>
#include <quakemap/map/dialect.hpp>
#include <quakemap/map/entity.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace quakemap::detail {

/// What follows a face's alignment.
enum class Extras : std::uint8_t { none, light, optional_flags, flags_and_color, flags };

struct Format {
  Dialect dialect;
  Game game;
  Projection projection;
  Extras extras;
  std::size_t longest_name;   ///< Of a texture, as written.
  std::string_view game_name; ///< With `format_name`, for TrenchBroom's header comments.
  std::string_view format_name;
  std::string_view keyword{};
  int version = 0;

  [[nodiscard]] bool is_id_tech4() const { return game == Game::doom3 || game == Game::quake4; }
  [[nodiscard]] bool has_equations() const { return keyword == "brushDef3"; }
  [[nodiscard]] bool has_escapes() const { return version == 0; }
  [[nodiscard]] bool has_patches() const { return game == Game::quake3 || is_id_tech4(); }
};

/// Null for a dialect that is only read.
inline const Format* find_format(Dialect dialect) {
  using D = Dialect;
  using enum Projection;
  using enum Extras;
  // A WAD has 16 bytes for a name and a Quake II BSP 32. Quake III's 64 include "textures/".
  constexpr std::size_t any = std::string_view::npos;
  static constexpr std::array<Format, 12> formats{{
      {D::quake, Game::quake, axial, none, 15, "Quake", "Standard"},
      {D::quake_valve220, Game::quake, valve220, none, 15, "Quake", "Valve"},
      {D::hexen2, Game::hexen2, axial, light, 15, "Hexen 2", "Hexen2"},
      {D::quake2, Game::quake2, axial, optional_flags, 31, "Quake 2", "Quake2"},
      {D::quake2_valve220, Game::quake2, valve220, optional_flags, 31, "Quake 2", "Quake2 (Valve)"},
      {D::daikatana, Game::daikatana, axial, flags_and_color, 31, "Daikatana", "Daikatana"},
      {D::quake3, Game::quake3, axial, flags, 54, "Quake 3", "Quake3 (legacy)"},
      {D::quake3_brushdef, Game::quake3, matrix, flags, 54, "Quake 3", "Quake3", "brushDef"},
      {D::quake3_valve220, Game::quake3, valve220, flags, 54, "Quake 3", "Quake3 (Valve)"},
      {D::doom3, Game::doom3, matrix, flags, any, "Doom 3", "Doom3", "brushDef3", 2},
      {D::doom3_valve220, Game::doom3, valve220, optional_flags, any, "Doom 3", "Doom3 (Valve)"},
      {D::quake4, Game::quake4, matrix, none, any, "Quake 4", "Doom3", "brushDef3", 3},
  }};
  const auto index = static_cast<std::size_t>(dialect);
  return index < formats.size() ? &formats[index] : nullptr;
}

inline Diagnostic read_only_dialect(Dialect dialect) {
  return make_error(Code::invalid_argument,
                    "the dialect " + quote(to_string(dialect)) + " is only read, not written");
}

/// The origin that id Tech 4 measures an entity's brushes from, given its last "classname" and
/// "origin".
inline Vec3 brush_origin(std::string_view classname, std::string_view origin) {
  return classname == "worldspawn" ? Vec3{} : parse_vector(origin).value_or(Vec3{});
}

inline Vec3 brush_origin(Entity entity) {
  return brush_origin(entity.classname(), entity.value("origin").value_or(""));
}

} // namespace quakemap::detail
