#pragma once

// The position and rotation that an entity's keys give it.

#include <quakemap/collision/pose.hpp>
#include <quakemap/core/detail/texture_name.hpp>
#include <quakemap/level/detail/reporter.hpp>
#include <quakemap/map/detail/model_turn.hpp>
#include <quakemap/mesh/space.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace quakemap::detail {

inline bool is_light_class(std::string_view classname) {
  return starts_with_ignoring_case(classname, "light") &&
         (classname.size() == 5 || classname[5] == '_' || classname == "lightJunior");
}

/// Whether the game rotates this entity's brushes, so that they need a model of their own.
inline bool is_turned(const Map& map, Entity entity) {
  return stores_unturned(map) && model_turn(entity) != unturned;
}

/// An entity's keys, as far as they are known without its brushes. In map space.
struct Placement {
  std::optional<Vec3> origin;
  std::optional<Vec3> target_pivot{}; ///< What a `rotate_*` entity turns about.
  Facing facing = unturned;           ///< Of a point entity.
  Facing model_turn = unturned;       ///< Of its brushes, about `origin`.
  Vec3 direction{1, 0, 0};            ///< Where it looks or moves.
};

/// In map space.
struct ModelPlacement {
  Vec3 pivot; ///< Among the brushes as they are stored.
  Pose pose;
};

class Placer {
public:
  Placer(const Map& map, LevelReporter& reporter) : map_(map), reporter_(reporter) {}

  Placement read(Entity entity) {
    Placement placement{.origin = read_position(entity), .facing = read_facing(entity)};
    placement.direction = placement.facing[0];
    if (entity.brushes().empty() && entity.patches().empty()) return placement;

    if (stores_unturned(map_)) placement.model_turn = model_turn(entity);
    if (is_id_tech4(storage_of(map_).form)) {
      // An `angle` that does not rotate the brushes is their direction of movement.
      const bool by_angle = placement.model_turn == unturned && !entity.value("movedir");
      if (const auto way = entity.number(by_angle ? "angle" : "movedir")) {
        placement.direction = facing_of_angle(*way)[0];
      }
    } else if (starts_with_ignoring_case(entity.classname(), "rotate_")) {
      placement.target_pivot = origin_of_target(entity);
    }
    return placement;
  }

  /// `bounds` and `origin_brushes` are of the entity's brushes as stored, and may be empty.
  ModelPlacement place(Entity entity, const Placement& keys, const Bounds& bounds,
                       const Bounds& origin_brushes) {
    const Vec3 origin = keys.origin.value_or(Vec3{});
    Vec3 pivot = bounds.empty() || keys.origin ? origin : bounds.center();
    if (keys.target_pivot) pivot = *keys.target_pivot;
    if (!origin_brushes.empty()) pivot = origin_brushes.center();
    if (is_far(pivot, bounds)) {
      warn(entity, "this entity's pivot is so far from its brushes that floats could not hold "
                   "them, so their centre is used instead; move the pivot closer");
      pivot = bounds.center();
    }
    check_precision(entity, bounds, pivot);

    const bool is_turned = keys.model_turn != unturned;
    const auto& [x, y, z] = bounds.empty() ? keys.facing : keys.model_turn;
    const Pose about_origin{origin, x, y, z};
    return {pivot, {is_turned ? about_origin.to_world(pivot - origin) : pivot, x, y, z}};
  }

  /// Warns of a model that reaches so far from its pivot that its mesh loses small faces.
  void check_precision(Entity entity, const Bounds& bounds, Vec3 pivot) {
    if (bounds.empty() || reach_of(bounds, pivot) <= coarse_reach) return;
    warn(entity, "this model reaches more than 1048576 units from its pivot, where a mesh's floats "
                 "lose faces that are a few units across; move its brushes closer");
  }

private:
  /// Floats have a spacing of 1/128 unit at fine_reach, and of 1/8 at coarse_reach.
  static constexpr double fine_reach = 1U << 16U;
  static constexpr double coarse_reach = 1U << 20U;

  static double reach_of(const Bounds& bounds, Vec3 pivot) {
    return greater(largest_component(bounds.min - pivot), largest_component(bounds.max - pivot));
  }

  /// Whether the model reaches much further from `pivot` than from the map's origin.
  static bool is_far(Vec3 pivot, const Bounds& bounds) {
    return !bounds.empty() && reach_of(bounds, pivot) > fine_reach + reach_of(bounds, {});
  }

  static Facing facing_of_angle(double angle) {
    if (angle == -1 || angle == -2) return facing_of({angle == -1 ? -90.0 : 90.0, 0, 0});
    return facing_of({0, angle, 0});
  }

  void warn(Entity entity, std::string message) {
    reporter_.warn(Code::far_model, std::move(message), entity, "origin");
  }

  std::optional<Vec3> read_position(Entity entity) {
    if (map_.dialect() != Dialect::doom_eternal) return reporter_.vector(entity, "origin");
    // Coordinates that are zero are left out.
    const auto x = reporter_.number(entity, "edit.spawnPosition.x");
    const auto y = reporter_.number(entity, "edit.spawnPosition.y");
    const auto z = reporter_.number(entity, "edit.spawnPosition.z");
    if (!x && !y && !z) return std::nullopt;
    return Vec3{x.value_or(0), y.value_or(0), z.value_or(0)};
  }

  std::optional<Facing> read_rotation(Entity entity) {
    // Some mods use this key for one number, a speed or an angle.
    if (entity.number("rotation")) return std::nullopt;
    const auto rows = reporter_.read(entity, "rotation", "nine numbers that turn", parse_rotation);
    if (!rows) return std::nullopt;
    if (deforms(*rows)) {
      reporter_.warn(Code::bad_property,
                     "this rotation also scales or mirrors, which a pose cannot, so only its turn "
                     "is kept",
                     entity, "rotation");
    }
    return orthonormal(*rows);
  }

  Facing read_facing(Entity entity) {
    if (const std::optional<Facing> rotation = read_rotation(entity)) return *rotation;
    if (const std::optional<Vec3> mangle = reporter_.vector(entity, "mangle")) {
      return facing_of(is_light_class(entity.classname()) ? angles_of_mangle(*mangle) : *mangle);
    }
    const std::optional<Vec3> angles = reporter_.vector(entity, "angles");
    const std::optional<double> angle = reporter_.number(entity, "angle");
    // Editors write a default of zeros beside an `angle` that the mapper set.
    if (angles && (!angle || *angles != Vec3{})) return facing_of(*angles);
    return angle ? facing_of_angle(*angle) : unturned;
  }

  /// As in the compilers, the first entity with the name is used, ignoring case.
  std::optional<Vec3> origin_of_target(Entity entity) {
    if (!named_) {
      named_.emplace();
      for (const Entity other : map_.entities()) {
        const std::string_view name = other.value("targetname").value_or("");
        if (!name.empty()) named_->try_emplace(folded_name(name), other);
      }
    }
    const auto found = named_->find(folded_name(entity.value("target").value_or("")));
    return found == named_->end() ? std::nullopt : found->second.vector("origin");
  }

  const Map& map_;
  LevelReporter& reporter_;
  std::optional<std::unordered_map<std::string, Entity>> named_;
};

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
