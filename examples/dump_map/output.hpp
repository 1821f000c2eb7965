#pragma once

#include "options.hpp"

#include <quakemap/core/diagnostic.hpp>

#include <fmt/format.h>

#include <cstdio>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace dump_map {

/// Standard output through a buffer, so that a large map is neither held whole nor written in
/// small pieces.
class Output {
public:
  void write(std::string_view text) {
    buffer_.append(text);
    flush_if_full();
  }

  template <class... Args> void print(fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to(fmt::appender(buffer_), format, std::forward<Args>(args)...);
    flush_if_full();
  }

  /// Returns whether everything so far has been written.
  bool flush();

private:
  void flush_if_full() {
    if (buffer_.size() >= std::size_t{1} << 16U) flush();
  }

  fmt::memory_buffer buffer_;
};

/// Writes what is left, and reports if that fails.
bool finish(Output& out);

/// Returns the exit code for these diagnostics.
ExitCode outcome_of(std::span<const quakemap::Diagnostic> diagnostics, const Options& options);

/// Prints to standard error, in colour if that is a terminal and NO_COLOR is not set.
void report(std::span<const quakemap::Diagnostic> diagnostics, std::string_view file);

/// Prints one of dump_map's own errors to standard error, as report() does.
void report_error(quakemap::Code code, std::string message, std::string_view file);

} // namespace dump_map
