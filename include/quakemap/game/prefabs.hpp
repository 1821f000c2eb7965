#pragma once

// ericw-tools' misc_external_map. The function is in the component quakemap::game.

#include <quakemap/core/result.hpp>
#include <quakemap/core/texture_header.hpp>
#include <quakemap/files/files.hpp>
#include <quakemap/map/map.hpp>

#include <cstddef>
#include <filesystem>

namespace quakemap {

/// For expand_prefabs(). A prefab is looked for beside the file that names it, then beside the map,
/// then in `files` and their `maps` folder. It is never read from outside `map_folder` and `files`.
struct PrefabOptions {
  std::filesystem::path map_folder{}; ///< Where the map is on disk, or empty.
  Files files{};                      ///< The game's.
  /// On, a prefab's brushes all stand on the last line of their entity, so that line numbers are
  /// still those of the map's file. Turn it off for a map that you will save: it is then laid out
  /// as compilers need it, and in one dialect, which is Valve220 if a texture needs that.
  bool keep_lines = true;
  TextureLookup texture_header{}; ///< Without `keep_lines`, as for convert().
  /// Prefabs within one another. More is the error `limit-exceeded`. No value allows over 256.
  std::size_t max_depth = 16;
  /// Faces and control points that all prefabs add together. More is the error `limit-exceeded`,
  /// before any is added.
  std::size_t max_faces = std::size_t{1} << 20U;
};

/// The map in which each `misc_external_map` has become an entity of its `_external_map_classname`,
/// with all the brushes and patches of its `_external_map`: scaled, turned and moved, with their
/// textures attached. Point entities in a prefab are dropped, but for further prefabs. A map that
/// has none comes back as it is.
///
/// It fails with `bad-prefab` if a key is bad, or a prefab is missing, empty or includes itself,
/// and with the syntax errors of a prefab that is damaged.
Result<Map> expand_prefabs(const Map& map, const PrefabOptions& options = {});

} // namespace quakemap
