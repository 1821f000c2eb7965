#pragma once

// A file of another game to a Map. Link quakemap::import.

#include <quakemap/import/bzw.hpp>
#include <quakemap/import/xmoto.hpp>

#include <filesystem>

namespace quakemap {

/// Reads the files in and below `folder`, by names relative to it. It refuses URLs, and paths and
/// links that lead elsewhere.
[[nodiscard]] BzwInclude include_from(const std::filesystem::path& folder,
                                      const Limits& limits = {});

/// Whether the name ends in .lvl or .bzw, in any case.
[[nodiscard]] bool is_importable(const std::filesystem::path& path);

struct ImportOptions {
  /// After an error in the text, convert all that is readable, and give it with the error.
  bool recover = false;
  ImportLimits limits{};
};

/// Reads a .lvl or .bzw file and converts it with the default scales. A world may include files
/// under its own folder. Diagnostics point into the file, not into Map::text().
Result<Map> import_map(const std::filesystem::path& path, const ImportOptions& options = {});

} // namespace quakemap
