#pragma once

// Where an entity's keys put it and how they turn it.

#include <quakemap/collision/pose.hpp>
#include <quakemap/face/alignment.hpp>
#include <quakemap/level/detail/reporter.hpp>
#include <quakemap/mesh/space.hpp>

#include <array>
#include <optional>
#include <string_view>

namespace quakemap::detail {

/// Rz(yaw) Ry(pitch) Rx(roll), in degrees, where positive pitch looks down.
inline Pose facing_of(double pitch, double yaw, double roll) {
  const Vec2 p = direction_of(pitch);
  const Vec2 y = direction_of(yaw);
  const Vec2 r = direction_of(roll);
  const Vec3 left{-y.y, y.x, 0};
  const Vec3 up{p.y * y.x, p.y * y.y, p.x};
  return {{}, {p.x * y.x, p.x * y.y, -p.y}, left * r.x + up * r.y, up * r.x - left * r.y};
}

/// Doom 3's nine numbers, made exactly rigid. Nothing if they also scale, shear or mirror.
inline std::optional<Pose> parse_rotation(std::string_view text) {
  const auto n = parse_numbers<9>(text);
  if (!n) return std::nullopt;
  const std::array rows{vector_at(*n, 0), vector_at(*n, 3), vector_at(*n, 6)};
  for (const Vec3 row : rows) {
    if (largest_component(row) > 2) return std::nullopt;
  }
  const Vec3 forward = normalized(rows[0]);
  const Vec3 up = normalized(cross(forward, rows[1]));
  const Vec3 left = cross(up, forward);
  const double error = length(forward - rows[0]) + length(left - rows[1]) + length(up - rows[2]);
  if (up == Vec3{} || error > 0.03) return std::nullopt;
  return Pose{{}, forward, left, up};
}

inline bool is_light_class(std::string_view classname) {
  return starts_with_ignoring_case(classname, "light") &&
         (classname.size() == 5 || classname[5] == '_' || classname == "lightJunior");
}

struct Placement {
  std::optional<Vec3> origin;
  Pose facing{}; ///< Its axes are forward, left and up. Its origin is zero.
  /// It is from `rotation`, or from an `angle` that is a yaw, by which id Tech 4 turns brushes.
  bool turns_brushes = false;
};

inline std::optional<Vec3> read_position(Entity entity, Dialect dialect, LevelReporter& reporter) {
  if (dialect != Dialect::doom_eternal) return reporter.vector(entity, "origin");
  // Coordinates that are zero are left out.
  const auto x = reporter.number(entity, "edit.spawnPosition.x");
  const auto y = reporter.number(entity, "edit.spawnPosition.y");
  const auto z = reporter.number(entity, "edit.spawnPosition.z");
  if (!x && !y && !z) return std::nullopt;
  return Vec3{x.value_or(0), y.value_or(0), z.value_or(0)};
}

inline Placement read_placement(Entity entity, Dialect dialect, LevelReporter& reporter) {
  Placement placement{read_position(entity, dialect, reporter)};
  // Some mods use this key for one number, a speed or an angle.
  const auto rotation =
      entity.number("rotation")
          ? std::nullopt
          : reporter.read(entity, "rotation", "nine numbers that only turn", parse_rotation);
  if (rotation) {
    placement.facing = *rotation;
    placement.turns_brushes = true;
  } else if (const std::optional<Vec3> m = reporter.vector(entity, "mangle")) {
    placement.facing = is_light_class(entity.classname()) ? facing_of(-m->y, m->x, m->z)
                                                          : facing_of(m->x, m->y, m->z);
  } else {
    const std::optional<Vec3> angles = reporter.vector(entity, "angles");
    const std::optional<double> angle = reporter.number(entity, "angle");
    // Editors write a default of zeros beside an `angle` that the mapper set.
    if (angles && (!angle || *angles != Vec3{})) {
      placement.facing = facing_of(angles->x, angles->y, angles->z);
    } else if (angle == -1 || angle == -2) {
      placement.facing = facing_of(angle == -1 ? -90 : 90, 0, 0);
    } else if (angle) {
      placement.facing = facing_of(0, *angle, 0);
      placement.turns_brushes = true;
    }
  }
  return placement;
}

/// Where the map's axes point in `space`.
inline Pose axes_of(const Space& space) {
  return {{}, space.direction({1, 0, 0}), space.direction({0, 1, 0}), space.direction({0, 0, 1})};
}

/// The pose that does to a model in `space` what `in_map` does to it in map space.
inline Pose pose_in(const Space& space, const Pose& in_map) {
  const Pose axes = axes_of(space);
  const auto turn = [&](Vec3 axis) {
    return space.direction(in_map.direction_to_world(axes.direction_to_model(axis)));
  };
  return {space.point(in_map.origin), turn({1, 0, 0}), turn({0, 1, 0}), turn({0, 0, 1})};
}

} // namespace quakemap::detail
