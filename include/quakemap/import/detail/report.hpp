#pragma once

// Diagnostics that point into a foreign level's text.

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/import/source.hpp>
#include <quakemap/parse/detail/foreign_text.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace quakemap::detail {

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

  /// Adds the diagnostics of an earlier or inner stage unchanged.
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
