#pragma once

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/detail/text.hpp>
#include <quakemap/parse/detail/lines.hpp>
#include <quakemap/parse/detail/number.hpp>

#include <cstdint>
#include <string_view>

namespace quakemap::detail {

constexpr bool is_bracket(char c) {
  return c == '(' || c == ')' || c == '[' || c == ']' || c == '{' || c == '}';
}

/// A position in the text that knows its line. Copy it to look ahead.
struct Cursor {
  const char* begin = nullptr;
  const char* end = nullptr;
  const char* at = nullptr;
  const char* line_start = nullptr;
  std::uint32_t line = 1;
  /// Off in files with a Version header, where a backslash is always data.
  bool escapes = true;
  /// Off in Doom Eternal, where a semicolon ends an assignment.
  bool semicolon_comments = true;

  Cursor() = default;
  explicit Cursor(std::string_view text)
      : begin(text.data()), end(text.data() + text.size()), at(begin), line_start(begin) {}

  [[nodiscard]] std::string_view text() const { return text_between(begin, end); }
  [[nodiscard]] std::string_view rest() const { return text_between(at, end); }
  [[nodiscard]] bool done() const { return at == end; }
  /// NUL at the end of the text.
  [[nodiscard]] char peek() const { return at != end ? *at : '\0'; }
  [[nodiscard]] std::uint32_t offset() const { return static_cast<std::uint32_t>(at - begin); }

  [[nodiscard]] Location location() const {
    return {line, static_cast<std::uint32_t>(at - line_start) + 1, offset()};
  }

  /// Steps over one byte, which may end a line. CR LF counts at its LF.
  void step() {
    const char c = *at++;
    if (c == '\n' || (c == '\r' && peek() != '\n')) {
      ++line;
      line_start = at;
    }
  }

  /// Moves forward over text that may hold line ends.
  void move_to(const char* target) {
    while ((at = find_line_end(at, target)) != target) step();
  }

  void skip_line() { at = find_line_end(at, end); }

  [[nodiscard]] bool comment_starts(const char* here) const {
    if (*here == '/') return here + 1 != end && (here[1] == '/' || here[1] == '*');
    return *here == '#' || (*here == ';' && semicolon_comments);
  }

  /// Returns false, and stays, at a block comment that is never closed.
  bool skip_comment() {
    if (!rest().starts_with("/*")) {
      skip_line();
      return true;
    }
    const std::size_t close = rest().find("*/", 2);
    if (close != std::string_view::npos) move_to(at + close + 2);
    return close != std::string_view::npos;
  }

  void skip_blanks() {
    while (at != end && is_blank(*at)) step();
  }

  /// Skips white space and comments, and returns peek().
  char skip_space() {
    // A fast path for the line break between two plane lines.
    if (end - at >= 2 && at[0] == '\n' && at[1] == '(') {
      line_start = ++at;
      ++line;
      return '(';
    }
    return skip_any_space();
  }

  char skip_any_space() {
    skip_blanks();
    while (at != end && comment_starts(at) && skip_comment()) skip_blanks();
    return peek();
  }

  /// Steps over `c` if it is the next token.
  bool take(char c) {
    if (end - at >= 2 && at[0] == ' ' && at[1] == c) {
      at += 2;
      return true;
    }
    if (skip_space() != c) return false;
    ++at;
    return true;
  }

  [[nodiscard]] bool token_ends(const char* here) const {
    return here == end || is_blank(*here) || is_bracket(*here) || *here == '"' ||
           comment_starts(here);
  }

  /// Reads a number that starts right here.
  bool number(double& value) {
    const char* last = read_number(at, end, value);
    // Microsoft's C library prints NaN as 1.#QNAN, which is not 1 and a comment.
    if (last == nullptr || !token_ends(last) || (last[-1] == '.' && last != end && *last == '#')) {
      return false;
    }
    at = last;
    return true;
  }

  /// Reads a number if it is the next token.
  bool take_number(double& value) {
    if (take_plain_number(value)) [[likely]] {
      return true;
    }
    skip_space();
    return number(value);
  }

  /// take_number() for a number with one space before it and white space after, as editors write.
  bool take_plain_number(double& value) {
    if (std::endian::native != std::endian::little || end - at <= number_room || *at != ' ')
      return false;
    // Axes, offsets and flags are mostly one digit.
    if (is_digit(at[1]) && is_blank(at[2])) {
      value = at[1] - '0';
      at += 2;
      return true;
    }
    const char* last = read_roomy_number(at + 1, end, value);
    if (last == nullptr || last == end || !is_blank(*last)) return false;
    at = last;
    return true;
  }

  /// The bare word that starts here. Empty at a bracket, a quote or a comment.
  [[nodiscard]] std::string_view word() const {
    const char* last = at;
    while (!token_ends(last)) ++last;
    return text_between(at, last);
  }

  /// Everything from here to the next white space.
  [[nodiscard]] std::string_view until_blank() const {
    return text_between(at, find_blank(at, end));
  }

  /// Returns a copy positioned at the first token that is `skip` bytes or more from here.
  [[nodiscard]] Cursor ahead(std::size_t skip) const {
    Cursor copy = *this;
    copy.at += skip;
    copy.skip_space();
    return copy;
  }
};

} // namespace quakemap::detail
