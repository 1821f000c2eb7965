#pragma once

// Whole files through standard I/O.

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/limits.hpp>
#include <quakemap/core/result.hpp>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

namespace quakemap::detail {

struct FileCloser {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};

using File = std::unique_ptr<std::FILE, FileCloser>;

/// As std::fopen, for any path that the system can name.
inline File open_file(const std::filesystem::path& path, std::string_view mode) {
#ifdef _WIN32
  return File(_wfopen(path.c_str(), std::wstring(mode.begin(), mode.end()).c_str()));
#else
  return File(std::fopen(path.c_str(), std::string(mode).c_str()));
#endif
}

/// "cannot `action`: " and the reason in errno.
inline Diagnostic file_error(std::string_view action) {
  const std::string reason = std::generic_category().message(errno);
  return make_error(Code::file_error, "cannot " + std::string(action) + ": " + reason);
}

struct FileBytes {
  std::shared_ptr<const void> owner;
  std::string_view bytes;
};

/// Memory that is not cleared first, which would fault in every page an extra time.
inline std::shared_ptr<char> uncleared_bytes(std::size_t size) {
  return {std::allocator<char>().allocate(size),
          [size](char* bytes) { std::allocator<char>().deallocate(bytes, size); }};
}

/// Reads to the end of a file or pipe that probably has `expected` bytes.
inline Result<FileBytes> read_stream(std::FILE* file, std::uintmax_t expected,
                                     const Limits& limits) {
  const std::size_t most = file_size_limit(limits);
  if (expected > most) return {std::nullopt, {file_too_large(limits)}};
  std::size_t room = static_cast<std::size_t>(expected) + 1;
  std::size_t size = 0;
  std::shared_ptr<char> buffer = uncleared_bytes(room);
  while ((size += std::fread(buffer.get() + size, 1, room - size, file)) == room) {
    if (size > most) return {std::nullopt, {file_too_large(limits)}};
    room = size + std::min(std::max<std::size_t>(size, 1U << 16U), most + 1 - size);
    const std::shared_ptr<char> smaller = std::exchange(buffer, uncleared_bytes(room));
    std::memcpy(buffer.get(), smaller.get(), size);
  }
  if (std::ferror(file) != 0) return {std::nullopt, {file_error("read this file")}};
  return FileBytes{buffer, {buffer.get(), size}};
}

inline Result<FileBytes> read_file(const std::filesystem::path& path, const Limits& limits) {
  const File file = open_file(path, "rb");
  if (!file) return {std::nullopt, {file_error("open this file")}};
  std::error_code no_size;
  const std::uintmax_t size = std::filesystem::file_size(path, no_size);
  return read_stream(file.get(), no_size ? 0 : size, limits);
}

} // namespace quakemap::detail
