#pragma once

// Files on disk. These functions are in the component quakemap::files.

#include <quakemap/files/detail/extent.hpp>

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace quakemap::detail {

/// The canonical paths that reading may not leave.
using Roots = std::vector<std::filesystem::path>;

/// Adds a path to `roots`, unless the path does not exist.
void add_root(Roots& roots, const std::filesystem::path& path);

/// A file that is read anew on each access, so its contents may change between reads.
Extent disk_file(std::filesystem::path path);

/// The files under `folder`, sorted. A link that leads outside `roots` is listed but never read.
Result<std::vector<ListedFile>> list_folder(const std::filesystem::path& folder, const Roots& roots,
                                            std::size_t max_files);

/// The file at a relative path from `folder`, whatever its case on disk. It lists no folder
/// outside `roots`, and a file that a link puts outside them is found but never read.
std::optional<Extent> find_on_disk(const std::filesystem::path& folder, std::string_view path,
                                   const Roots& roots);

} // namespace quakemap::detail
