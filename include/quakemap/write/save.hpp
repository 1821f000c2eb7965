#pragma once

#include <quakemap/core/result.hpp>
#include <quakemap/core/save_file.hpp>
#include <quakemap/map/map.hpp>

#include <cstddef>
#include <filesystem>

namespace quakemap {

/// Writes map.bytes() to a file, and returns the number of bytes. It fails with `file-error`.
///
/// The bytes go to a temporary file in the same folder, which is flushed to disk and renamed, so a
/// full disk or a crash leaves the old file intact. `path` may be the file that the map came from.
/// Permissions are kept, a symbolic link is followed, and a read-only file is refused.
inline Result<std::size_t> save(const Map& map, const std::filesystem::path& path) {
  return save_file(path, map.bytes());
}

} // namespace quakemap
