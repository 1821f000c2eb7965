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

/// parse() for a file. It fails with the code `file-error` if the file cannot be read.
inline Result<Map> load(const std::filesystem::path& path, const ParseOptions& options = {}) {
  return detail::parse_file(detail::read_file(path, options.limits), options);
}

/// The same for the rest of a stream that is open in binary mode, such as standard input.
inline Result<Map> load(std::FILE* stream, const ParseOptions& options = {}) {
  return detail::parse_file(detail::read_stream(stream, 0, options.limits), options);
}

} // namespace quakemap
