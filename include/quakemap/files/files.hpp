#pragma once

// A game's files by name: from folders, PAK, PK3 and PK4 archives, memory, or an engine's own file
// system. The functions are in the component quakemap::files.

#include <quakemap/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap {

namespace detail {
struct SourceData;
struct FileTable;
} // namespace detail

/// One place to look for files, from files_on_disk(), files_in_memory() or files_from_callback().
/// Copies are cheap.
class FileSource {
public:
  /// For the library's use.
  explicit FileSource(std::shared_ptr<const detail::SourceData> data) : data_(std::move(data)) {}

private:
  friend const auto& data_of(const FileSource& source) { return source.data_; }

  std::shared_ptr<const detail::SourceData> data_;
};

/// A file for files_in_memory().
struct MemoryFile {
  std::string name;  ///< The path within the game's folder, such as "textures/a.png" or "pak0.pk3".
  std::string bytes; ///< The file's contents.
};

/// A callback that returns the whole contents of the named file, or `std::nullopt` if the file
/// cannot be read.
using FileReader = std::function<std::optional<std::string>(std::string_view name)>;

/// Returns a source for a path on disk: a folder with the archives directly in it, one archive, or
/// one other file.
[[nodiscard]] FileSource files_on_disk(std::filesystem::path path);

/// Returns a source that acts as a folder holding `files`. It never accesses the disk.
[[nodiscard]] FileSource files_in_memory(std::vector<MemoryFile> files);

/// Returns a source that acts as a folder holding `names`, whose contents come from a callback.
/// `read` only ever receives one of `names`, spelled as it is there. It is called on the threads
/// that use the Files, for as long as any copy of the Files lives. Archives among the names are
/// read once, and then stay in memory.
[[nodiscard]] FileSource files_from_callback(std::vector<std::string> names, FileReader read);

/// Options for open_files().
struct FileOptions {
  /// Where to look for files, highest priority first. A mod's folder therefore goes before the
  /// game's. Within a folder, as in the games, PAKs override loose files, loose files override
  /// ZIPs, and of two archives the one whose name sorts later wins.
  std::vector<FileSource> sources{};
  /// The file extensions, in lower case, of the files in a folder that are opened as archives.
  std::vector<std::string> archive_extensions{".pak", ".pk3", ".pk4", ".dpk"};
  /// Folders that symbolic links may lead into, in addition to the sources. These folders are not
  /// searched.
  std::vector<std::filesystem::path> link_targets{};
  /// The most files in all folders and archives together. More is the error `limit-exceeded`.
  std::size_t max_files = std::size_t{1} << 20U;
  /// The most bytes that one ZIP may unpack to. More is the error `limit-exceeded`, reported before
  /// anything is unpacked.
  std::uint64_t max_unpacked_size = std::uint64_t{1} << 31U;
};

/// A read-only virtual file system: an index of files that are read on demand. It is immutable and
/// thread-safe, and copies are cheap. Call open_files() again to see files added since.
///
/// Names match ignoring case and the kind of slash. A name is only ever looked up in the index, so
/// no name can lead outside the sources, and symbolic links that lead outside are not followed.
class Files {
public:
  /// Constructs an index with no files.
  Files() = default;
  /// For the library's use. Files come from open_files().
  explicit Files(std::shared_ptr<const detail::FileTable> table) : table_(std::move(table)) {}

  /// Returns every file's name once, sorted, in lower case and with forward slashes.
  [[nodiscard]] std::vector<std::string> names() const;

  /// Whether the index has this name. No file is read.
  [[nodiscard]] bool contains(std::string_view name) const;

  /// Returns the whole contents of a file. It fails with `file-error` if the file is missing or
  /// cannot be read, `unsafe-path` if it would lie outside the sources, `bad-archive` if it is
  /// damaged, and `limit-exceeded` if it is larger than 1 GiB.
  [[nodiscard]] Result<std::string> read(std::string_view name) const;

private:
  friend const detail::FileTable* table_of(const Files& files) { return files.table_.get(); }

  std::shared_ptr<const detail::FileTable> table_;
};

/// Indexes the files in the sources. It fails if a source cannot be read (`file-error`), is a
/// damaged archive (`bad-archive`) or exceeds a limit. A damaged archive that is merely found in a
/// folder is a warning.
Result<Files> open_files(const FileOptions& options);

} // namespace quakemap
