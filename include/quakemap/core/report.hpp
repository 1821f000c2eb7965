#pragma once

// Text for a terminal or for JSON. These functions are in the compiled library, quakemap::quakemap.

#include <quakemap/core/diagnostic.hpp>

#include <span>
#include <string>
#include <string_view>

namespace quakemap {

/// Options for format_diagnostic() and format_diagnostics().
struct ReportOptions {
  bool color = false; ///< Use ANSI colours.
};

/// Formats a diagnostic as compilers do: `file:line:column: severity: message [code]`, then the
/// source line and a caret. The result ends in a line feed, and all input text in it has been
/// through printable(). Diagnostic::file, if set, is printed instead of `file`.
[[nodiscard]] std::string format_diagnostic(const Diagnostic& diagnostic, std::string_view file,
                                            const ReportOptions& options = {});

/// Formats each diagnostic with format_diagnostic(), and returns the results joined in order.
[[nodiscard]] std::string format_diagnostics(std::span<const Diagnostic> diagnostics,
                                             std::string_view file,
                                             const ReportOptions& options = {});

/// Returns `text` as one line of valid UTF-8 that is safe to print to a terminal. Control
/// characters, changes of writing direction and bytes that are not UTF-8 become escapes such as
/// `\x1b`.
[[nodiscard]] std::string printable(std::string_view text);

/// Returns `text` as a quoted JSON string that is safe to print to a terminal. Text that is not
/// UTF-8 is read byte by byte as Latin-1.
[[nodiscard]] std::string json_string(std::string_view text);

} // namespace quakemap
