#pragma once

// Reading the files that another file includes.

#include <quakemap/core/detail/file.hpp>
#include <quakemap/core/detail/path_text.hpp>
#include <quakemap/core/detail/text.hpp>
#include <quakemap/core/detail/utf8.hpp>

#include <algorithm>
#include <filesystem>
#include <string>
#include <system_error>

namespace quakemap::detail {

/// Returns `folder / name`, or if that does not exist, a file whose name differs only in case, as
/// Windows would find it.
inline std::filesystem::path in_any_case(const std::filesystem::path& folder,
                                         const std::filesystem::path& name) {
  std::error_code error;
  if (std::filesystem::exists(folder / name, error)) return folder / name;
  std::filesystem::directory_iterator entry(folder, error);
  for (; !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
    if (equal_ignoring_case(utf8_of(entry->path().filename()), utf8_of(name))) return entry->path();
  }
  return folder / name;
}

/// Reads a file under `folder`. Neither the name nor a symbolic link may lead outside the folder.
inline Result<std::string> read_under(const std::filesystem::path& folder, std::string name,
                                      const Limits& limits) {
  namespace fs = std::filesystem;
  const auto refuse = [](const char* reason) {
    return Result<std::string>(std::nullopt, {make_error(Code::bad_include, reason)});
  };
  std::replace(name.begin(), name.end(), '\\', '/');
  if (name.find("://") != std::string::npos) return refuse("URLs are never fetched");
  constexpr const char* outside = "only files under the first file's folder may be included";
  const fs::path relative = path_of(to_utf8(name)).lexically_normal();
  if (relative.empty() || relative.has_root_path() || *relative.begin() == "..") {
    return refuse(outside);
  }

  std::error_code error;
  const fs::path root = fs::canonical(folder.empty() ? "." : folder, error);
  fs::path file = root;
  for (const fs::path& part : relative) file = in_any_case(file, part);
  if (!error) file = fs::canonical(file, error);
  if (error) return refuse("there is no such file in the first file's folder");
  if (std::mismatch(root.begin(), root.end(), file.begin(), file.end()).first != root.end()) {
    return refuse(outside);
  }
  if (!fs::is_regular_file(file, error)) return refuse("it is not a file");
  Result<FileBytes> bytes = read_file(file, limits);
  if (!bytes) return {std::nullopt, std::move(bytes).diagnostics()};
  return std::string(bytes->bytes);
}

} // namespace quakemap::detail
