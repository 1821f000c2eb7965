#pragma once

#include <quakemap/core/detail/pattern.hpp>
#include <quakemap/map/dialect.hpp>
#include <quakemap/map/entity.hpp>

#include <optional>

namespace quakemap::detail {

/// Where an entity stands in map space, unless its game's compiler would not flood from it.
inline std::optional<Vec3> flood_origin(Entity entity, Game game) {
  const std::optional<Vec3> origin = entity.vector("origin");
  if (!origin || largest_component(*origin) > 1e9 || entity.classname() == "worldspawn" ||
      entity.number("_nofill").value_or(0) != 0) {
    return std::nullopt;
  }
  if (game == Game::custom) return origin;
  if (game != Game::doom3 && game != Game::quake4) {
    return *origin == Vec3{} || entity.classname() == "_decal" ? std::nullopt : origin;
  }
  // dmap asks a light's material whether it is fog. The stock ones are in one folder.
  const bool may_be_outside =
      entity.classname() == "light" &&
      (entity.value("light_start") || fits_texture("fogs/*", entity.value("texture").value_or("")));
  return may_be_outside || entity.value("noflood") || entity.value("noFlood") ? std::nullopt
                                                                              : origin;
}

} // namespace quakemap::detail
