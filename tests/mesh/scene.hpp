#pragma once

// Input for build_mesh() that owns its memory, and the measurements that tests make of a mesh.

#include <quakemap/core/result.hpp>
#include <quakemap/mesh/input.hpp>
#include <quakemap/mesh/mesh.hpp>

#include <array>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <vector>

namespace quakemap::test {

using PointMap = std::function<Vec3(Vec3)>;

/// A turn about X, then Y, then Z, in degrees, after which coordinates keep only `decimals`.
PointMap rotate_and_round(Vec3 degrees, int decimals = 6);

struct SceneBrush {
  std::vector<Plane> planes{};
  std::vector<MeshFace> faces{};
  MeshBrush settings{}; ///< Its spans are not used.
};

struct Scene {
  std::vector<SceneBrush> brushes{};
  std::vector<MeshPatch> patches{};
  Vec3 pivot{};

  /// An opaque brush. Each face has the brush's index as its texture, and 100 times that plus its
  /// own index as its source. The reference is valid until the next brush is added.
  SceneBrush& add(std::vector<Plane> planes);

  /// Its faces are -X, +X, -Y, +Y, -Z and +Z, each through three corners after `move`.
  SceneBrush& add_box(Vec3 min, Vec3 max, const PointMap& move = {});

  /// An upright prism about the Z axis: bottom, top, and then the sides from +X on.
  SceneBrush& add_prism(int sides, double inner_radius, double bottom, double top);

  [[nodiscard]] Result<Mesh> mesh(const MeshOptions& options = {}) const;
};

/// A floor with this many separate pillars on it.
Scene pillars(int count);

/// One scene for each entity that has brushes, all opaque, with the points of each plane moved.
std::vector<Scene> scenes_of(const std::filesystem::path& map, const PointMap& move = {});

inline Vec3 vec(const std::array<float, 3>& a) { return {a[0], a[1], a[2]}; }

/// Of a mesh whose triangles are anticlockwise in a right-handed space. Others have a negative
/// volume and face backwards.
struct MeshFacts {
  std::size_t triangles = 0;
  std::size_t open_edges = 0; ///< Used more often one way than the other, by their floats' bits.
  std::size_t flat = 0;       ///< Triangles of no area.
  std::size_t backward = 0;   ///< Triangles that face away from their first normal.
  double backward_area = 0;
  double area = 0;
  double volume = 0;

  MeshFacts& operator+=(const MeshFacts& other);
};

/// Of the batches whose texture `counts`, or of all.
MeshFacts facts_of(const Mesh& mesh, const std::function<bool(std::uint32_t)>& counts = {});
MeshFacts facts_of(const std::vector<Scene>& scenes);

} // namespace quakemap::test
