#pragma once

#include <quakemap/core/detail/slice.hpp>
#include <quakemap/mesh/input.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace quakemap::detail {

/// Anticlockwise seen from the front.
using Triangle = std::array<std::uint32_t, 3>;

/// The triangles of a model's brushes in map space, before they get attributes.
struct Skin {
  /// What is drawn of one face, or of a tile of a very crowded one.
  struct Sheet {
    const MeshBrush* brush;
    const MeshFace* face;
    Vec3 normal; ///< Unit length.
    Slice triangles;
  };

  std::vector<Vec3> points;
  std::vector<Triangle> triangles;
  std::vector<Sheet> sheets;
};

/// A unit direction that no map is built on, so that few points are close along it without being
/// close in space.
inline constexpr Vec3 skew_axis{0.7266067977, 0.5477225575, 0.4142135624};

/// How far apart planes and points may be and still count as one, in map units.
inline constexpr double mesh_tolerance = 0.001;

/// The tolerance, widened to two units in the last place where floats are coarser than that.
inline double tolerance_at(Vec3 point, Vec3 pivot) {
  return greater(mesh_tolerance, 2.4e-7 * largest_component(point - pivot));
}

} // namespace quakemap::detail
