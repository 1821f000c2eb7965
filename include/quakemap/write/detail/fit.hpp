#pragma once

// From a UV mapping back to an alignment: the reverse of uv_map().

#include <quakemap/face/alignment.hpp>
#include <quakemap/write/detail/plane_points.hpp>
#include <quakemap/write/detail/tidy.hpp>

#include <cmath>
#include <numbers>
#include <optional>
#include <span>

namespace quakemap::detail {

/// The scale for `rate` texels per map unit. No scale can express a rate of zero, so that returns
/// 1.
inline double scale_for(double rate) { return std::fabs(rate) < 1e-30 ? 1 : tidy_factor(1 / rate); }

/// Always exact. It keeps the rotation, and the signs and axis lengths, of `like`.
inline Alignment fit_valve220(const UvMap& uv, const Alignment& like) {
  Alignment result{Projection::valve220,
                   {tidy_position(uv.offset.x), tidy_position(uv.offset.y)},
                   like.rotation};
  const auto split = [&like](Vec3 rate, Vec3 old_axis, double old_scale, double& scale) {
    const bool has_axis = like.projection == Projection::valve220 && length(old_axis) > 1e-30;
    scale = scale_for(length(rate) / (has_axis ? length(old_axis) : 1));
    if (old_scale < 0) scale = -scale;
    if (std::fabs(scale - old_scale) <= 1e-14 * std::fabs(scale)) scale = old_scale;
    return tidy_direction(rate * scale);
  };
  result.u_axis = split(uv.u_axis, like.u_axis, like.scale.x, result.scale.x);
  result.v_axis = split(uv.v_axis, like.v_axis, like.scale.y, result.scale.y);
  return result;
}

/// Exact on the plane, for UVs in repeats.
inline Alignment fit_matrix(const UvMap& uv, const Plane& plane) {
  const std::array<Vec3, 2> basis = matrix_basis(plane.normal);
  const Vec2 offset = uv(middle_of(plane, {}));
  const auto row = [&basis](Vec3 rate, double shift) {
    const Vec3 in_plane = tidy_direction({dot(rate, basis[0]), dot(rate, basis[1]), 0});
    return Vec3{in_plane.x, in_plane.y, tidy(shift, 1e-12)};
  };
  return {.projection = Projection::matrix,
          .matrix = {row(uv.u_axis, offset.x), row(uv.v_axis, offset.y)}};
}

/// Exact on the plane unless the mapping is sheared as seen along the dominant axis. Of the two
/// possible rotations, 180 degrees apart, it picks the one that changes `like` less.
inline Alignment fit_axial(const UvMap& uv, const Plane& plane, const Alignment& like,
                           AxialTies ties) {
  const std::size_t along = dominant_axis(plane.normal, ties);
  if (plane.normal[along] == 0) return {};
  const std::size_t a = along == 0 ? 1 : 0;
  const std::size_t b = along == 2 ? 1 : 2;
  const Vec3 slope = plane.normal / plane.normal[along];
  const double height = plane.distance / plane.normal[along];
  const Vec3 u = uv.u_axis - slope * uv.u_axis[along];
  const Vec3 v = uv.v_axis - slope * uv.v_axis[along];

  const double turned = std::remainder(degrees_of(u[b], u[a]) - like.rotation, 180);
  double rotation = std::fabs(turned) < 1e-12 ? like.rotation : tidy(like.rotation + turned, 1e-12);
  const Vec2 turn = direction_of(rotation);
  Vec2 scale{scale_for(u[a] * turn.x + u[b] * turn.y), scale_for(v[a] * turn.y - v[b] * turn.x)};
  if ((scale.x < 0) != (like.scale.x < 0) && (scale.y < 0) != (like.scale.y < 0)) {
    rotation = tidy(rotation + (rotation < 180 ? 180 : -180), 1e-12);
    scale = scale * -1;
  }
  return {Projection::axial,
          {tidy_position(uv.offset.x + uv.u_axis[along] * height),
           tidy_position(uv.offset.y + uv.v_axis[along] * height)},
          rotation,
          scale};
}

/// QuArK's points for the marker //TX2: those with the UVs (0, 0), (128, 0) and (0, -128).
inline std::optional<PlanePoints> fit_quark(const UvMap& uv, const Plane& plane) {
  const Plane unit = normalized(plane);
  const double volume = dot(cross(uv.u_axis, uv.v_axis), unit.normal);
  if (std::fabs(volume) <= 1e-9 * length(uv.u_axis) * length(uv.v_axis)) return std::nullopt;
  const Vec3 u_step = cross(uv.v_axis, unit.normal) / volume;
  const Vec3 v_step = cross(unit.normal, uv.u_axis) / volume;
  const Vec3 nearest = unit.normal * unit.distance;
  const Vec3 start = nearest - u_step * uv(nearest).x - v_step * uv(nearest).y;
  return PlanePoints{tidy_position(start), tidy_position(start + u_step * 128),
                     tidy_position(start - v_step * 128)};
}

inline UvMap difference(const UvMap& a, const UvMap& b) {
  return {a.u_axis - b.u_axis, a.v_axis - b.v_axis, a.offset - b.offset, a.unit};
}

inline double largest_part(Vec2 a) { return greater(std::fabs(a.x), std::fabs(a.y)); }

/// Whether a difference of two mappings is only rounding, anywhere on the plane.
inline bool vanishes_on(const UvMap& error, const Plane& plane) {
  const Plane unit = normalized(plane);
  const auto in_plane = [&unit](Vec3 rate) {
    return component_sum(rate - unit.normal * dot(rate, unit.normal));
  };
  const double noise = error.unit == UvUnit::repeats ? 1e-14 : 1e-11;
  return in_plane(error.u_axis) + in_plane(error.v_axis) <= noise &&
         largest_part(error(unit.normal * unit.distance)) <= 1e3 * noise;
}

inline double worst_at(const UvMap& error, std::span<const Vec3> corners) {
  double worst = 0;
  for (const Vec3 corner : corners) worst = greater(worst, largest_part(error(corner)));
  return worst;
}

} // namespace quakemap::detail
