#pragma once

// Applying a transform to the keys that hold an entity's position and rotation.

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/transform.hpp>
#include <quakemap/map/detail/model_turn.hpp>
#include <quakemap/map/values.hpp>
#include <quakemap/write/detail/fit.hpp>
#include <quakemap/write/detail/properties.hpp>
#include <quakemap/write/numbers.hpp>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace quakemap::detail {

/// From 0 up to 360, so never the -1 and -2 that mean up and down.
inline double yaw_of(double y, double x) {
  const double yaw = tidy_position(degrees_of(y, x));
  return yaw < 0 ? tidy_position(yaw + 360) : yaw;
}

inline Vec3 angles_of(const Facing& facing) {
  const auto& [forward, left, up] = facing;
  const double level = std::hypot(forward.x, forward.y);
  const double pitch = tidy_position(degrees_of(-forward.z, level));
  if (level < 1e-9) return {pitch, yaw_of(-left.x, left.y), 0};
  return {pitch, yaw_of(forward.y, forward.x), tidy_position(degrees_of(left.z, up.z))};
}

inline bool is_same(const Facing& a, const Facing& b) { return distance_between(a, b) < 1e-12; }

/// Whether a brush entity of this class moves, or moves the player, along its angle, and therefore
/// east if it has no angle.
constexpr bool heads_east_by_default(std::string_view classname) {
  return classname == "func_door" || classname == "func_door_secret" ||
         classname == "func_door_model" || classname == "func_button" ||
         classname == "func_water" || classname == "momentary_door" ||
         classname == "trigger_monsterjump";
}

class EntityMover {
public:
  EntityMover(PropertyList& properties, const Transform& transform, std::vector<Diagnostic>& notes)
      : properties_(properties), transform_(transform), notes_(notes) {}

  void move(Game game, bool has_geometry) {
    const std::string classname(properties_.value("classname"));
    if (classname == "worldspawn") return;
    // Quake adds a brush entity's origin to its brushes, which have moved already.
    const bool displaces = has_geometry && (game == Game::quake || game == Game::hexen2);
    if (const std::optional<Vec3> origin = vector("origin")) {
      const Vec3 moved = displaces ? transform_.direction(*origin) : transform_(*origin);
      if (moved != *origin) properties_.set("origin", format_vector(tidy_position(moved)));
    }
    if (transform_.axes == Transform{}.axes) return;
    const bool id_tech4 = is_id_tech4(game);
    const bool slides = slides_by_angle(classname, properties_.find("movedir") != nullptr);
    const std::optional<Facing> matrix =
        id_tech4 && !slides ? parse_rotation(properties_.value("rotation")) : std::nullopt;
    if (id_tech4 && has_geometry && !slides) {
      turn_angle("movedir", true);
      turn_model(matrix);
    } else if (matrix) {
      if (!is_same(turned(*matrix), orthonormal(*matrix))) set_rotation(turned(*matrix));
    } else {
      turn_angles(classname, has_geometry);
    }
  }

private:
  std::optional<Vec3> vector(std::string_view key) {
    const std::optional<Vec3> value = parse_vector(properties_.value(key));
    if (!value && !properties_.value(key).empty()) {
      notes_.push_back(make_warning(Code::bad_property, "this entity's " + quote(key) +
                                                            " is not three numbers, so it is left "
                                                            "as it is"));
    }
    return value;
  }

  void set_rotation(const Facing& rows) {
    const auto text = [&rows](std::size_t i) { return format_vector(tidy_direction(rows[i])); };
    properties_.set("rotation", text(0) + ' ' + text(1) + ' ' + text(2));
  }

  [[nodiscard]] Facing turned(const Facing& facing) const {
    return orthonormal((transform_ * Transform{facing}).axes);
  }

  /// id Tech 4 rotates an entity's brushes by its keys. The brushes have already been transformed,
  /// so the old rotation must be expressed in their new frame.
  void turn_model(const std::optional<Facing>& matrix) {
    const double yaw = parse_number(properties_.value("angle")).value_or(0);
    const Facing old = matrix.value_or(facing_of({0, yaw, 0}));
    const auto& [x, y, z] = dual_of(transform_).axes;
    const Transform inverse{{{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}}};
    const Facing now = (transform_ * Transform{old} * inverse).axes;
    if (!is_same(now, old)) set_rotation(now);
  }

  void turn_angles(std::string_view classname, bool has_geometry) {
    const bool is_light = classname.starts_with("light");
    const std::optional<double> angle = parse_number(properties_.value("angle"));
    bool has_angles = false;
    for (const std::string_view key : {"angles", "mangle"}) {
      const std::optional<Vec3> angles = vector(key);
      if (!angles) continue;
      has_angles = true;
      // Editors write a default "angles" of zeros beside an "angle" that the mapper set. Once
      // rotated, it would no longer be zero and would take effect.
      if (angle && !is_light && key == "angles" && *angles == Vec3{}) continue;
      // A light's mangle is yaw, pitch and roll, and its positive pitch is up.
      const bool swapped = is_light && key == "mangle";
      const Facing old = facing_of(swapped ? angles_of_mangle(*angles) : *angles);
      if (is_same(turned(old), old)) continue;
      const Vec3 now = angles_of(turned(old));
      properties_.set(key, format_vector(swapped ? Vec3{now.y, -now.x, now.z} : now));
    }
    // On a light, "angle" is the width of the cone.
    if (is_light) return;
    const bool has_heading =
        has_geometry ? heads_east_by_default(classname) : properties_.find("origin") != nullptr;
    // To Quake's triggers 0 is no direction at all, and east is 360.
    const bool zero_is_none = has_geometry && !has_heading && classname.starts_with("trigger_");
    if (zero_is_none && angle == 0) return;
    turn_angle("angle", has_geometry,
               has_heading && !has_angles && properties_.find("angle") == nullptr);
    if (zero_is_none && properties_.value("angle") == "0") properties_.set("angle", "360");
  }

  void turn_angle(std::string_view key, bool has_geometry, bool faces_east = false) {
    const std::optional<double> written = parse_number(properties_.value(key));
    if (!written && !faces_east) return;
    const double angle = written.value_or(0);
    const bool was_vertical = angle == -1 || angle == -2;
    const Vec3 old =
        was_vertical ? Vec3{0, 0, angle == -1 ? 1.0 : -1.0} : facing_of({0, angle, 0})[0];
    const Vec3 now = tidy_direction(normalized(transform_.direction(old)));
    if (length(now - old) < 1e-12) return;
    const bool vertical = now.x == 0 && now.y == 0;
    if (vertical && (has_geometry || was_vertical)) {
      properties_.set(key, now.z > 0 ? "-1" : "-2");
      return;
    }
    if (!vertical) properties_.set(key, format_number(yaw_of(now.y, now.x)));
    if (now.z == 0) return;
    notes_.push_back(make_warning(Code::data_lost, "this entity's " + quote(key) +
                                                       " cannot hold a tilt, so it "
                                                       "stays level; give it 'angles' instead"));
  }

  PropertyList& properties_;
  const Transform& transform_;
  std::vector<Diagnostic>& notes_;
};

} // namespace quakemap::detail
