#pragma once

// Searches within a line, sixteen bytes at a time.

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/detail/text.hpp>
#include <quakemap/parse/detail/bytes.hpp>

#include <bit>

namespace quakemap::detail {

/// The first of the `Wanted` bytes, or `last`.
template <class B, char... Wanted> const char* find_first(const char* first, const char* last) {
  for (; last - first >= bytes_at_once; first += bytes_at_once) {
    const B bytes = B::load(first);
    const unsigned found = (bytes.equal(Wanted) | ...).bits();
    if (found != 0) return first + std::countr_zero(found);
  }
  while (first != last && ((*first != Wanted) && ...)) ++first;
  return first;
}

inline const char* find_line_end(const char* first, const char* last) {
  return find_first<Bytes, '\n', '\r'>(first, last);
}

/// The first byte of white space, or `last`.
template <class B = Bytes> const char* find_blank(const char* first, const char* last) {
  for (; last - first >= bytes_at_once; first += bytes_at_once) {
    const unsigned found = B::load(first).at_most(' ').bits();
    if (found != 0) return first + std::countr_zero(found);
  }
  while (first != last && !is_blank(*first)) ++first;
  return first;
}

/// Caps a search, so that the work on one face stays small when a whole map is one line.
inline const char* within_reach(const char* first, const char* last) {
  constexpr std::ptrdiff_t longest_plain_line = 1024;
  return last - first > longest_plain_line ? first + longest_plain_line : last;
}

/// Whether a line ends at `line_end` and the next starts another face or closes the brush, so
/// that nothing more can belong to the face before it.
inline bool face_ends_with_line(const char* line_end, const char* last) {
  if (line_end == last || !is_line_end(*line_end)) return false;
  while (line_end != last && is_blank(*line_end)) ++line_end;
  return line_end != last && (*line_end == '(' || *line_end == '}');
}

/// The end of the face at `first`, if it is a whole line as editors write it: three points, and
/// no brace, quote or comment. Otherwise null, and the full grammar must decide.
template <class B = Bytes> const char* find_plain_face_end(const char* first, const char* last) {
  const char* limit = within_reach(first, last);
  unsigned points = 0;
  for (const char* at = first; limit - at > bytes_at_once; at += bytes_at_once) {
    const B bytes = B::load(at);
    const B next = B::load(at + 1);
    const unsigned ends = (bytes.equal('\n') | bytes.equal('\r')).bits();
    const unsigned in_line = (ends - 1) & ~ends;
    const B marks = bytes.equal('{') | bytes.equal('}') | bytes.equal('"') | bytes.equal(';') |
                    bytes.equal('#');
    const unsigned comments = bytes.equal('/').bits() & (next.equal('/') | next.equal('*')).bits();
    if (((marks.bits() | comments) & in_line) != 0) return nullptr;
    // Counts at most four brackets in a block, without a branch. Any count above three fails
    // anyway.
    unsigned opens = bytes.equal('(').bits() & in_line;
    for (int i = 0; i < 4; ++i, opens &= opens - 1) points += unsigned{opens != 0};
    if (ends == 0) continue;

    const char* end = at + std::countr_zero(ends);
    if (points != 3 || !face_ends_with_line(end, last)) return nullptr;
    while (is_blank(end[-1])) --end;
    return is_digit(end[-1]) ? end : nullptr;
  }
  return nullptr;
}

} // namespace quakemap::detail
