#include <quakemap/core/detail/file.hpp>
#include <quakemap/core/detail/path_text.hpp>
#include <quakemap/files/detail/disk.hpp>
#include <quakemap/files/detail/names.hpp>

#include <algorithm>
#include <fstream>
#include <system_error>

namespace quakemap::detail {
namespace {

namespace fs = std::filesystem;

class DiskFile final : public Store {
public:
  struct Stamp {
    fs::file_time_type time;
    std::uintmax_t size;
  };

  DiskFile(fs::path path, bool outside, std::optional<Stamp> stamp = {})
      : path_(std::move(path)), stamp_(stamp), outside_(outside) {}

  [[nodiscard]] std::string path() const override { return utf8_of(path_); }

  [[nodiscard]] Result<FilePart> read(ByteRange wanted) const override {
    const Result<Stamp> now = stamp();
    if (!now) return {std::nullopt, now.diagnostics()};
    if (stamp_ && (now->time != stamp_->time || now->size != stamp_->size)) return changed();
    const Result<ByteRange> range = wanted.within(now->size);
    if (!range) return {std::nullopt, range.diagnostics()};
    std::ifstream file(path_, std::ios::binary);
    if (!file) return {std::nullopt, {file_error("open it")}};
    std::string bytes(static_cast<std::size_t>(range->count), '\0');
    file.seekg(static_cast<std::streamoff>(range->offset));
    if (!file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) return changed();
    return FilePart{std::move(bytes), now->size};
  }

  [[nodiscard]] Result<Pointer> held() const override {
    const Result<Stamp> now = stamp();
    if (!now) return {std::nullopt, now.diagnostics()};
    return Pointer(std::make_shared<DiskFile>(path_, false, *now));
  }

private:
  static Result<FilePart> changed() {
    return {std::nullopt, {make_error(Code::file_error, "it has changed since it was opened")}};
  }

  [[nodiscard]] Result<Stamp> stamp() const {
    if (outside_) {
      return {std::nullopt,
              {make_error(Code::unsafe_path, "it is a link that leads outside the given folders")}};
    }
    std::error_code error;
    Stamp now{{}, fs::file_size(path_, error)};
    if (!error) now.time = fs::last_write_time(path_, error);
    if (error) return {std::nullopt, {make_error(Code::file_error, error.message())}};
    return now;
  }

  fs::path path_;
  std::optional<Stamp> stamp_;
  bool outside_;
};

bool lies_within(const fs::path& path, const Roots& roots) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  return !error && std::any_of(roots.begin(), roots.end(), [&](const fs::path& root) {
    return std::mismatch(root.begin(), root.end(), real.begin(), real.end()).first == root.end();
  });
}

/// The name as it is spelled, or else in any case.
std::optional<fs::path> find_child(const fs::path& folder, std::string_view name,
                                   const Roots& roots) {
  std::error_code error;
  if (fs::path exact = folder / path_of(name); fs::exists(exact, error)) return exact;
  if (!lies_within(folder, roots)) return std::nullopt;
  const std::string folded = folded_path(name);
  std::optional<fs::path> found;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    // Of several spellings, pick the one that sorts first, since a listing's order is arbitrary.
    if (folded_path(utf8_of(at->path().filename())) == folded && (!found || at->path() < *found)) {
      found = at->path();
    }
  }
  return found;
}

} // namespace

void add_root(Roots& roots, const fs::path& path) {
  std::error_code error;
  if (fs::path real = fs::canonical(path, error); !error) roots.push_back(std::move(real));
}

Extent disk_file(fs::path path) { return {std::make_shared<DiskFile>(std::move(path), false)}; }

Result<std::vector<ListedFile>> list_folder(const fs::path& folder, const Roots& roots,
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
    std::error_code ignored;
    if (!at->is_regular_file(ignored)) continue;
    const bool outside = at->is_symlink(ignored) && !lies_within(at->path(), roots);
    files.push_back({folded_path(utf8_of(at->path().lexically_relative(folder))),
                     {std::make_shared<DiskFile>(at->path(), outside)}});
  }
  if (error) return {std::nullopt, {make_error(Code::file_error, error.message())}};
  std::sort(files.begin(), files.end(), [](const ListedFile& a, const ListedFile& b) {
    return a.name != b.name ? a.name < b.name : a.path() < b.path();
  });
  return files;
}

std::optional<Extent> find_on_disk(const fs::path& folder, std::string_view path,
                                   const Roots& roots) {
  std::string spelled = to_utf8(path);
  std::replace(spelled.begin(), spelled.end(), '\\', '/');
  if (is_absolute(spelled) || spelled.find('\0') != std::string::npos) return std::nullopt;
  std::error_code error;
  std::optional<fs::path> at = fs::canonical(folder, error);
  for (std::string_view rest = spelled; !error && at && !rest.empty();) {
    const std::string_view step = take_step(rest);
    if (step == "..") {
      at = at->parent_path();
    } else if (!step.empty() && step != ".") {
      at = find_child(*at, step, roots);
    }
  }
  if (error || !at || !fs::is_regular_file(*at, error)) return std::nullopt;
  const bool outside = !lies_within(*at, roots);
  // Only a link is worth a warning. A name that climbs out is simply not found.
  if (outside && leaves_its_folder(path)) return std::nullopt;
  return Extent{std::make_shared<DiskFile>(*at, outside)};
}

} // namespace quakemap::detail
