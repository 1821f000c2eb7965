#pragma once

// TrenchBroom's expression language, as far as a configuration holds data in it. It is like JSON
// with comments, either quote, bare keys and expressions; expressions are skipped.

#include <quakemap/game/detail/game_text.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace quakemap::detail {

struct ConfigValue {
  enum class Type : std::uint8_t { absent, string, array, map, other };

  Type type = Type::absent;
  std::size_t offset = 0;
  std::string key{};  ///< This value's key in the map that holds it.
  std::string text{}; ///< A string without its quotes and escapes, or a bare word as written.
  std::vector<ConfigValue> items{};

  /// Returns the last item with this key, or an absent value if there is none.
  [[nodiscard]] const ConfigValue& operator[](std::string_view name) const {
    static const ConfigValue absent;
    const ConfigValue* found = &absent;
    for (const ConfigValue& item : items) {
      if (type == Type::map && equal_ignoring_case(item.key, name)) found = &item;
    }
    return *found;
  }

  explicit operator bool() const { return type != Type::absent; }
};

class ConfigParser {
public:
  explicit ConfigParser(const GameText& source) : source_(source), text_(source.text()) {}

  Result<ConfigValue> parse() && {
    ConfigValue value = read_value(0);
    if (peek() != 0) fail(Code::unexpected_token, "nothing may follow the configuration's end");
    if (error_) return {std::nullopt, {*error_}};
    return value;
  }

private:
  using Type = ConfigValue::Type;
  static constexpr std::size_t deepest = 64;

  static bool is_quote(char c) { return c == '"' || c == '\''; }
  static bool is_word_letter(char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '.'; }
  static bool ends_value(char c) { return c == 0 || c == ',' || c == ']' || c == '}'; }

  /// Returns the next character after white space and comments, or 0 at the end or after an error.
  char peek() {
    while (!error_ && at_ < text_.size()) {
      const std::string_view rest = text_.substr(at_);
      if (rest.starts_with("//")) {
        at_ = line_from(text_, at_).first;
      } else if (rest.starts_with("/*")) {
        const std::size_t end = rest.find("*/", 2);
        if (end == std::string_view::npos) {
          fail(Code::unclosed_comment, "this comment is never closed");
        } else {
          at_ += end + 2;
        }
      } else if (is_blank(rest[0])) {
        ++at_;
      } else {
        return rest[0];
      }
    }
    return 0;
  }

  void fail(Code code, std::string message) {
    if (!error_) error_ = source_.at(at_, make_error(code, std::move(message)));
  }

  void expect(char mark, std::string_view wanted) {
    if (peek() == mark) {
      ++at_;
    } else {
      missing(wanted);
    }
  }

  void missing(std::string_view wanted) {
    if (peek() == 0) fail(Code::unexpected_end, "the file ends without " + std::string(wanted));
    fail(Code::unexpected_token, std::string(wanted) + " is missing here");
  }

  /// Only a quote or a backslash can be escaped. Other backslashes are kept, as patterns need them.
  std::string read_string() {
    const char mark = text_[at_];
    std::string text;
    std::size_t end = at_ + 1;
    for (; end < text_.size() && text_[end] != mark && !is_line_end(text_[end]); ++end) {
      const char next = end + 1 < text_.size() ? text_[end + 1] : '\0';
      if (text_[end] == '\\' && (next == mark || next == '\\')) ++end;
      text += text_[end];
    }
    if (end == text_.size() || text_[end] != mark) {
      fail(Code::unclosed_string, "this quote is not closed on its line");
    } else {
      at_ = end + 1;
    }
    return text;
  }

  std::string read_word() {
    const std::size_t first = at_;
    while (at_ < text_.size() && is_word_letter(text_[at_])) ++at_;
    return std::string(text_.substr(first, at_ - first));
  }

  // NOLINTBEGIN(misc-no-recursion): `deepest` bounds it.
  ConfigValue read_value(std::size_t depth) {
    const char first = peek();
    ConfigValue value{Type::other, at_};
    if (depth > deepest) {
      fail(Code::limit_exceeded, "brackets lie more than 64 deep here");
    } else if (ends_value(first)) {
      missing("a value");
    } else if (is_quote(first)) {
      value.type = Type::string;
      value.text = read_string();
    } else if (first == '[' || (first == '{' && !text_.substr(at_).starts_with("{{"))) {
      read_items(value, depth);
    } else if (is_word_letter(first)) {
      value.text = read_word();
      if (value.text == "null") value.type = Type::absent;
    } else {
      skip_expression();
    }
    // Only an operator continues the expression. Anything else means that a comma is missing.
    if (std::string_view("+-*/%<>=!&|^").find(peek()) != std::string_view::npos ||
        (value.type == Type::other && (peek() == '(' || peek() == '['))) {
      value = {Type::other, value.offset};
      skip_expression();
    }
    return value;
  }

  void read_items(ConfigValue& value, std::size_t depth) {
    const bool is_map = text_[at_++] == '{';
    const char closer = is_map ? '}' : ']';
    value.type = is_map ? Type::map : Type::array;
    while (peek() != closer && peek() != 0) {
      std::string key;
      if (is_map) {
        if (!is_quote(peek()) && !is_word_letter(peek())) missing("a key");
        key = is_quote(peek()) ? read_string() : read_word();
        expect(':', "a ':'");
      }
      value.items.emplace_back(read_value(depth + 1)).key = std::move(key);
      if (peek() != closer) expect(',', is_map ? "a ',' or '}'" : "a ',' or ']'");
    }
    expect(closer, is_map ? "a '}'" : "a ']'");
  }
  // NOLINTEND(misc-no-recursion)

  void skip_expression() {
    std::size_t open = 0;
    for (char c = peek(); c != 0 && (open > 0 || !ends_value(c)); c = peek()) {
      if (is_quote(c)) {
        read_string();
        continue;
      }
      if (c == '(' || c == '[' || c == '{') ++open;
      if (c == ')' || c == ']' || c == '}') open -= std::size_t{open > 0};
      ++at_;
    }
  }

  const GameText& source_;
  std::string_view text_;
  std::size_t at_ = 0;
  std::optional<Diagnostic> error_;
};

} // namespace quakemap::detail
