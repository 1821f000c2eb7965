#pragma once

// Importing another game's level as a Map. Link quakemap::import.

#include <quakemap/import/bzw.hpp>
#include <quakemap/import/xmoto.hpp>

#include <filesystem>

namespace quakemap {

/// Returns a callback that reads included files in and below `folder`, by names relative to it. The
/// callback refuses URLs, and paths and symbolic links that lead outside the folder.
[[nodiscard]] BzwInclude include_from(const std::filesystem::path& folder,
                                      const Limits& limits = {});

/// Whether the file extension is .lvl or .bzw, ignoring case.
[[nodiscard]] bool is_importable(const std::filesystem::path& path);

/// Options for import_map().
struct ImportOptions {
  /// After an error in the text, convert everything that is readable, and return the map together
  /// with the error.
  bool recover = false;
  ImportLimits limits{}; ///< Caps on reading and converting the level.
};

/// Reads an X-Moto .lvl or BZFlag .bzw file and converts it with the default scales. A BZFlag world
/// may include files under its own folder. Diagnostics point into the file, not into Map::text().
Result<Map> import_map(const std::filesystem::path& path, const ImportOptions& options = {});

} // namespace quakemap
