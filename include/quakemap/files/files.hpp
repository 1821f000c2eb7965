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
  std::string name;  ///< Its path within the game's folder, such as "textures/a.png" or "pak0.pk3".
  std::string bytes; ///< All of the file.
};

/// Gives all of the file with this name, or nothing if it cannot be read.
using FileReader = std::function<std::optional<std::string>(std::string_view name)>;

/// A folder with the archives that lie directly in it, or one archive, or one other file.
[[nodiscard]] FileSource files_on_disk(std::filesystem::path path);

/// A folder that is only in memory. It never touches the disk.
[[nodiscard]] FileSource files_in_memory(std::vector<MemoryFile> files);

/// A folder that holds `names`. `read` is only ever given one of them, as it is spelled there. It
/// is called on the threads that use the Files, for as long as any copy of them lives. Archives
/// among the names are read once, and then stay in memory.
[[nodiscard]] FileSource files_from_callback(std::vector<std::string> names, FileReader read);

/// For open_files().
struct FileOptions {
  /// Earlier ones win, so a mod's folder goes before the game's. Within a folder, as in the games,
  /// PAKs win over loose files and those over ZIPs, and of two archives the later name wins.
  std::vector<FileSource> sources{};
  /// The endings, in lower case, of the files in a folder that are opened as archives.
  std::vector<std::string> archive_extensions{".pak", ".pk3", ".pk4", ".dpk"};
  /// Folders that symbolic links may lead into, beside the sources. They are not searched.
  std::vector<std::filesystem::path> link_targets{};
  /// Files in all folders and archives together. More is the error `limit-exceeded`.
  std::size_t max_files = std::size_t{1} << 20U;
  /// Bytes that one ZIP unpacks to. More is the error `limit-exceeded`, before any is unpacked.
  std::uint64_t max_unpacked_size = std::uint64_t{1} << 31U;
};

/// A list of where files are; they are read on demand. It never changes, so any number of threads
/// may use it, and copies are cheap. Open the files again to see those that were added since.
///
/// Names match without case and with either kind of slash. A name is only ever looked up in the
/// list, so none can lead outside the sources, and links that do are not followed.
class Files {
public:
  /// One with no files.
  Files() = default;
  /// For the library's use. Files come from open_files().
  explicit Files(std::shared_ptr<const detail::FileTable> table) : table_(std::move(table)) {}

  /// Each once, sorted, in lower case and with forward slashes.
  [[nodiscard]] std::vector<std::string> names() const;

  /// Whether the list has this name. Nothing is read.
  [[nodiscard]] bool contains(std::string_view name) const;

  /// All of a file. It fails with `file-error` if that is missing or cannot be read, `unsafe-path`
  /// if it would lie outside, `bad-archive` if it is damaged, and `limit-exceeded` past 1 GiB.
  [[nodiscard]] Result<std::string> read(std::string_view name) const;

private:
  friend const detail::FileTable* table_of(const Files& files) { return files.table_.get(); }

  std::shared_ptr<const detail::FileTable> table_;
};

/// Lists the sources. It fails if one cannot be read (`file-error`), is a damaged archive
/// (`bad-archive`) or passes a limit. A damaged archive that merely lies in a folder is a warning.
Result<Files> open_files(const FileOptions& options);

} // namespace quakemap
