#pragma once

// Opening a foreign level's text, and diagnostics that point into it.

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/import/source.hpp>
#include <quakemap/parse/detail/input.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace quakemap::detail {

/// The text without the marks that editors put before and after it, and as UTF-8 if it is UTF-16.
inline Result<std::string> foreign_text(std::string_view bytes, const Limits& limits) {
  if (bytes.size() > file_size_limit(limits)) return {std::nullopt, {file_too_large(limits)}};
  if (const char* problem = encoding_problem(bytes)) {
    return {std::nullopt, {located(make_error(Code::bad_encoding, problem), {}, {1, 1, 0})}};
  }
  const Encoding encoding = encoding_of(bytes);
  std::string text =
      encoding == Encoding::bytes ? std::string(bytes) : utf16_to_utf8(bytes, encoding);
  std::size_t start = 0;
  while (std::string_view(text).substr(start).starts_with(utf8_mark)) start += utf8_mark.size();
  text.erase(0, start);
  while (text.ends_with('\0') || text.ends_with('\x1A')) text.pop_back();
  return text;
}

/// The end of the line that starts at `first`, and the start of the next.
inline std::pair<std::size_t, std::size_t> line_from(std::string_view text, std::size_t first) {
  std::size_t end = first;
  while (end < text.size() && !is_line_end(text[end])) ++end;
  if (text.substr(end, 3) == "\r\r\n") return {end, end + 3};
  return {end, end + (text.substr(end, 2) == "\r\n" ? 2 : 1)};
}

class ImportReport {
public:
  ImportReport(ImportText text, const Limits& limits)
      : text_(std::move(text)), list_(limits.max_diagnostics) {}

  void add(Diagnostic diagnostic, ImportPlace place) {
    if (list_.overflowed() && diagnostic.severity == Severity::warning) return;
    if (!text_ || place.file >= text_->size() || place.location.line == 0) {
      list_.add(std::move(diagnostic));
      return;
    }
    if (place.file != 0) {
      const ImportFile& file = (*text_)[place.file];
      diagnostic.message = "in " + quote(file.name) + ", line " +
                           std::to_string(place.location.line) + ": " + diagnostic.message;
      place.location = file.included_at;
    }
    list_.add(located(std::move(diagnostic), text_->front().text, place.location));
  }

  void warn(Code code, std::string message, ImportPlace place) {
    add(make_warning(code, std::move(message)), place);
  }

  void error(Code code, std::string message, ImportPlace place) {
    add(make_error(code, std::move(message)), place);
  }

  /// Whether `count` is within the limit. If not, the work is stopped().
  bool within(std::size_t count, std::size_t limit, std::string_view what, std::string_view name,
              ImportPlace place) {
    if (count > limit) add(limit_error(what, name, limit), place);
    return !stopped();
  }

  /// Takes over those of an earlier or inner stage as they are.
  void adopt(std::span<const Diagnostic> diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
      list_.add(diagnostic);
    }
  }

  [[nodiscard]] bool stopped() const { return list_.stopped(); }

  template <class T> Result<T> result(T value, bool recover) {
    if (stopped() || (list_.failed() && !recover)) return failure<T>();
    return {std::move(value), list_.take()};
  }

  template <class T> Result<T> failure() { return {std::nullopt, list_.take()}; }

private:
  ImportText text_;
  DiagnosticList list_;
};

} // namespace quakemap::detail
