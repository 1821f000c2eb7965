#pragma once

#include <quakemap/core/result.hpp>

#include <cstddef>
#include <filesystem>
#include <string_view>

namespace quakemap::detail {

/// Writes a temporary file beside `path`, flushes it to disk and renames it, so that a failure or
/// a crash leaves the old file whole. It keeps the old file's permissions, follows symbolic links,
/// and writes straight into a pipe or device. Gives the count of bytes, or a `file-error`.
///
/// It is in the compiled library.
Result<std::size_t> save_file(const std::filesystem::path& path, std::string_view bytes);

} // namespace quakemap::detail
