#pragma once

// Decoding one piece of a map on its own.

#include <quakemap/core/result.hpp>
#include <quakemap/parse/detail/input.hpp>
#include <quakemap/parse/detail/reading.hpp>

#include <optional>

namespace quakemap::detail {

/// Runs `decode(reading)`, which returns an optional, over all of `source`, and shifts the
/// diagnostics' locations to the piece's position in its file.
template <class T, class Decode>
Result<T> decode_piece(const Source& source, const Limits& limits, Decode decode) {
  if (source.text.size() > file_size_limit(limits)) return {std::nullopt, {file_too_large(limits)}};
  Reading reading(Cursor(source.text), limits, false);
  reading.cursor.skip_space();
  std::optional<T> value = decode(reading);
  reading.cursor.skip_space();
  if (value && !reading.cursor.done()) {
    reading.report_unexpected("nothing more");
    value.reset();
  }
  std::vector<Diagnostic> diagnostics = reading.diagnostics.take();
  for (Diagnostic& diagnostic : diagnostics) {
    Location& place = diagnostic.location;
    if (source.location.line == 0 || place.line == 0) continue;
    if (place.line == 1) place.column += source.location.column - 1;
    place.line += source.location.line - 1;
    place.offset += source.location.offset;
  }
  if (!value) return {std::nullopt, std::move(diagnostics)};
  return {std::move(*value), std::move(diagnostics)};
}

} // namespace quakemap::detail
