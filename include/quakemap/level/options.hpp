#pragma once

#include <quakemap/cells/types.hpp>
#include <quakemap/core/parallel.hpp>
#include <quakemap/core/texture_header.hpp>
#include <quakemap/level/rules.hpp>
#include <quakemap/mesh/atlas.hpp>
#include <quakemap/mesh/space.hpp>

#include <cstddef>
#include <vector>

namespace quakemap {

/// Options for build_level() and rebuild_level(). There are no Limits here: a build uses the limits
/// that the map was loaded with.
struct LevelOptions {
  Space space{}; ///< The units and axes of all output: meshes, hulls, poses and lights.

  /// A callback that returns a texture's size, which converts texels to repeats, and a WAL's
  /// default flags. If it is unset or returns nothing, the size is 64x64.
  TextureLookup texture_header{};

  /// Your own surface rules. They apply after the preset's, and so override them.
  std::vector<SurfaceRule> rules{};
  /// Whether to start from preset_rules() for the map's game.
  bool use_preset = true;

  bool meshes = true;    ///< If false, every Model::mesh is empty, as suits a server.
  bool collision = true; ///< If false, every Model::collider is empty, as suits an exporter.

  /// Skips hidden-face removal and outputs every drawn face whole, which is several times faster.
  bool keep_hidden = false;
  /// The size of the cubes that meshes are sorted into for culling, in map units. 0 makes a single
  /// chunk for each model.
  double chunk_size = 0;
  /// The crease angle for smooth shading, in degrees. It applies to brushes where neither their
  /// entity nor worldspawn has a `_phong` key.
  double smoothing_angle = 0;
  /// The furthest that a patch's triangles may deviate from its curved surface, in map units. It
  /// must be above zero.
  double patch_error = 1;

  /// Also builds the layers that TrenchBroom marks as omitted from export.
  bool keep_omitted_layers = false;

  /// Rules derived from a game's shader or material scripts. For a texture that matches one of
  /// them, the preset's guesses from the texture's name are skipped. The preset's rules for flags
  /// and classes, and `rules`, override them.
  std::vector<SurfaceRule> materials{};

  /// Generates MeshBatch::lightmap_uvs for all batches except sky, and Level::atlas(). bake()
  /// requires it.
  bool lightmap_uvs = false;
  /// The lightmap resolution and page size for `lightmap_uvs`. An entity's keys, such as
  /// `_lmscale`, change the luxel size of its own brushes.
  AtlasOptions atlas{};

  /// Spreads the build over threads. The output is byte for byte the same on any number of threads.
  /// The other callbacks in these options are still called only on the calling thread.
  ParallelFor parallel_for{};

  /// Checks for a leak and, if there is none, removes from the world's mesh the faces that are
  /// visible only from the void or a closed pocket. Collision is not affected. Level::cells() has
  /// the result.
  bool seal = false;
  /// Computes the data that a View needs for visibility culling. It implies `seal`.
  bool visibility = false;
  /// The limit on the convex cells of empty space for sealing. If a level exceeds it, or the work
  /// expected for that many cells, sealing gives up with a warning and the level is built whole.
  /// One of Quake's levels has about 2,000 cells.
  std::size_t max_cells = 250'000;

  /// Resolves a link within its own copy of a TrenchBroom linked group, if an entity in that copy
  /// has the name. Copies repeat their names, so without this each copy's button opens every copy's
  /// door.
  bool local_links = false;

  /// Merges flush faces of different brushes, for fewer triangles. The faces must have the same
  /// texture, alignment, contents, flags and tag, and no compiler key such as `_minlight` may set
  /// their entities apart. A triangle's source is then the face under its centre.
  bool merge_faces = false;
};

} // namespace quakemap
