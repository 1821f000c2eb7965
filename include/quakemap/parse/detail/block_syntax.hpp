#pragma once

// Stepping over blocks: those decoded later, those never decoded, and broken ones.

#include <quakemap/parse/detail/name_syntax.hpp>
#include <quakemap/parse/detail/quoted.hpp>
#include <quakemap/parse/detail/reading.hpp>

#include <algorithm>
#include <string_view>

namespace quakemap::detail {

inline bool is_brush_keyword(std::string_view word) {
  return equal_ignoring_case(word, "brushDef") || equal_ignoring_case(word, "brushDef2") ||
         equal_ignoring_case(word, "brushDef3");
}

inline bool is_patch_keyword(std::string_view word) {
  return equal_ignoring_case(word, "patchDef2") || equal_ignoring_case(word, "patchDef3");
}

/// Steps over a quoted string, a word or one other byte.
inline void skip_token(Cursor& cursor) {
  const char* close = cursor.peek() == '"' ? find_closing_quote_in_line(cursor) : nullptr;
  const std::size_t word = std::max(cursor.word().size(), std::size_t{1});
  cursor.at = close != nullptr ? close + 1 : cursor.at + word;
}

/// Skips to the next brace or to where reading cannot go on, and returns peek(). A brace that
/// starts a word after `)` or `{` is the start of a texture name.
inline char skip_to_brace(Cursor& cursor, char previous) {
  while (true) {
    const char c = cursor.skip_space();
    if (c == '}' || cursor.done() || cursor.comment_starts(cursor.at)) return c;
    if (c == '{') {
      const Cursor next = cursor.ahead(1);
      const bool name = (previous == ')' || previous == '{') && next.at == cursor.at + 1 &&
                        !next.word().empty() && next.ahead(next.word().size()).peek() != '{';
      if (!name) return c;
    }
    previous = c;
    skip_token(cursor);
  }
}

/// Skips from an opening brace past its matching brace. `depth` braces are already open around it.
inline bool skip_block(Reading& reading, std::size_t depth) {
  Cursor& cursor = reading.cursor;
  const Location start = cursor.location();
  std::size_t open = 0;
  char brace = '{';
  do {
    if (brace == '{' && depth + ++open > reading.limits.max_nesting) {
      reading.report_nesting();
      return false;
    }
    ++cursor.at;
    if (brace == '}' && --open == 0) return true;
    brace = skip_to_brace(cursor, brace);
  } while (brace == '{' || brace == '}');
  reading.report(make_error(Code::missing_brace, "this block is never closed; add the missing '}'"),
                 start);
  reading.gave_up = true;
  return false;
}

/// Steps over a body that holds no braces, from just inside it past its closing brace.
inline Wanted skip_flat_body(Cursor& cursor) {
  if (skip_to_brace(cursor, ' ') != '}') return "'}'";
  ++cursor.at;
  return nullptr;
}

/// Steps from after a patch's keyword past its last brace.
inline Wanted skip_patch(Cursor& cursor) {
  if (!cursor.take('{')) return "'{'";
  skip_to_name(cursor);
  NameSyntax name;
  if (const Wanted wanted = scan_name(cursor, name)) return wanted;
  if (const Wanted wanted = skip_flat_body(cursor)) return wanted;
  return cursor.take('}') ? nullptr : "'}'";
}

/// Whether the brace at the cursor opens a Valve400 displacement, which starts with a number.
inline bool displacement_starts(const Cursor& cursor) {
  double power = 0;
  return cursor.ahead(1).number(power);
}

/// After an error in a brush or patch, skips past its `open` closing braces. It stops early at the
/// start of another brush or entity, since a closing brace must then be missing. An opening brace
/// later in the broken line counts as part of the damage.
inline void skip_broken_primitive(Cursor& cursor, std::size_t open) {
  const char* first = cursor.at;
  const std::uint32_t first_line = cursor.line;
  while (open > 0) {
    const char brace = skip_to_brace(cursor, ')');
    if (brace == '}') {
      --open;
    } else if (brace == '{' && displacement_starts(cursor)) {
      ++open;
    } else if (brace != '{' || cursor.line != first_line || cursor.at == first) {
      return;
    }
    ++cursor.at;
  }
}

} // namespace quakemap::detail
