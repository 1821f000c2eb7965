#include "output.hpp"

#include "system.hpp"

#include <quakemap/core/report.hpp>

#include <cerrno>
#include <string>
#include <system_error>

namespace dump_map {

bool Output::flush() {
  const bool written = std::fwrite(buffer_.data(), 1, buffer_.size(), stdout) == buffer_.size();
  buffer_.clear();
  return written && std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
}

bool finish(Output& out) {
  if (out.flush()) return true;
  report_error(quakemap::Code::file_error,
               "cannot write: " + std::generic_category().message(errno), "<stdout>");
  return false;
}

ExitCode outcome_of(std::span<const quakemap::Diagnostic> diagnostics, const Options& options) {
  ExitCode outcome = ExitCode::done;
  for (const quakemap::Diagnostic& item : diagnostics) {
    const bool is_error = item.severity == quakemap::Severity::error;
    if (is_error &&
        (item.code == quakemap::Code::file_error || item.code == quakemap::Code::bad_archive ||
         item.code == quakemap::Code::invalid_argument)) {
      return ExitCode::bad_usage_or_file;
    }
    if (is_error || options.strict) outcome = ExitCode::bad_map;
  }
  return outcome;
}

void report(std::span<const quakemap::Diagnostic> diagnostics, std::string_view file) {
  if (diagnostics.empty()) return;
  const quakemap::ReportOptions options{.color = errors_take_color()};
  const std::string text = quakemap::format_diagnostics(diagnostics, file, options);
  static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
}

void report_error(quakemap::Code code, std::string message, std::string_view file) {
  const quakemap::Diagnostic error{.code = code, .message = std::move(message)};
  report({&error, 1}, file);
}

} // namespace dump_map
