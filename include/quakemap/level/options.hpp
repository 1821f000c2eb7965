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

/// The limits are those that the map was loaded with.
struct LevelOptions {
  /// The units and axes of all that comes out: meshes, hulls, poses and lights.
  Space space{};

  /// Gives a texture's size, which turns texels into repeats, and a WAL's default flags. Without an
  /// answer the size is 64x64.
  TextureLookup texture_header{};

  /// Your own rules. They come after the preset's, and so outweigh them.
  std::vector<SurfaceRule> rules{};
  /// Whether to start from preset_rules() for the map's game.
  bool use_preset = true;

  bool meshes = true;    ///< Off, every Model::mesh is empty, as for a server.
  bool collision = true; ///< Off, every Model::collider is empty, as for an exporter.

  /// Gives every drawn face whole, which is several times faster.
  bool keep_hidden = false;
  /// If above 0, meshes are sorted into cubes of this size, in map units, for culling.
  double chunk_size = 0;
  /// In degrees, for brushes where neither their entity nor worldspawn has a `_phong` key.
  double smoothing_angle = 0;
  /// The furthest that a patch's triangles may stray from its surface, in map units.
  double patch_error = 1;

  /// Also builds the layers that TrenchBroom marks as omitted from export.
  bool keep_omitted_layers = false;

  /// The rules that a game's shader or material scripts amount to. A texture that fits one is
  /// spared the preset's guesses from its name. Flags, classes and `rules` outweigh them.
  std::vector<SurfaceRule> materials{};

  /// Gives all batches but sky MeshBatch::lightmap_uvs, and the level its atlas(). bake() needs it.
  bool lightmap_uvs = false;
  /// An entity's keys, such as `_lmscale`, change the luxel size of its own brushes.
  AtlasOptions atlas{};

  /// Shares the work among threads, and gives the same bytes on any number of them. The callbacks
  /// in these options are still made only on the calling thread.
  ParallelFor parallel_for{};

  /// Looks for a leak, and without one removes from the world's mesh what only the void or a closed
  /// pocket sees. Collision stays whole. Level::cells() has the verdict.
  bool seal = false;
  /// Seals too, and then finds what a View needs to cull.
  bool visibility = false;
  /// Past this many convex cells of empty space, or the work that they should take, sealing gives
  /// up with a warning and the level is built whole. A level of Quake's has about 2,000.
  std::size_t max_cells = 250'000;

  /// Keeps a link inside its copy of a TrenchBroom linked group, if an entity there has the name.
  /// Copies repeat their names, so without this each copy's button opens every copy's door.
  bool local_links = false;

  /// Joins flush faces of different brushes that have the same texture, alignment and meaning, for
  /// fewer triangles. A triangle's source is then the face under its centre.
  bool merge_faces = false;
};

} // namespace quakemap
