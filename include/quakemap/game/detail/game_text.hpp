#pragma once

// The text of one of a game's files, and diagnostics that point into it.

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/detail/text.hpp>
#include <quakemap/parse/detail/foreign_text.hpp>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap::detail {

class GameText {
public:
  /// `text` is from foreign_text(). `name` becomes Diagnostic::file.
  GameText(std::string name, std::string text) : name_(std::move(name)), text_(std::move(text)) {
    for (std::size_t first = 0; first <= text_.size(); first = line_from(text_, first).second) {
      line_starts_.push_back(static_cast<std::uint32_t>(first));
    }
  }

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::string_view text() const { return text_; }

  [[nodiscard]] Location locate(std::size_t position) const {
    const auto offset = static_cast<std::uint32_t>(std::min(position, text_.size()));
    const auto next = std::upper_bound(line_starts_.begin(), line_starts_.end(), offset);
    return {static_cast<std::uint32_t>(next - line_starts_.begin()), offset - next[-1] + 1, offset};
  }

  /// Returns the diagnostic, located `offset` bytes into the text.
  [[nodiscard]] Diagnostic at(std::size_t offset, Diagnostic diagnostic) const {
    diagnostic.file = name_;
    return located(std::move(diagnostic), text_, locate(offset));
  }

private:
  std::string name_;
  std::string text_;
  std::vector<std::uint32_t> line_starts_;
};

/// Returns the diagnostics with their file set to `name`.
inline std::vector<Diagnostic> in_file(std::vector<Diagnostic> diagnostics, std::string_view name) {
  for (Diagnostic& diagnostic : diagnostics) diagnostic.file = name;
  return diagnostics;
}

/// The runs of text between white space and `separators`.
inline std::vector<std::string_view> words_in(std::string_view text,
                                              std::string_view separators = {}) {
  std::vector<std::string_view> words;
  for (std::size_t first = 0, last = 0; last <= text.size(); ++last) {
    if (last < text.size() && !is_blank(text[last]) &&
        separators.find(text[last]) == std::string_view::npos) {
      continue;
    }
    if (last > first) words.push_back(text.substr(first, last - first));
    first = last + 1;
  }
  return words;
}

} // namespace quakemap::detail
