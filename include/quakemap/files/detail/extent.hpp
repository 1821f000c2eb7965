#pragma once

// Files on disk, in memory and inside archives, handled alike.

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/result.hpp>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace quakemap::detail {

inline constexpr std::uint64_t to_the_end = std::numeric_limits<std::uint64_t>::max();
inline constexpr std::uint64_t largest_read = std::uint64_t{1} << 30U;

/// Which of a file's bytes are wanted. Those past its end are left out.
struct ByteRange {
  std::uint64_t offset = 0;
  std::uint64_t count = to_the_end;
  std::uint64_t most = largest_read; ///< If the range has more bytes than this, nothing is read.

  [[nodiscard]] Result<ByteRange> within(std::uint64_t total) const {
    const std::uint64_t start = std::min(offset, total);
    const ByteRange range{start, std::min(count, total - start), most};
    if (range.count <= most) return range;
    return {std::nullopt,
            {make_error(Code::limit_exceeded,
                        "it is larger than " + std::to_string(most >> 20U) + " MiB")}};
  }
};

/// Some of a file's bytes.
struct FilePart {
  std::string bytes;
  std::uint64_t total = 0; ///< The size of the whole file.
};

/// The diagnostic, with its message as the reason why `what` cannot be read.
inline Diagnostic unreadable(std::string_view what, Diagnostic reason) {
  reason.message = "cannot read " + std::string(what) + ": " + reason.message;
  return reason;
}

/// Where one file's bytes are. Any number of threads may read it.
class Store {
public:
  using Pointer = std::shared_ptr<const Store>;

  Store() = default;
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  virtual ~Store() = default;

  /// Its path, or that of the archive that it is in.
  [[nodiscard]] virtual std::string path() const = 0;
  [[nodiscard]] virtual Result<FilePart> read(ByteRange wanted) const = 0;
  /// The same bytes in a form that suits an archive: reads at any offset are cheap, and never
  /// return bytes from a later version of the file.
  [[nodiscard]] virtual Result<Pointer> held() const;
};

class MemoryStore final : public Store {
public:
  MemoryStore(std::string path, std::shared_ptr<const std::string> bytes)
      : path_(std::move(path)), bytes_(std::move(bytes)) {}

  [[nodiscard]] std::string path() const override { return path_; }

  [[nodiscard]] Result<FilePart> read(ByteRange wanted) const override {
    const Result<ByteRange> range = wanted.within(bytes_->size());
    if (!range) return {std::nullopt, range.diagnostics()};
    return FilePart{bytes_->substr(static_cast<std::size_t>(range->offset),
                                   static_cast<std::size_t>(range->count)),
                    bytes_->size()};
  }

  [[nodiscard]] Result<Pointer> held() const override {
    return Pointer(std::make_shared<MemoryStore>(path_, bytes_));
  }

private:
  std::string path_;
  std::shared_ptr<const std::string> bytes_;
};

inline Result<Store::Pointer> Store::held() const {
  Result<FilePart> all = read({});
  if (!all) return {std::nullopt, std::move(all).diagnostics()};
  return Pointer(
      std::make_shared<MemoryStore>(path(), std::make_shared<std::string>(std::move(all->bytes))));
}

/// A whole store, or a range of bytes in a store from Store::held().
struct Extent {
  Store::Pointer store;
  std::uint64_t offset = 0;
  std::uint64_t size = to_the_end;

  [[nodiscard]] Extent part(std::uint64_t at, std::uint64_t count) const {
    return {store, offset + at, count};
  }

  [[nodiscard]] std::string quoted_path() const { return '\'' + store->path() + '\''; }

  [[nodiscard]] Result<FilePart> read(ByteRange wanted = {}) const {
    if (size == to_the_end) return store->read(wanted);
    Result<ByteRange> range = wanted.within(size);
    if (!range) return {std::nullopt, range.diagnostics()};
    range->offset += offset;
    Result<FilePart> found = store->read(*range);
    if (found) found->total = size;
    return found;
  }

  /// See Store::held(). The result knows its size.
  [[nodiscard]] Result<Extent> held() const {
    if (size != to_the_end) return *this;
    const Result<Store::Pointer> steady = store->held();
    if (!steady) return {std::nullopt, steady.diagnostics()};
    const Result<FilePart> start = (*steady)->read({.count = 0});
    if (!start) return {std::nullopt, start.diagnostics()};
    return Extent{*steady, 0, start->total};
  }
};

struct ListedFile {
  std::string name; ///< Folded, and relative to its folder or archive.
  Extent extent;
  bool packed = false; ///< It is in an archive.

  /// For messages, and to tell one file from another.
  [[nodiscard]] std::string path() const {
    return packed ? extent.store->path() + '/' + name : extent.store->path();
  }
};

} // namespace quakemap::detail
