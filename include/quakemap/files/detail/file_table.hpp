#pragma once

// What Files holds.

#include <quakemap/files/detail/extent.hpp>
#include <quakemap/files/detail/names.hpp>
#include <quakemap/files/files.hpp>

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace quakemap::detail {

struct ListedSource {
  std::vector<ListedFile> files; ///< In priority order, including files that others override.
  bool is_one_file = false;      ///< It was a path on disk, but no folder, PAK or ZIP.
};

struct FileTable {
  std::vector<ListedSource> sources;
  std::unordered_map<std::string_view, const ListedFile*> winners; ///< It points into `sources`.
  std::vector<std::filesystem::path> roots; ///< The canonical paths under which files may be read.
  std::size_t count = 0;                    ///< Of the files in `sources`.
};

/// Null if there is none.
inline const ListedFile* find_file(const Files& files, std::string_view name) {
  const FileTable* table = table_of(files);
  if (table == nullptr) return nullptr;
  const auto found = table->winners.find(folded_path(name));
  return found == table->winners.end() ? nullptr : found->second;
}

/// The files that no other overrides and whose folded names pass `test`, in search order.
template <class Test> std::vector<const ListedFile*> files_where(const Files& files, Test test) {
  std::vector<const ListedFile*> found;
  const FileTable* table = table_of(files);
  if (table == nullptr) return found;
  for (const ListedSource& source : table->sources) {
    for (const ListedFile& file : source.files) {
      if (test(file.name) && table->winners.at(file.name) == &file) found.push_back(&file);
    }
  }
  return found;
}

} // namespace quakemap::detail
