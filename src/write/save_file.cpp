#include <quakemap/core/detail/file.hpp>
#include <quakemap/core/save_file.hpp>

#include <fmt/format.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <deque>
#include <optional>
#include <system_error>
#include <utility>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace quakemap {
namespace detail {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32

bool may_write(const fs::path& path) { return _waccess(path.c_str(), 2) == 0; }
bool flush_to_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }
void flush_folder(const fs::path& /*folder*/) {}
void copy_access(const fs::path& /*from*/, std::FILE* /*to*/) {}

#else

bool may_write(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }

/// EINVAL comes from a file system that does not support flushing.
bool flush_to_disk(std::FILE* file) { return fsync(fileno(file)) == 0 || errno == EINVAL; }

/// Makes the rename durable. If this fails, a crash still leaves either the old or the new file
/// intact.
void flush_folder(const fs::path& folder) {
  const int descriptor = open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

/// Copies a file's access rights, as far as the file system and the user's own rights allow.
void copy_access(const fs::path& from, std::FILE* to) {
  struct stat old{};
  if (stat(from.c_str(), &old) != 0) return;
  const int descriptor = fileno(to);
  [[maybe_unused]] const bool owned = fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                                      fchown(descriptor, static_cast<uid_t>(-1), old.st_gid) == 0;
  fchmod(descriptor, old.st_mode & 0777U);
}

#endif

Diagnostic failure(std::string_view action, std::error_code error) {
  return make_error(Code::file_error, fmt::format("cannot {}: {}", action, error.message()));
}

bool write_all(std::FILE* file, std::string_view bytes) {
  return (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size()) &&
         std::fflush(file) == 0;
}

/// Unlike canonical(), this also follows a link to a file that does not exist yet.
fs::path behind_links(fs::path path) {
  constexpr int most_links = 64;
  for (int i = 0; i < most_links; ++i) {
    std::error_code not_a_link;
    const fs::path target = fs::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / target;
  }
  return path;
}

/// A new file that is removed again unless it is renamed.
class TemporaryFile {
public:
  explicit TemporaryFile(const fs::path& folder) {
    const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
    for (int attempt = 0; attempt < 100; ++attempt) {
      fs::path name =
          folder / fmt::format(".quakemap-{:x}-{}-{}.tmp", now, fmt::ptr(this), attempt);
      file_ = open_file(name, "wbx");
      if (file_) path_ = std::move(name);
      if (file_ || errno != EEXIST) break;
    }
  }

  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;

  ~TemporaryFile() {
    file_.reset();
    std::error_code ignored;
    if (!path_.empty()) fs::remove(path_, ignored);
  }

  [[nodiscard]] std::FILE* stream() const { return file_.get(); }
  bool close() { return std::fclose(file_.release()) == 0; }

  std::error_code rename(const fs::path& target) {
    std::error_code error;
    fs::rename(path_, target, error);
    if (!error) path_.clear();
    return error;
  }

private:
  File file_;
  fs::path path_;
};

/// New bytes for a file, which replace the old ones in a second step.
class Replacement {
public:
  std::optional<Diagnostic> write(const fs::path& path, std::string_view bytes) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) return write_beside(path, bytes);
    if (error) return failure("write this file", error);
    if (fs::is_regular_file(status)) {
      // A rename checks only the folder's permissions, and would replace a read-only file.
      return may_write(path) ? write_beside(path, bytes) : file_error("write this file");
    }
    const File file = open_file(path, "wb");
    if (!file || !write_all(file.get(), bytes)) return file_error("write this file");
    return std::nullopt;
  }

  std::optional<Diagnostic> commit() {
    if (!temporary_) return std::nullopt;
    if (const std::error_code error = temporary_->rename(target_)) {
      return failure("replace this file", error);
    }
    flush_folder(target_.parent_path());
    return std::nullopt;
  }

private:
  std::optional<Diagnostic> write_beside(const fs::path& path, std::string_view bytes) {
    target_ = behind_links(path);
    TemporaryFile& temporary = temporary_.emplace(target_.parent_path());
    if (temporary.stream() == nullptr) return file_error("create a file in this folder");
    copy_access(target_, temporary.stream());
    if (!write_all(temporary.stream(), bytes) || !flush_to_disk(temporary.stream()) ||
        !temporary.close()) {
      return file_error("write this file");
    }
    return std::nullopt;
  }

  fs::path target_;
  std::optional<TemporaryFile> temporary_;
};

Result<std::size_t> failure_of(const FileToSave& file, Diagnostic error) {
  if (!file.label.empty()) error.message = fmt::format("'{}': {}", file.label, error.message);
  return {std::nullopt, {std::move(error)}};
}

} // namespace

Result<std::size_t> save_together(std::span<const FileToSave> files) {
  std::deque<Replacement> replacements;
  std::size_t total = 0;
  for (const FileToSave& file : files) {
    if (auto error = replacements.emplace_back().write(file.path, file.bytes)) {
      return failure_of(file, *error);
    }
    total += file.bytes.size();
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (auto error = replacements[i].commit()) return failure_of(files[i], *error);
  }
  return total;
}

} // namespace detail

Result<std::size_t> save_file(const std::filesystem::path& path, std::string_view bytes) {
  const detail::FileToSave file{path, bytes};
  return detail::save_together({&file, 1});
}

} // namespace quakemap
