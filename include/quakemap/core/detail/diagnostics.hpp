#pragma once

// Making diagnostics and collecting them.

#include <quakemap/core/detail/array.hpp>
#include <quakemap/core/diagnostic.hpp>
#include <quakemap/core/limits.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap::detail {

constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }

constexpr bool is_utf8_continuation(char c) {
  return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
}

inline Diagnostic make_error(Code code, std::string message) {
  return {.code = code, .severity = Severity::error, .message = std::move(message)};
}

inline Diagnostic make_warning(Code code, std::string message) {
  return {.code = code, .severity = Severity::warning, .message = std::move(message)};
}

/// "`what` passes the limit `name` (`value`)".
inline Diagnostic limit_error(std::string_view what, std::string_view name, std::size_t value) {
  return make_error(Code::limit_exceeded, std::string(what) + " passes the limit " +
                                              std::string(name) + " (" + std::to_string(value) +
                                              ")");
}

inline Diagnostic file_too_large(const Limits& limits) {
  Diagnostic error = limit_error("the size of this file", "max_file_size", file_size_limit(limits));
  error.location = {1, 1, 0};
  return error;
}

/// Input text for use in a message: in quotes, and shortened.
inline std::string quote(std::string_view text) {
  constexpr std::size_t longest = 40;
  std::size_t size = std::min(text.size(), longest);
  while (size > longest - 3 && size < text.size() && is_utf8_continuation(text[size])) --size;
  std::string result = "'";
  result += text.substr(0, size);
  result += size < text.size() ? "...'" : "'";
  return result;
}

/// Copies the line around `text[position]` into the diagnostic. It looks only a fixed distance
/// either way, since a whole map may be one line.
inline void add_excerpt(Diagnostic& diagnostic, std::string_view text, std::size_t position) {
  constexpr std::size_t before = 70;
  constexpr std::size_t total = 120;
  position = std::min(position, text.size());
  const std::size_t in_line = std::max(diagnostic.location.column, std::uint32_t{1}) - 1;
  const std::size_t line_start = position - std::min(position, in_line);
  std::size_t first = std::max(line_start, position - std::min(position, before));
  while (first > line_start && first < position && is_utf8_continuation(text[first])) ++first;
  std::size_t last = position;
  while (last < text.size() && last - first < total && !is_line_end(text[last])) ++last;
  const bool shortened = last < text.size() && !is_line_end(text[last]);
  while (shortened && last > position && is_utf8_continuation(text[last])) --last;

  diagnostic.excerpt = first > line_start ? "..." : "";
  diagnostic.excerpt_offset =
      static_cast<std::uint32_t>(diagnostic.excerpt.size() + position - first);
  diagnostic.excerpt += text.substr(first, last - first);
  if (shortened) diagnostic.excerpt += "...";
}

/// The diagnostic, pointing at `location` in `text`.
inline Diagnostic located(Diagnostic diagnostic, std::string_view text, Location location) {
  diagnostic.location = location;
  add_excerpt(diagnostic, text, location.offset);
  return diagnostic;
}

/// Collects diagnostics up to Limits::max_diagnostics.
class DiagnosticList {
public:
  explicit DiagnosticList(std::size_t limit) : limit_(limit) {}

  void add(Diagnostic diagnostic) {
    const bool is_error = diagnostic.severity == Severity::error;
    if (stopped_ || (overflowed_ && !is_error) || repeats_a_kind(diagnostic)) return;
    failed_ |= is_error;
    const bool full = items_.size() >= limit_;
    stopped_ = is_error && (full || diagnostic.code == Code::limit_exceeded);
    if (!full || is_error) items_.push_back(std::move(diagnostic));
    if (full && !overflowed_) {
      overflowed_ = true;
      items_.push_back(make_warning(Code::too_many_diagnostics,
                                    "later diagnostics are left out: their count passes the "
                                    "limit max_diagnostics (" +
                                        std::to_string(limit_) + ")"));
    }
  }

  /// Whether there was an error.
  [[nodiscard]] bool failed() const { return failed_; }
  /// Whether a limit was exceeded, so that the work must end.
  [[nodiscard]] bool stopped() const { return stopped_; }
  /// Whether warnings are being left out.
  [[nodiscard]] bool overflowed() const { return overflowed_; }

  [[nodiscard]] const std::vector<Diagnostic>& items() const { return items_; }
  [[nodiscard]] std::vector<Diagnostic> take() { return std::move(items_); }

private:
  /// Input that is not understood gets one warning for each kind, however often it occurs.
  bool repeats_a_kind(const Diagnostic& diagnostic) {
    if (diagnostic.code != Code::unknown_block && diagnostic.code != Code::unknown_face_data) {
      return false;
    }
    for (const std::size_t place : kinds_) {
      if (place < items_.size() && items_[place].message == diagnostic.message) return true;
    }
    kinds_.push_back(items_.size());
    return false;
  }

  std::vector<Diagnostic> items_;
  Array<std::size_t> kinds_; ///< The index in items_ of the first warning of each kind.
  std::size_t limit_;
  bool failed_ = false;
  bool stopped_ = false;
  bool overflowed_ = false;
};

} // namespace quakemap::detail
