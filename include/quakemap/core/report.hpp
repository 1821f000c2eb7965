#pragma once

// Text for a terminal or for JSON. These functions are in the compiled library, quakemap::quakemap.

#include <quakemap/core/diagnostic.hpp>

#include <span>
#include <string>
#include <string_view>

namespace quakemap {

struct ReportOptions {
  bool color = false; ///< Use ANSI colours.
};

/// A diagnostic as compilers print them: `file:line:column: severity: message [code]`, then the
/// source line and a caret. It ends in a line feed, and all input text in it is printable().
/// Diagnostic::file, if it is set, takes the place of `file`.
[[nodiscard]] std::string format_diagnostic(const Diagnostic& diagnostic, std::string_view file,
                                            const ReportOptions& options = {});

/// The same for each in turn.
[[nodiscard]] std::string format_diagnostics(std::span<const Diagnostic> diagnostics,
                                             std::string_view file,
                                             const ReportOptions& options = {});

/// `text` as one line of valid UTF-8 that cannot steer a terminal. Control characters, changes of
/// writing direction and bytes that are not UTF-8 become escapes such as `\x1b`.
[[nodiscard]] std::string printable(std::string_view text);

/// `text` as a JSON string, with its quotes, that cannot steer a terminal either. Text that is not
/// UTF-8 is taken byte by byte as Latin-1.
[[nodiscard]] std::string json_string(std::string_view text);

} // namespace quakemap
