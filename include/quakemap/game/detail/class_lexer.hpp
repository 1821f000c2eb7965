#pragma once

// The tokens of an FGD, and of the blocks that TrenchBroom allows in a .def.

#include <quakemap/game/detail/class_store.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

namespace quakemap::detail {

/// After an error, the lexer returns no more tokens until resume() is called.
class ClassLexer {
public:
  /// Reads the part of `file` from `first` to `last`.
  ClassLexer(const GameText& file, std::size_t first, std::size_t last, ClassCollector& out)
      : file_(file), text_(file.text().substr(0, last)), out_(out), at_(first) {}

  [[nodiscard]] bool failed() const { return failed_; }

  /// The start of the next token.
  ClassSource here() {
    skip_space();
    return {&file_, at_};
  }

  /// The next token's first character, or 0 at the end.
  char peek() {
    skip_space();
    return failed_ || at_ == text_.size() ? '\0' : text_[at_];
  }

  bool take(char mark) {
    const bool found = peek() == mark;
    at_ += found;
    return found;
  }

  void expect(char mark) {
    if (!take(mark)) fail_for_want_of(std::string("'") + mark + "'");
  }

  /// Reads a word, or returns an empty view if the next token is not one.
  std::string_view word() {
    if (peek() == '\0') return {};
    const std::size_t first = at_;
    while (at_ < text_.size() && is_word_letter(text_[at_]) && !starts("//")) ++at_;
    return text_.substr(first, at_ - first);
  }

  /// A word, or strings joined by `+`, without their quotes.
  std::optional<std::string_view> value() {
    if (peek() != '"') {
      const std::string_view bare = word();
      return bare.empty() ? std::nullopt : std::optional(bare);
    }
    const std::string_view first = quoted();
    if (peek() != '+') return first;
    std::string joined(first);
    while (take('+') && peek() == '"') joined += quoted();
    return out_.keep(std::move(joined));
  }

  std::string_view expect_value(const std::string& what) {
    const std::optional<std::string_view> found = value();
    if (!found) fail_for_want_of(what);
    return found.value_or("");
  }

  /// Looks ahead: returns the result of `look`, without consuming any tokens.
  template <class Look> bool sees(Look look) {
    const std::size_t start = at_;
    const bool found = look();
    at_ = start;
    return found;
  }

  /// Returns the text between the next bracket and the one that closes it.
  std::string_view enclosed(char open, char close) {
    const ClassSource start = here();
    expect(open);
    for (std::size_t depth = 1; peek() != '\0' && peek() != '@';) {
      const char c = peek();
      if (c == '"') {
        quoted();
        continue;
      }
      depth = depth + (c == open) - (c == close);
      ++at_;
      if (depth == 0) return text_.substr(start.offset + 1, at_ - start.offset - 2);
    }
    fail(start, Code::missing_brace, std::string("this '") + open + "' is never closed");
    return {};
  }

  void fail(ClassSource source, Code code, std::string message) {
    if (!failed_) out_.report(source, make_error(code, std::move(message)));
    failed_ = true;
  }

  void fail_for_want_of(const std::string& wanted) {
    if (failed_) return;
    const ClassSource source = here();
    if (at_ == text_.size()) {
      return fail(source, Code::unexpected_end, "the text ends where " + wanted + " should be");
    }
    std::size_t end = at_ + 1;
    while (end < text_.size() && is_word_letter(text_[end])) ++end;
    fail(source, Code::unexpected_token,
         "expected " + wanted + " but found " + quote(text_.substr(at_, end - at_)));
  }

  /// Recovers from an error at the next `@` that is the next token or starts a line.
  void resume() {
    failed_ = false;
    while (peek() != '\0' && peek() != '@') {
      while (at_ < text_.size() && !is_line_end(text_[at_])) ++at_;
    }
  }

private:
  static bool is_word_letter(char c) {
    return !is_blank(c) && std::string_view("()[]{}:=,;\"@").find(c) == std::string_view::npos;
  }

  [[nodiscard]] bool starts(std::string_view mark) const {
    return text_.substr(at_).starts_with(mark);
  }

  void skip_space() {
    while (at_ < text_.size() && !failed_) {
      if (is_blank(text_[at_])) {
        ++at_;
      } else if (starts(utf8_mark)) {
        at_ += utf8_mark.size();
      } else if (starts("//")) {
        at_ = line_from(text_, at_).first;
      } else if (starts("/*")) {
        const std::size_t end = text_.find("*/", at_ + 2);
        if (end == std::string_view::npos) {
          fail({&file_, at_}, Code::unclosed_comment, "this comment is never closed");
        }
        at_ = end == std::string_view::npos ? text_.size() : end + 2;
      } else {
        return;
      }
    }
  }

  /// Whether the line that starts at `first` declares a class, where an unclosed string must stop.
  [[nodiscard]] bool declares(std::size_t first) const {
    while (first < text_.size() && (text_[first] == ' ' || text_[first] == '\t')) ++first;
    const std::string_view rest = text_.substr(first);
    return starts_with_ignoring_case(rest, "@PointClass") ||
           starts_with_ignoring_case(rest, "@SolidClass") ||
           starts_with_ignoring_case(rest, "@BaseClass");
  }

  /// The format has no escapes, so "c:\" is whole, but some files write \" inside a sentence.
  [[nodiscard]] bool is_escaped(std::size_t quote_mark) const {
    if (text_[quote_mark - 1] != '\\') return false;
    const std::size_t next = text_.find_first_not_of(" \t", quote_mark + 1);
    return next != std::string_view::npos &&
           std::string_view(":[]=+,)}/\r\n").find(text_[next]) == std::string_view::npos;
  }

  std::string_view quoted() {
    const std::size_t first = ++at_;
    for (; at_ < text_.size() && !(is_line_end(text_[at_]) && declares(at_ + 1)); ++at_) {
      if (text_[at_] == '"' && !is_escaped(at_)) return text_.substr(first, at_++ - first);
    }
    fail({&file_, first - 1}, Code::unclosed_string,
         "this quote is never closed, or an earlier one in this class is missing");
    return {};
  }

  const GameText& file_;
  std::string_view text_;
  ClassCollector& out_;
  std::size_t at_;
  bool failed_ = false;
};

} // namespace quakemap::detail
