#pragma once

// id Tech 4 stores an entity's brushes unrotated, and the game rotates them by the entity's keys.
// Building, editing and converting must agree on that rotation.

#include <quakemap/core/detail/facing.hpp>
#include <quakemap/face/detail/decode.hpp>
#include <quakemap/map/map.hpp>

#include <optional>
#include <string_view>

namespace quakemap::detail {

constexpr bool is_id_tech4(Game game) { return game == Game::doom3 || game == Game::quake4; }

/// Whether the map stores brushes unrotated. TrenchBroom's Doom 3 files, which have no Version
/// line, store them already rotated.
inline bool stores_unturned(const Map& map) {
  return map.header().version != 0 || map.dialect() == Dialect::doom3;
}

/// The rows of a `rotation` as written, or nothing if no rotation can be derived from them.
inline std::optional<Facing> parse_rotation(std::string_view text) {
  const auto n = parse_numbers<9>(text);
  if (!n) return std::nullopt;
  const Facing rows{vector_at(*n, 0), vector_at(*n, 3), vector_at(*n, 6)};
  for (const Vec3 row : rows) {
    if (largest_component(row) > 1e9) return std::nullopt;
  }
  if (orthonormal(rows)[1] == Vec3{}) return std::nullopt;
  return rows;
}

/// Whether a `rotation` matrix differs from a pure rotation by more than its few decimals explain.
inline bool deforms(const Facing& rows) { return distance_between(rows, orthonormal(rows)) > 0.03; }

/// A door without a `movedir` takes its `angle` as its direction of movement, and is never rotated.
constexpr bool slides_by_angle(std::string_view classname, bool has_movedir) {
  return (classname == "func_door" || classname == "func_door_model") && !has_movedir;
}

/// The rotation that id Tech 4 applies to this entity's brushes, about its origin.
inline Facing model_turn(Entity entity) {
  const std::string_view classname = entity.classname();
  if (classname == "worldspawn" ||
      slides_by_angle(classname, entity.value("movedir").has_value())) {
    return unturned;
  }
  if (const auto rows = parse_rotation(entity.value("rotation").value_or(""))) {
    return orthonormal(*rows);
  }
  // -1 and -2 mean up and down.
  const double yaw = entity.number("angle").value_or(0);
  return yaw == -1 || yaw == -2 || std::fabs(yaw) > 1e9 ? unturned : facing_of({0, yaw, 0});
}

} // namespace quakemap::detail
