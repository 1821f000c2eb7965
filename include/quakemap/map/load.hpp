#pragma once

// A file to a Map.

#include <quakemap/core/detail/file.hpp>
#include <quakemap/map/parse.hpp>

#include <cstdio>
#include <filesystem>
#include <utility>

namespace quakemap {

namespace detail {

inline Result<Map> parse_file(Result<FileBytes> file, const ParseOptions& options) {
  if (!file) return {std::nullopt, std::move(file).diagnostics()};
  return parse_bytes(file->bytes, file->owner, options);
}

} // namespace detail

/// Reads a file and parses it as parse() does. It fails with `file-error` if the file cannot be
/// read.
inline Result<Map> load(const std::filesystem::path& path, const ParseOptions& options = {}) {
  return detail::parse_file(detail::read_file(path, options.limits), options);
}

/// Reads the rest of a stream, such as standard input, and parses it as parse() does. The stream
/// must be open in binary mode. It fails with `file-error` if the stream cannot be read.
inline Result<Map> load(std::FILE* stream, const ParseOptions& options = {}) {
  return detail::parse_file(detail::read_stream(stream, 0, options.limits), options);
}

} // namespace quakemap
