#pragma once

// Turns "something else was expected here" into a message that names the cause.

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/parse/detail/cursor.hpp>
#include <quakemap/parse/detail/quoted.hpp>

#include <string>
#include <string_view>

namespace quakemap::detail {

/// What a scanner expected where it left the cursor, such as "')'". Null if it succeeded.
using Wanted = const char*;

inline constexpr Wanted a_number = "a number";

/// NaN or infinity, as C libraries print them.
inline bool spells_non_finite(std::string_view word) {
  if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
  return equal_ignoring_case(word, "nan") || starts_with_ignoring_case(word, "nan(") ||
         equal_ignoring_case(word, "inf") || equal_ignoring_case(word, "infinity") ||
         word.starts_with("1.#");
}

/// Whether a word starts as a number does.
inline bool looks_numeric(std::string_view word) {
  const std::size_t first = word.find_first_not_of("+-.,");
  return first != std::string_view::npos && is_digit(word[first]);
}

/// Just after the last byte before the cursor that is not white space.
inline Location last_visible(const Cursor& cursor) {
  const char* at = cursor.at;
  std::uint32_t line = cursor.line;
  for (; at != cursor.begin && is_blank(at[-1]); --at) {
    if (at[-1] == '\n' || (at[-1] == '\r' && (at == cursor.end || *at != '\n'))) --line;
  }
  const char* start = at;
  while (start != cursor.begin && !is_line_end(start[-1])) --start;
  return {line, static_cast<std::uint32_t>(at - start) + 1,
          static_cast<std::uint32_t>(at - cursor.begin)};
}

inline Diagnostic explain_token(const Cursor& cursor, std::string_view wanted) {
  const std::string_view rest = cursor.rest();
  if (rest.starts_with("/*") && rest.find("*/", 2) == std::string_view::npos) {
    return make_error(Code::unclosed_comment, "this comment is never closed; add '*/'");
  }
  if (rest.starts_with('"') && find_closing_quote_in_line(cursor) == nullptr) {
    return make_error(Code::unclosed_string, "this quote is not closed on its line");
  }
  const std::string_view word = cursor.word().empty() ? rest.substr(0, 1) : cursor.word();
  const std::string found = "expected " + std::string(wanted) + " but found " + quote(word);
  if (looks_numeric(word) && word.find(',') != std::string_view::npos) {
    return make_error(Code::bad_number,
                      found + ": a decimal comma or thousands separator; write 1234.5, with a "
                              "point, or save again under an English locale");
  }
  if (spells_non_finite(word) || spells_non_finite(rest.substr(0, 4))) {
    return make_error(Code::bad_number, found + ", which is not finite; put a real value there");
  }
  if (word.starts_with("\xE2\x80\x9C") || word.starts_with("\xE2\x80\x9D")) {
    return make_error(Code::unexpected_token, found + "; replace curly quotes with plain ones");
  }
  if (word.find("\xC2\xA0") != std::string_view::npos) {
    return make_error(Code::unexpected_token, found + "; replace no-break spaces with plain ones");
  }
  if (wanted == a_number && looks_numeric(word)) {
    return make_error(Code::bad_number, found + ", which is malformed or too large");
  }
  const bool brace = wanted.starts_with("'{'") || wanted.starts_with("'}'");
  return make_error(brace ? Code::missing_brace : Code::unexpected_token, found);
}

/// The error for finding the token at the cursor where `wanted` was expected.
inline Diagnostic unexpected(const Cursor& cursor, std::string_view wanted) {
  if (cursor.done()) {
    return located(make_error(Code::unexpected_end, "the text is cut off: expected " +
                                                        std::string(wanted) + " before its end"),
                   cursor.text(), last_visible(cursor));
  }
  // If a line ends too early, the error points at that line rather than the next.
  const bool stops_short = (wanted == a_number || wanted == "')'" || wanted == "']'") &&
                           (cursor.peek() == '(' || cursor.peek() == '}') &&
                           trimmed(text_between(cursor.line_start, cursor.at)).empty();
  if (stops_short) {
    return located(make_error(Code::unexpected_token,
                              "expected " + std::string(wanted) + " before the end of this line"),
                   cursor.text(), last_visible(cursor));
  }
  return located(explain_token(cursor, wanted), cursor.text(), cursor.location());
}

} // namespace quakemap::detail
