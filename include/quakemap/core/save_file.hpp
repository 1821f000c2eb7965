#pragma once

// Bytes onto the disk. This function is in the compiled library, quakemap::quakemap.

#include <quakemap/core/result.hpp>

#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>

namespace quakemap {

/// Writes a temporary file beside `path`, flushes it to disk and renames it, so that a failure or
/// a crash leaves the old file whole. It keeps the old file's permissions, follows symbolic links,
/// and writes straight into a pipe or device. Gives the count of bytes, or a `file-error`.
Result<std::size_t> save_file(const std::filesystem::path& path, std::string_view bytes);

namespace detail {

struct FileToSave {
  std::filesystem::path path;
  std::string_view bytes;
  std::string_view label{}; ///< If not empty, an error names the file by it.
};

/// As save_file(), but renames none until all are written.
Result<std::size_t> save_together(std::span<const FileToSave> files);

} // namespace detail
} // namespace quakemap
