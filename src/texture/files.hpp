#pragma once

// Files on disk and inside archives, handled alike.

#include <quakemap/core/detail/path_text.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/texture/detail/archive.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap::detail {

/// A run of bytes in a file on disk.
struct Extent {
  std::filesystem::path file;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  bool outside = false; ///< It is a link that leads out of the given folders, and is never read.

  [[nodiscard]] Extent part(std::uint64_t at, std::uint64_t count) const {
    return {file, offset + at, count, outside};
  }
};

struct ListedFile {
  std::string path; ///< Folded, and relative to its folder or PAK.
  Extent extent;
};

struct Archive {
  ArchiveKind kind;
  std::vector<ArchiveEntry> entries;
};

std::string quoted_path(const std::filesystem::path& path);

/// The diagnostic, with its message as the reason why `what` cannot be read.
Diagnostic unreadable(std::string_view what, Diagnostic reason);

Result<Extent> whole_file(const std::filesystem::path& path);
Result<std::string> read_extent(const Extent& extent);
Result<Archive> read_archive(const Extent& extent, std::size_t max_files);

/// The files under `folder`, sorted. Links may lead only to within `roots`, which are canonical.
Result<std::vector<ListedFile>> list_folder(const std::filesystem::path& folder,
                                            std::span<const std::filesystem::path> roots,
                                            std::size_t max_files);

/// The file at a folded path below `folder`, whatever its case on disk.
std::optional<Extent> find_below(const std::filesystem::path& folder, std::string_view path,
                                 std::span<const std::filesystem::path> roots);

} // namespace quakemap::detail
