#pragma once

#include <quakemap/collision/pose.hpp>
#include <quakemap/map/entity.hpp>

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

namespace quakemap {

/// A property that names other entities: `target`, `killtarget`, `pathtarget`, `combattarget` or
/// `deathtarget`, with or without a number after it. Of a repeated key only the last counts, and an
/// empty value is none.
struct Link {
  std::string_view key{};
  std::string_view name{};
  /// The places in Level::entities() of all that have this `targetname`, or in Doom 3 this `name`.
  std::span<const std::size_t> targets{};
  std::uint32_t line = 0; ///< Of the property.
};

/// Something for the game to spawn. In output space.
struct LevelEntity {
  Entity source; ///< Its classname, properties and line.

  /// Where it stands, or where its model's pivot does. The axes are a rotation, never a mirror,
  /// and are the output's own if it is not turned. Keys turn a model only in id Tech 4 maps.
  Pose pose{};
  /// The unit vector along which `angle`, `angles`, `mangle` or `rotation` points: where a player
  /// looks, or a door moves.
  Vec3 direction{};

  std::optional<std::size_t> model{}; ///< Its place in Level::models().
  std::optional<std::size_t> group{}; ///< Its place in Level::groups(). None in the default layer.
  std::span<const Link> links{};      ///< In file order.
};

} // namespace quakemap
