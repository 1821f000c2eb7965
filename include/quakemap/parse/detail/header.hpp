#pragma once

#include <quakemap/parse/detail/cursor.hpp>
#include <quakemap/parse/detail/encoding.hpp>
#include <quakemap/parse/detail/quoted.hpp>
#include <quakemap/parse/detail/reading.hpp>
#include <quakemap/parse/raw.hpp>

namespace quakemap::detail {

/// The lowest `Version` of Doom Eternal's grammar. Doom 3 has 2 and Quake 4 has 3.
inline constexpr int first_eternal_version = 5;

inline void follow_version(Cursor& cursor, int version) {
  cursor.escapes = version == 0;
  cursor.semicolon_comments = version < first_eternal_version;
}

inline void scan_header_comments(Cursor& cursor, Header& header) {
  for (cursor.skip_blanks(); !cursor.done() && cursor.comment_starts(cursor.at);
       cursor.skip_blanks()) {
    const char* first = cursor.at;
    if (!cursor.skip_comment()) return;
    const std::string_view comment = text_between(first, cursor.at);
    if (comment.starts_with("// Game:")) header.game = trimmed(comment.substr(8));
    if (comment.starts_with("// Format:")) header.format = trimmed(comment.substr(10));
  }
}

/// Reads `keyword number` if it comes next.
inline bool scan_version(Cursor& cursor, std::string_view keyword, int& version) {
  if (!equal_ignoring_case(cursor.word(), keyword)) return false;
  Cursor next = cursor.ahead(keyword.size());
  double number = 0;
  if (!next.number(number) || number < 1 || number > 1e6) return false;
  version = static_cast<int>(number);
  cursor = next;
  return true;
}

/// Reads up to the first entity, and sets the cursor's rules for the rest of the file.
inline Header read_header(Reading& reading) {
  Cursor& cursor = reading.cursor;
  Header header;
  if (cursor.rest().starts_with(utf8_mark)) cursor.line_start = cursor.at += utf8_mark.size();
  scan_header_comments(cursor, header);
  int other = 0;
  if (scan_version(cursor, "Version", header.version)) {
    follow_version(cursor, header.version);
    scan_header_comments(cursor, header);
    scan_version(cursor, "HierarchyVersion", other);
  } else if (const Cursor start = cursor; scan_version(cursor, "iwmap", other)) {
    // A list of layers follows, as quoted names and words.
    const char* last = cursor.at;
    while (cursor.skip_space() != '{') {
      const char* close = cursor.peek() == '"' ? find_closing_quote_in_line(cursor) : nullptr;
      if (close == nullptr && cursor.word().empty()) break;
      last = cursor.at = close != nullptr ? close + 1 : cursor.at + cursor.word().size();
    }
    header.unknown = {text_between(start.at, last), start.location()};
    reading.report(make_warning(Code::unknown_block,
                                "the 'iwmap' header is not understood; it is kept as text"),
                   start.location());
  }
  return header;
}

} // namespace quakemap::detail
