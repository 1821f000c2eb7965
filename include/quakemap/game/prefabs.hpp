#pragma once

// ericw-tools' misc_external_map. The function is in the component quakemap::game.

#include <quakemap/core/result.hpp>
#include <quakemap/core/texture_header.hpp>
#include <quakemap/files/files.hpp>
#include <quakemap/map/map.hpp>

#include <cstddef>
#include <filesystem>

namespace quakemap {

/// Options for expand_prefabs(). A prefab is searched for beside the file that names it, then
/// beside the map, then in `files` and their `maps` folder. It is never read from outside
/// `map_folder` and `files`.
struct PrefabOptions {
  std::filesystem::path map_folder{}; ///< The folder on disk that holds the map, or empty.
  Files files{};                      ///< The game's files, which are searched last.
  /// Whether to keep the line numbers of the map's file, by putting all of a prefab's brushes on
  /// the last line of their entity. Set it to false for a map that you will save. The text is then
  /// laid out as map compilers need it, and in one dialect, which is Valve220 if a texture's
  /// alignment needs that.
  bool keep_lines = true;
  /// Looks up texture headers for convert(), which is used only if `keep_lines` is false.
  TextureLookup texture_header{};
  /// The limit on how deeply prefabs may nest. Exceeding it is the error `limit-exceeded`. Values
  /// above 256 count as 256.
  std::size_t max_depth = 16;
  /// The limit on the faces and patch control points that all prefabs add together. Exceeding it is
  /// the error `limit-exceeded`, which is reported before any are added.
  std::size_t max_faces = std::size_t{1} << 20U;
};

/// Returns a copy of the map with its `misc_external_map` prefabs expanded, as in ericw-tools.
///
/// Each such entity takes the class in its `_external_map_classname`, and gains all the brushes and
/// patches of its `_external_map`, scaled, rotated and translated with texture lock. Point entities
/// in a prefab are dropped, except for nested prefabs. A map without prefabs is returned unchanged.
///
/// Fails with `bad-prefab` if a key is invalid, or if a prefab is missing, empty or includes
/// itself. A damaged prefab fails with its own syntax errors.
Result<Map> expand_prefabs(const Map& map, const PrefabOptions& options = {});

} // namespace quakemap
