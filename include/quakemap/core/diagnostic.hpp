#pragma once

#include <quakemap/core/code.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace quakemap {

/// How serious a diagnostic is.
enum class Severity : std::uint8_t {
  warning = 0, ///< The work continued. The message says what, if anything, was left out.
  error = 1,   ///< The result is missing or, with recovery on, incomplete.
};

/// Returns "warning" or "error".
constexpr std::string_view to_string(Severity severity) {
  return severity == Severity::error ? "error" : "warning";
}

/// A position in a text.
struct Location {
  /// Counted from 1. 0 means no position, as for a file that cannot be opened.
  std::uint32_t line = 0;
  std::uint32_t column = 0; ///< Counted from 1, in bytes.
  std::uint32_t offset = 0; ///< Bytes from the start of the text.

  friend constexpr bool operator==(const Location&, const Location&) = default;
};

/// One warning or error. A diagnostic owns its strings, so it may outlive the input.
///
/// `message` and `excerpt` may hold any bytes from the input. format_diagnostic() in
/// <quakemap/core/report.hpp> makes them safe for a terminal.
struct Diagnostic {
  Code code = Code::invalid_argument;  ///< The kind of problem. Test this rather than `message`.
  Severity severity = Severity::error; ///< Whether the problem is a warning or an error.
  /// The problem in words, for a mapper to read. The wording may change between releases.
  std::string message{};
  /// Where the problem is in the input. Its line is 0 if there is no position.
  Location location{};
  std::optional<std::uint32_t> entity{}; ///< The entity's index in the map, from 0.
  std::optional<std::uint32_t> brush{};  ///< The brush's index in its entity, from 0.
  std::optional<std::uint32_t> face{};   ///< The face's index in its brush, from 0.
  std::string excerpt{};                 ///< The line at `location`, shortened if it is long.
  std::uint32_t excerpt_offset = 0;      ///< Where `location` falls in `excerpt`, in bytes.
  /// The file that `location` is in, for calls that read several files. Empty for the call's own
  /// input.
  std::string file{};

  friend bool operator==(const Diagnostic&, const Diagnostic&) = default;
};

} // namespace quakemap
