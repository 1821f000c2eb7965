#pragma once

// The lines around a position in a text. Each search crosses only blanks or one short line, so that
// a map on a single line is no slower than any other.

#include <quakemap/map/map.hpp>
#include <quakemap/parse/detail/header.hpp>

#include <functional>
#include <string_view>

namespace quakemap::detail {

constexpr bool is_indent(char c) { return c == ' ' || c == '\t'; }

inline const char* end_of(std::string_view piece) { return piece.data() + piece.size(); }

/// From the key's opening quote to the value's closing one.
inline std::string_view text_of(const Property& property) {
  return text_between(property.key.data() - 1, end_of(property.value) + 1);
}

class Lines {
public:
  explicit Lines(const Map& map)
      : top_(map.text().data()), text_(map.text()), version_(map.header().version) {
    if (text_.starts_with(utf8_mark)) text_.remove_prefix(utf8_mark.size());
  }

  /// Without a byte-order mark.
  [[nodiscard]] std::string_view text() const { return text_; }

  /// Whether `piece` points into this text. False for text that the reader generated, and for a
  /// piece of another map.
  [[nodiscard]] bool holds(std::string_view piece) const {
    const std::less_equal<const char*> in_order;
    return in_order(text_.data(), piece.data()) && in_order(end_of(piece), end_of(text_));
  }

  /// A cursor that follows this file's rules.
  [[nodiscard]] Cursor cursor(const char* at) const {
    Cursor result(text_between(at, end_of(text_)));
    follow_version(result, version_);
    return result;
  }

  /// Far into a very long line, the column is counted from a little way back.
  [[nodiscard]] Location location(const char* at, std::uint32_t line) const {
    const char* start = at;
    while (start != text_.data() && !is_line_end(start[-1]) && at - start < 256) --start;
    return {line, static_cast<std::uint32_t>(at - start + 1),
            static_cast<std::uint32_t>(at - top_)};
  }

  /// The first token at or after `at`.
  [[nodiscard]] const char* token(const char* at) const { return cursor(at).ahead(0).at; }

  /// The start of the line, if only blanks lie between it and `at`, or null.
  [[nodiscard]] const char* start_before(const char* at) const {
    while (at != text_.data() && is_indent(at[-1])) --at;
    return at == text_.data() || is_line_end(at[-1]) ? at : nullptr;
  }

  [[nodiscard]] const char* past_indent(const char* at) const {
    while (at != end_of(text_) && is_indent(*at)) ++at;
    return at;
  }

  /// The start of the next line, if only blanks lie between `at` and it, or null.
  [[nodiscard]] const char* start_after(const char* at) const {
    const std::string_view rest = text_between(past_indent(at), end_of(text_));
    if (rest.empty() || !is_line_end(rest[0])) return nullptr;
    return rest.data() + (rest.starts_with("\r\n") ? 2 : 1);
  }

  /// The blanks before `at`, if it is the first thing on its line.
  [[nodiscard]] std::string_view indent(const char* at) const {
    const char* start = start_before(at);
    return start != nullptr ? text_between(start, at) : std::string_view();
  }

  /// The comment such as `// brush 12` on the line above `at`, or nothing.
  [[nodiscard]] std::string_view label_above(const char* at) const {
    constexpr std::size_t longest = 64;
    const char* start = start_before(at);
    if (start == nullptr || start == text_.data()) return {};
    std::string_view above = text_between(text_.data(), start);
    above.remove_suffix(above.ends_with("\r\n") ? 2 : 1);
    above.remove_prefix(above.size() - std::min(above.size(), longest));
    above = trimmed(above.substr(above.find_last_of("\r\n") + 1));
    const std::string_view words = above.substr(0, above.find_last_not_of("0123456789") + 1);
    if (words.size() == above.size() || !words.starts_with("//")) return {};
    const auto says = [word = trimmed(words.substr(2))](std::string_view kind) {
      return equal_ignoring_case(word, kind);
    };
    const bool known = says("entity") || says("brush") || says("primitive") || says("patch");
    return known && start_before(above.data()) != nullptr ? above : std::string_view();
  }

private:
  const char* top_;
  std::string_view text_;
  int version_;
};

} // namespace quakemap::detail
