#pragma once

// What build_mesh() takes. It is all in map space, and the spans need only outlive the call.

#include <quakemap/core/limits.hpp>
#include <quakemap/core/plane.hpp>
#include <quakemap/core/uv_map.hpp>
#include <quakemap/geometry/surface.hpp>
#include <quakemap/mesh/space.hpp>

#include <cstdint>
#include <span>

namespace quakemap {

/// How one side of a brush is drawn.
struct MeshFace {
  std::uint32_t texture = 0; ///< Any number. Faces with the same one share a batch.
  UvMap uv{};                ///< Taken to be in repeats, whatever its `unit`.
  std::uint32_t source = 0;  ///< Any number. It comes back in MeshBatch::sources.
  bool drawn = true;         ///< If not, it gives no triangles, though its brush still hides.
};

struct MeshBrush {
  std::span<const Plane> planes{};
  std::span<const MeshFace> faces{}; ///< One for each plane.
  /// Whether it hides what lies in it or against it. Not so for glass, fences, liquids and clip.
  bool opaque = true;
  /// If not 0, a brush that is not opaque still hides the faces of those with the same number.
  std::uint32_t liquid = 0;
  /// In degrees. Faces that meet share normals if they differ by no more than both their angles.
  double smoothing_angle = 0;
  /// Faces are smoothed only with those of the same group.
  std::uint32_t smoothing_group = 0;
};

/// The triangles of a Surface. A patch hides nothing and is never clipped.
struct MeshPatch {
  std::span<const SurfaceVertex> vertices{};
  std::span<const std::uint32_t> indices{}; ///< Three a triangle, anticlockwise from the front.
  std::uint32_t texture = 0;
  std::uint32_t source = 0;
};

/// One model: brushes and patches that never move against one another.
struct MeshInput {
  std::span<const MeshBrush> brushes{};
  std::span<const MeshPatch> patches{};
  Vec3 pivot{}; ///< The point that becomes the mesh's origin.
};

struct MeshOptions {
  Space space{};
  /// Gives every drawn face whole, which is several times faster.
  bool keep_hidden = false;
  /// If above 0, triangles are sorted by their centres into cubes of this size, in map units.
  double chunk_size = 0;
  Limits limits{};
};

} // namespace quakemap
