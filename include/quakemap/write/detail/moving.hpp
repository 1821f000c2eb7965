#pragma once

// A face's plane and texture under a transform.

#include <quakemap/core/transform.hpp>
#include <quakemap/face/face_definition.hpp>
#include <quakemap/write/detail/plane_points.hpp>
#include <quakemap/write/detail/tidy.hpp>

#include <utility>

namespace quakemap::detail {

inline void move_plane(FaceDefinition& face, const Transform& transform) {
  if (face.plane.normal == Vec3{}) {
    // Rounding must not make a plane of points that were in a line.
    if (face.points) face.points->fill(tidy_position(transform((*face.points)[0])));
  } else if (face.points) {
    for (Vec3& point : *face.points) point = tidy_position(transform(point));
    if (determinant_of(transform) < 0) std::swap((*face.points)[1], (*face.points)[2]);
    face.plane = plane_through(*face.points);
  } else {
    const Vec3 normal = dual_of(transform).direction(face.plane.normal);
    const double k = tidy_factor(length(face.plane.normal) / length(normal));
    face.plane = {tidy_direction(normal * k),
                  (face.plane.distance + dot(normal, transform.offset)) * k};
  }
}

/// The mapping that gives each moved point its old UV.
inline UvMap moved(const UvMap& uv, const Transform& transform) {
  const Transform dual = dual_of(transform);
  UvMap result{dual.direction(uv.u_axis), dual.direction(uv.v_axis), uv.offset, uv.unit};
  result.offset = result(-transform.offset);
  return result;
}

} // namespace quakemap::detail
