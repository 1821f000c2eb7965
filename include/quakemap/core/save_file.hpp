#pragma once

// Writing a file atomically. This function is in the compiled library, quakemap::quakemap.

#include <quakemap/core/result.hpp>

#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>

namespace quakemap {

/// Writes `bytes` to a file atomically, and returns the number of bytes written. It fails with
/// `file-error`.
///
/// The bytes go to a temporary file beside `path`, which is flushed to disk and renamed, so that a
/// failure or a crash leaves the old file intact. The old file's permissions are kept and symbolic
/// links are followed. A pipe or device is written directly.
Result<std::size_t> save_file(const std::filesystem::path& path, std::string_view bytes);

namespace detail {

struct FileToSave {
  std::filesystem::path path;
  std::string_view bytes;
  std::string_view label{}; ///< If not empty, the file's name in error messages.
};

/// Like save_file(), but renames no file until all are written.
Result<std::size_t> save_together(std::span<const FileToSave> files);

} // namespace detail
} // namespace quakemap
