#pragma once

// Where a quoted string ends. Editors disagree on whether \" is an escape or the end of a Windows
// path, so what follows it decides.

#include <quakemap/parse/detail/cursor.hpp>

#include <string>
#include <string_view>

namespace quakemap::detail {

/// Whether the `\"` just before `after` closes a key or value.
inline bool backslash_quote_closes(const Cursor& cursor, const char* after) {
  const char* end = cursor.end;
  const char* next = after;
  while (next != end && is_blank(*next) && !is_line_end(*next)) ++next;
  if (next == end || is_line_end(*next)) return true;

  const auto blank_after = [end](const char* c) { return c + 1 == end || is_blank(c[1]); };
  const char* quote = find_first<Bytes, '"', '\n', '\r'>(next + 1, end);
  const bool has_quote = quote != end && *quote == '"';
  if (*next == '"') return next != after && has_quote && blank_after(quote);

  const bool spaced_comment = next != after && cursor.comment_starts(next);
  if (*next != '{' && *next != '}' && !spaced_comment) return false;
  // Structure seems to follow, unless the line's next quote is escaped too, or is a closing one.
  return !has_quote || (quote[-1] != '\\' && !blank_after(quote));
}

/// The closing quote of the key or value that opens at the cursor, or null.
inline const char* find_closing_quote(const Cursor& cursor) {
  const char* at = cursor.at + 1;
  while ((at = find_first<Bytes, '"', '\\'>(at, cursor.end)) != cursor.end) {
    if (*at == '"') return at;
    ++at;
    if (!cursor.escapes || at == cursor.end) continue;
    if (*at == '"' && backslash_quote_closes(cursor, at + 1)) return at;
    if (*at == '"' || *at == '\\') ++at;
  }
  return nullptr;
}

/// The closing quote of a texture name or other one-line string, or null.
inline const char* find_closing_quote_in_line(const Cursor& cursor) {
  for (const char* at = cursor.at + 1; at != cursor.end && !is_line_end(*at); ++at) {
    if (*at == '"') return at;
    const bool pair = *at == '\\' && at + 1 != cursor.end && (at[1] == '"' || at[1] == '\\');
    if (pair && cursor.escapes) ++at;
  }
  return nullptr;
}

/// A quoted texture name without its `\"` and `\\` escapes.
inline std::string unescape_name(std::string_view name) {
  std::string result;
  for (std::size_t i = 0; i < name.size(); ++i) {
    if (name[i] == '\\' && i + 1 < name.size() && (name[i + 1] == '"' || name[i + 1] == '\\')) ++i;
    result += name[i];
  }
  return result;
}

} // namespace quakemap::detail
