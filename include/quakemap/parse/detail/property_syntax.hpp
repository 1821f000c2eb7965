#pragma once

#include <quakemap/parse/detail/quoted.hpp>
#include <quakemap/parse/detail/reading.hpp>

#include <optional>
#include <string_view>

namespace quakemap::detail {

/// Reads "key" "value" pairs. A broken pair is reported where it breaks, and its line is skipped.
class PropertyScanner {
public:
  /// The cursor is at the key's opening quote.
  std::optional<Property> scan(Reading& reading) {
    Cursor& cursor = reading.cursor;
    const Location start = cursor.location();
    Property property{.line = start.line};
    if (!string(reading, property.key)) return std::nullopt;

    const Cursor after_key = cursor;
    const bool has_quote = cursor.skip_space() == '"';
    const bool same_line = cursor.line == after_key.line;
    if (has_quote && (same_line || value_is_here(cursor))) {
      return string(reading, property.value) ? std::optional(property) : std::nullopt;
    }
    if (cursor.done() || (same_line && !is_bracket(cursor.peek()))) {
      reading.report_unexpected("a value in quotes");
      cursor.skip_line();
    } else {
      reading.report(make_error(Code::missing_value, "the key " + quote(property.key) +
                                                         " has no value; add one in quotes"),
                     start);
    }
    return std::nullopt;
  }

private:
  bool string(Reading& reading, std::string_view& text) {
    Cursor& cursor = reading.cursor;
    const char* close = find_first<Bytes, '"', '\\', '\n', '\r'>(cursor.at + 1, cursor.end);
    if (close != cursor.end && *close == '"') [[likely]] {
      text = text_between(cursor.at + 1, close);
      cursor.at = close + 1;
      return true;
    }
    close = find_closing_quote(cursor);
    if (close != nullptr) {
      Cursor after = cursor;
      after.move_to(close + 1);
      // A multi-line string that ends in the middle of a word has run into another string's opening
      // quote.
      if (after.line == cursor.line || after.token_ends(after.at)) {
        text = text_between(cursor.at + 1, close);
        cursor = after;
        return true;
      }
    }
    reading.report(
        make_error(Code::unclosed_string, "this quote is never closed; add the missing \""),
        cursor.location());
    // Searching to the end of the text again for each later line would be quadratic.
    reading.gave_up |= close == nullptr && ran_to_end_;
    ran_to_end_ |= close == nullptr;
    cursor.skip_line();
    return false;
  }

  /// Whether a string on a later line than its key is that key's value: the strings from here
  /// on must then be odd in number.
  bool value_is_here(Cursor cursor) {
    if (cursor.offset() < paired_until_) return true;
    bool odd = false;
    while (cursor.skip_space() == '"') {
      const char* close = find_closing_quote(cursor);
      if (close == nullptr) break;
      cursor.at = close + 1;
      odd = !odd;
    }
    paired_until_ = cursor.offset();
    return odd;
  }

  std::uint32_t paired_until_ = 0;
  bool ran_to_end_ = false;
};

} // namespace quakemap::detail
