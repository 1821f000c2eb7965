#pragma once

// Texture names, which may be quoted, missing, or start with any symbol.

#include <quakemap/parse/detail/cursor.hpp>
#include <quakemap/parse/detail/plane_syntax.hpp>
#include <quakemap/parse/detail/quoted.hpp>

#include <array>
#include <string_view>

namespace quakemap::detail {

struct NameSyntax {
  std::string_view text;
  bool quoted = false;
  bool escaped = false; ///< `text` needs unescape_name().
  bool missing = false;
};

/// Where a name is expected, `#x` or `//x` is a name rather than a comment if the text after it is
/// what normally follows a name.
inline bool is_name_like_comment(const Cursor& cursor) {
  const std::string_view token = cursor.until_blank();
  if (token.starts_with("/*") && token.find("*/", 2) != std::string_view::npos) return false;
  Cursor next = cursor;
  next.at += token.size();
  next.skip_blanks();
  const char c = next.peek();
  double number = 0;
  const bool follows = c == '[' || c == '(' ? next.ahead(1).number(number)
                                            : next.number(number) && next.take_number(number);
  // A bare comment mark at the end of a line is an empty comment.
  return follows &&
         (next.line == cursor.line || token.find_first_not_of("/#;") != std::string_view::npos);
}

/// Skips white space and true comments before a name.
inline void skip_to_name(Cursor& cursor) {
  cursor.skip_blanks();
  while (!cursor.done() && cursor.comment_starts(cursor.at) && !is_name_like_comment(cursor) &&
         cursor.skip_comment()) {
    cursor.skip_blanks();
  }
}

/// Whether `[ n n n n ]` starts `skip` bytes ahead.
inline bool axis_starts(Cursor cursor, std::size_t skip) {
  cursor.at += skip;
  std::array<double, 4> numbers{};
  return cursor.take('[') && scan_numbers(cursor, numbers) == nullptr && cursor.take(']');
}

/// Reads the name at the cursor. It runs to white space, or to a texture axis that touches it.
inline Wanted scan_name(Cursor& cursor, NameSyntax& name) {
  name = {};
  if (cursor.done()) return "a texture name";
  if (cursor.peek() == '"') {
    const char* close = find_closing_quote_in_line(cursor);
    if (close == nullptr) return "a texture name";
    name.text = text_between(cursor.at + 1, close);
    name.quoted = true;
    name.escaped = cursor.escapes && name.text.find('\\') != std::string_view::npos;
    cursor.at = close + 1;
    return nullptr;
  }
  name.text = cursor.until_blank();
  // Searching forwards is the faster way to rule a bracket out.
  const std::size_t bracket =
      name.text.find('[') == std::string_view::npos ? std::string_view::npos : name.text.rfind('[');
  if (bracket != std::string_view::npos && axis_starts(cursor, bracket)) {
    name.text = name.text.substr(0, bracket);
  }
  name.missing = name.text.empty();
  cursor.at += name.text.size();
  return nullptr;
}

} // namespace quakemap::detail
