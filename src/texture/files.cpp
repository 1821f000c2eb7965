#include "files.hpp"

#include <quakemap/core/detail/file.hpp>
#include <quakemap/texture/detail/names.hpp>

#include <algorithm>
#include <fstream>
#include <system_error>
#include <tuple>

namespace quakemap::detail {
namespace {

namespace fs = std::filesystem;

bool lies_within(const fs::path& path, std::span<const fs::path> roots) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  return !error && std::any_of(roots.begin(), roots.end(), [&](const fs::path& root) {
    return std::mismatch(root.begin(), root.end(), real.begin(), real.end()).first == root.end();
  });
}

std::optional<fs::path> find_child(const fs::path& folder, std::string_view folded) {
  std::optional<fs::path> found;
  std::error_code error;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    // The least of several spellings, since the order of a listing is arbitrary.
    if (folded_path(utf8_of(at->path().filename())) == folded && (!found || at->path() < *found)) {
      found = at->path();
    }
  }
  return found;
}

} // namespace

std::string quoted_path(const fs::path& path) {
  return std::string("'").append(utf8_of(path)) + '\'';
}

Diagnostic unreadable(std::string_view what, Diagnostic reason) {
  reason.message = "cannot read " + std::string(what) + ": " + reason.message;
  return reason;
}

Result<Extent> whole_file(const fs::path& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) return {std::nullopt, {make_error(Code::file_error, error.message())}};
  return Extent{path, 0, size};
}

Result<std::string> read_extent(const Extent& extent) {
  if (extent.outside) {
    return {std::nullopt,
            {make_error(Code::unsafe_path, "it is a link that leads outside the given folders")}};
  }
  if (extent.size > Limits().max_file_size) {
    return {std::nullopt, {make_error(Code::limit_exceeded, "it is larger than 1 GiB")}};
  }
  std::ifstream file(extent.file, std::ios::binary);
  if (!file) return {std::nullopt, {file_error("open it")}};
  std::string bytes(static_cast<std::size_t>(extent.size), '\0');
  file.seekg(static_cast<std::streamoff>(extent.offset));
  if (!file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
    return {std::nullopt, {make_error(Code::file_error, "it is shorter than when it was listed")}};
  }
  return bytes;
}

Result<Archive> read_archive(const Extent& extent, std::size_t max_files) {
  const auto start =
      read_extent(extent.part(0, std::min<std::uint64_t>(ArchiveHeader::size, extent.size)));
  if (!start) return {std::nullopt, start.diagnostics()};
  const auto header = parse_archive_header(*start, extent.size);
  if (!header) return {std::nullopt, header.diagnostics()};
  if (header->directory_size / header->entry_size() > max_files) {
    return {std::nullopt, {limit_error("its count of entries", "max_files", max_files)}};
  }
  const auto directory = read_extent(extent.part(header->directory_offset, header->directory_size));
  if (!directory) return {std::nullopt, directory.diagnostics()};
  auto entries = parse_archive_directory(*header, *directory, extent.size);
  if (!entries) return {std::nullopt, entries.diagnostics()};
  return Archive{header->kind, *std::move(entries)};
}

Result<std::vector<ListedFile>> list_folder(const fs::path& folder, std::span<const fs::path> roots,
                                            std::size_t max_files) {
  std::vector<ListedFile> files;
  std::error_code error;
  // Opened plainly first, so that only folders further down may be skipped for want of permission.
  const fs::directory_iterator top(folder, error);
  fs::recursive_directory_iterator at;
  if (!error) at = {folder, fs::directory_options::skip_permission_denied, error};
  for (std::size_t count = 1; !error && at != fs::end(at); at.increment(error), ++count) {
    if (count > max_files) {
      return {std::nullopt, {limit_error("its count of files", "max_files", max_files)}};
    }
    Result<Extent> extent = whole_file(at->path());
    if (!extent) continue; // A folder, a device or a broken link.
    std::error_code ignored;
    extent->outside = at->is_symlink(ignored) && !lies_within(at->path(), roots);
    files.push_back({folded_path(utf8_of(at->path().lexically_relative(folder))), *extent});
  }
  if (error) return {std::nullopt, {make_error(Code::file_error, error.message())}};
  std::sort(files.begin(), files.end(), [](const ListedFile& a, const ListedFile& b) {
    return std::tie(a.path, a.extent.file) < std::tie(b.path, b.extent.file);
  });
  return files;
}

std::optional<Extent> find_below(const fs::path& folder, std::string_view path,
                                 std::span<const fs::path> roots) {
  // Each step is a name from a listing, which has no "..".
  std::optional<fs::path> at = folder;
  while (at && !path.empty()) {
    const std::size_t end = std::min(path.find('/'), path.size());
    if (end != 0) at = find_child(*at, path.substr(0, end));
    path.remove_prefix(std::min(end + 1, path.size()));
  }
  if (!at) return std::nullopt;
  Result<Extent> extent = whole_file(*at);
  if (!extent) return std::nullopt;
  extent->outside = !lies_within(*at, roots);
  return *extent;
}

} // namespace quakemap::detail
