#pragma once

#include <quakemap/collision/pose.hpp>
#include <quakemap/map/entity.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

namespace quakemap {

/// A property that names other entities: `target`, `killtarget`, `pathtarget`, `combattarget` or
/// `deathtarget`, with or without a number after it. SurfaceRule::links adds more keys. If a key is
/// repeated only the last counts, and an empty value is not a link.
struct Link {
  std::string_view key{};  ///< The property's key, such as `target` or `target2`.
  std::string_view name{}; ///< The property's value: the name of the targets.
  /// The indices in Level::entities() of all entities that have `name` as their `targetname`, or in
  /// Doom 3 as their `name`. Empty for a dangling link.
  std::span<const std::size_t> targets{};
  std::uint32_t line = 0; ///< The property's line in the map file.
};

/// An entity for the game to spawn, in output space.
struct LevelEntity {
  Entity source; ///< The entity in the map, with its classname, properties and line.

  /// The position and rotation of the entity, or of its model's pivot. The axes are a rotation,
  /// never a mirror, and are the identity if the entity is not rotated. Keys rotate a model only in
  /// id Tech 4 maps.
  Pose pose{};
  /// The unit vector along which `angle`, `angles`, `mangle` or `rotation` points: where a player
  /// looks, or a door moves.
  Vec3 direction{};

  std::optional<std::size_t> model{}; ///< An index into Level::models(), if the entity has a model.
  /// The index in Level::groups() of the entity's layer or group. Empty in the default layer.
  std::optional<std::size_t> group{};
  std::span<const Link> links{}; ///< The entity's links to other entities, in file order.
};

} // namespace quakemap
