#pragma once

#include <quakemap/core/code.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace quakemap {

enum class Severity : std::uint8_t {
  warning = 0, ///< The work went on. The message says what, if anything, it cost.
  error = 1,   ///< The result is missing or, with recovery on, incomplete.
};

constexpr std::string_view to_string(Severity severity) {
  return severity == Severity::error ? "error" : "warning";
}

/// A place in a text.
struct Location {
  std::uint32_t line = 0;   ///< From 1. 0 means no place, as for a file that cannot be opened.
  std::uint32_t column = 0; ///< From 1, in bytes.
  std::uint32_t offset = 0; ///< Bytes from the start of the text.

  friend constexpr bool operator==(const Location&, const Location&) = default;
};

/// One problem. It owns its text, so it outlives the input.
///
/// `message` and `excerpt` may hold any bytes from the input. format_diagnostic() in
/// <quakemap/core/report.hpp> makes them safe for a terminal.
struct Diagnostic {
  Code code = Code::invalid_argument;
  Severity severity = Severity::error;
  std::string message{}; ///< For a mapper to read. The wording may change between releases.
  Location location{};
  std::optional<std::uint32_t> entity{}; ///< Index in the map, from 0.
  std::optional<std::uint32_t> brush{};  ///< Index among the entity's brushes, from 0.
  std::optional<std::uint32_t> face{};   ///< Index among the brush's faces, from 0.
  std::string excerpt{};                 ///< The line at `location`, shortened if it is long.
  std::uint32_t excerpt_offset = 0;      ///< Where `location` falls in `excerpt`, in bytes.
  /// The file that `location` is in, where a call reads several. Empty for the call's own input.
  std::string file{};

  friend bool operator==(const Diagnostic&, const Diagnostic&) = default;
};

} // namespace quakemap
