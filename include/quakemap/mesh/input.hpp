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
  std::uint32_t texture = 0; ///< Your own texture number. Faces with the same number share a batch.
  UvMap uv{}; ///< The texture projection. It is read as texture repeats, whatever its `unit`.
  std::uint32_t source = 0; ///< Your own number for the face, returned in MeshBatch::sources.
  /// If false, the face produces no triangles, but its brush still hides other faces.
  bool drawn = true;
};

/// One convex brush for build_mesh(), in map space.
struct MeshBrush {
  std::span<const Plane> planes{};   ///< The brush's bounding planes, with normals that point out.
  std::span<const MeshFace> faces{}; ///< One for each plane.
  /// Whether the brush hides the faces that lie inside it or against it. Set it to false for glass,
  /// fences, liquids and clip.
  bool opaque = true;
  /// If not 0, a brush that is not opaque still hides the faces of brushes with the same `liquid`
  /// number.
  std::uint32_t liquid = 0;
  /// The crease angle for smooth shading, in degrees. Faces that meet share vertex normals if their
  /// normals differ by no more than the smaller of their brushes' angles.
  double smoothing_angle = 0;
  /// Faces are smoothed only with faces of brushes that have the same group number.
  std::uint32_t smoothing_group = 0;
};

/// The triangles of a Surface, for build_mesh(). A patch hides nothing and is never clipped.
struct MeshPatch {
  /// In map space. Each position must be finite and within 2^30 of the origin on each axis.
  std::span<const SurfaceVertex> vertices{};
  /// Three indices into `vertices` for each triangle, anticlockwise seen from the front.
  std::span<const std::uint32_t> indices{};
  std::uint32_t texture = 0; ///< Your own texture number, returned in MeshBatch::texture.
  std::uint32_t source = 0;  ///< Your own number for the patch, returned in MeshBatch::sources.
};

/// One model for build_mesh(): brushes and patches that never move relative to one another.
/// Everything is in map space, and the spans need only outlive the call.
struct MeshInput {
  std::span<const MeshBrush> brushes{}; ///< The model's brushes, which may overlap.
  std::span<const MeshPatch> patches{}; ///< The model's patches, already tessellated.
  /// The point that becomes the mesh's origin. It must be within 2^30 of the map's origin on each
  /// axis.
  Vec3 pivot{};
};

/// Options for build_mesh().
struct MeshOptions {
  Space space{}; ///< The units, axes and winding of the output.
  /// Skips hidden-face removal and outputs every drawn face whole, which is several times faster.
  bool keep_hidden = false;
  /// The size of the cubes that become Mesh::chunks, in map units. Each triangle goes to the cube
  /// that contains its centre. 0 makes a single chunk. It must be finite and not negative.
  double chunk_size = 0;
  Limits limits{}; ///< Limits on brush size, clipping work and the number of diagnostics.
};

} // namespace quakemap
