// PK3 and PK4 through minizip, which reads from an Extent and never from the disk itself.

#include "zip.hpp"

#include <quakemap/files/detail/archive.hpp>
#include <quakemap/files/detail/names.hpp>

#ifdef QUAKEMAP_HAS_MINIZIP

#include <unzip.h>

#include <algorithm>
#include <mutex>

namespace quakemap::detail {
namespace {

constexpr std::uint64_t zip_block_size = 1U << 16U;

/// minizip's handle, with the current block of the archive cached because minizip reads a byte at a
/// time.
class ZipReader {
public:
  explicit ZipReader(Extent zip) : zip_(std::move(zip)) {
    zlib_filefunc64_def calls{};
    calls.opaque = this;
    calls.zopen64_file = [](voidpf self, const void*, int) { return self; };
    calls.zclose_file = calls.zerror_file = [](voidpf, voidpf) { return 0; };
    calls.ztell64_file = [](voidpf self, voidpf) -> ZPOS64_T { return from(self).position_; };
    calls.zseek64_file = [](voidpf self, voidpf, ZPOS64_T offset, int origin) -> long {
      from(self).seek(offset, origin);
      return 0;
    };
    calls.zread_file = [](voidpf self, voidpf, void* out, uLong size) {
      return static_cast<uLong>(from(self).read(static_cast<char*>(out), size));
    };
    handle_ = unzOpen2_64("", &calls);
  }

  ZipReader(const ZipReader&) = delete;
  ZipReader& operator=(const ZipReader&) = delete;
  ~ZipReader() {
    if (handle_ != nullptr) unzClose(handle_);
  }

  /// Null if the archive has no directory.
  [[nodiscard]] unzFile handle() const { return handle_; }

  /// Returns the archive's read error if there was one, or else an error with the message `damage`.
  [[nodiscard]] std::vector<Diagnostic> failure(std::string damage) const {
    return trouble_.empty() ? archive_error(std::move(damage)) : trouble_;
  }

private:
  static ZipReader& from(voidpf self) { return *static_cast<ZipReader*>(self); }

  void seek(std::uint64_t offset, int origin) {
    if (origin == ZLIB_FILEFUNC_SEEK_SET) position_ = 0;
    if (origin == ZLIB_FILEFUNC_SEEK_END) position_ = zip_.size;
    position_ += offset;
  }

  std::size_t read(char* out, std::size_t size) {
    std::size_t done = 0;
    while (done < size && position_ < zip_.size) {
      if (position_ - block_start_ >= block_.size()) {
        const std::uint64_t start = position_ - position_ % zip_block_size;
        Result<FilePart> part = zip_.read({start, zip_block_size});
        trouble_ = part.diagnostics();
        if (!part) break;
        block_ = std::move(part->bytes);
        block_start_ = start;
      }
      const std::size_t count =
          block_.copy(out + done, size - done, static_cast<std::size_t>(position_ - block_start_));
      done += count;
      position_ += count;
    }
    return done;
  }

  Extent zip_;
  std::uint64_t position_ = 0;
  std::uint64_t block_start_ = 0;
  std::string block_;
  std::vector<Diagnostic> trouble_;
  unzFile handle_ = nullptr;
};

/// Lends a reader to each thread that unpacks, since opening one costs a search for the directory.
class ZipArchive {
public:
  explicit ZipArchive(Extent zip) : zip_(std::move(zip)) {}

  [[nodiscard]] std::string path() const { return zip_.store->path(); }

  std::unique_ptr<ZipReader> lend() {
    if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
      std::unique_ptr<ZipReader> reader = std::move(idle_.back());
      idle_.pop_back();
      return reader;
    }
    return std::make_unique<ZipReader>(zip_);
  }

  void take_back(std::unique_ptr<ZipReader> reader) {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(reader));
  }

private:
  Extent zip_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<ZipReader>> idle_;
};

class ZipEntry final : public Store {
public:
  ZipEntry(std::shared_ptr<ZipArchive> archive, unz64_file_pos place, const unz_file_info64& info)
      : archive_(std::move(archive)), place_(place), size_(info.uncompressed_size),
        readable_((info.flag & 1U) == 0 &&
                  (info.compression_method == 0 || info.compression_method == Z_DEFLATED)) {}

  [[nodiscard]] std::string path() const override { return archive_->path(); }

  [[nodiscard]] Result<FilePart> read(ByteRange wanted) const override {
    if (!readable_) {
      return {std::nullopt, archive_error("it is encrypted, or packed otherwise than by deflate")};
    }
    const Result<ByteRange> range = wanted.within(size_);
    if (!range) return {std::nullopt, range.diagnostics()};
    std::unique_ptr<ZipReader> reader = archive_->lend();
    std::optional<std::string> bytes = unpack(reader->handle(), range->offset + range->count);
    if (!bytes) return {std::nullopt, reader->failure("its packed bytes are damaged")};
    archive_->take_back(std::move(reader));
    bytes->erase(0, static_cast<std::size_t>(range->offset));
    return FilePart{*std::move(bytes), size_};
  }

private:
  /// Unpacks the first `count` bytes. Memory grows only as bytes arrive, since the directory's
  /// sizes may be false.
  std::optional<std::string> unpack(unzFile zip, std::uint64_t count) const {
    if (unzGoToFilePos64(zip, &place_) != UNZ_OK || unzOpenCurrentFile(zip) != UNZ_OK) return {};
    std::string bytes;
    while (bytes.size() < count) {
      const std::size_t done = bytes.size();
      const auto step = static_cast<unsigned>(std::min(count - done, 16 * zip_block_size));
      bytes.resize(done + step);
      if (unzReadCurrentFile(zip, &bytes[done], step) != static_cast<int>(step)) return {};
    }
    // This compares the checksum, if all was read.
    return unzCloseCurrentFile(zip) == UNZ_OK ? std::optional(std::move(bytes)) : std::nullopt;
  }

  std::shared_ptr<ZipArchive> archive_;
  unz64_file_pos place_;
  std::uint64_t size_;
  bool readable_;
};

} // namespace

Result<std::vector<ListedFile>> list_zip(const Extent& zip, const FileOptions& options) {
  // An empty ZIP starts with the end of its directory, which minizip takes for having none.
  const Result<FilePart> start = zip.read({.count = 4});
  if (start && start->bytes == "PK\5\6") return std::vector<ListedFile>();
  const auto archive = std::make_shared<ZipArchive>(zip);
  std::unique_ptr<ZipReader> reader = archive->lend();
  unzFile handle = reader->handle();
  unz_global_info64 all{};
  // minizip reads zeros past the end, so an archive that is cut off there seems to be empty.
  if (unzGetGlobalInfo64(handle, &all) != UNZ_OK || all.number_entry == 0) {
    return {std::nullopt, reader->failure("it is cut off or damaged: it has no ZIP directory")};
  }
  if (all.number_entry > options.max_files) {
    return {std::nullopt, {limit_error("its count of entries", "max_files", options.max_files)}};
  }
  std::vector<ListedFile> files;
  std::uint64_t room = options.max_unpacked_size;
  std::string name(1U << 16U, '\0'); // No name is longer.
  for (std::uint64_t i = 0; i < all.number_entry; ++i) {
    unz_file_info64 info{};
    unz64_file_pos place{};
    if ((i == 0 ? unzGoToFirstFile(handle) : unzGoToNextFile(handle)) != UNZ_OK ||
        unzGetCurrentFileInfo64(handle, &info, name.data(), static_cast<uLong>(name.size()),
                                nullptr, 0, nullptr, 0) != UNZ_OK ||
        unzGetFilePos64(handle, &place) != UNZ_OK) {
      return {std::nullopt, reader->failure("its entry " + std::to_string(i + 1) + " is damaged")};
    }
    if (info.uncompressed_size > room) {
      return {std::nullopt,
              {make_error(Code::limit_exceeded,
                          "what it unpacks to passes the limit max_unpacked_size (" +
                              std::to_string(options.max_unpacked_size) + ")")}};
    }
    room -= info.uncompressed_size;
    std::string folded = folded_path({name.data(), info.size_filename});
    if (folded.ends_with('/')) continue;
    files.push_back({std::move(folded), {std::make_shared<ZipEntry>(archive, place, info)}, true});
  }
  archive->take_back(std::move(reader));
  return files;
}

} // namespace quakemap::detail

#else

namespace quakemap::detail {

Result<std::vector<ListedFile>> list_zip(const Extent& /*zip*/, const FileOptions& /*options*/) {
  return {std::nullopt, archive_error("it is a ZIP file, and this build was made without minizip; "
                                      "unpack it into a folder")};
}

} // namespace quakemap::detail

#endif
