#pragma once

// The positions of the numbers and the name in a face or patch, so that each can be replaced alone.

#include <quakemap/map/brush.hpp>
#include <quakemap/map/patch.hpp>
#include <quakemap/parse/detail/block_syntax.hpp>
#include <quakemap/write/detail/face_line.hpp>
#include <quakemap/write/detail/lines.hpp>

#include <array>
#include <string_view>
#include <vector>

namespace quakemap::detail {

/// Steps through text that the reader has accepted, so a closing brace always lies ahead.
struct TokenWalker {
  Cursor cursor;
  std::vector<std::string_view> comments{};

  /// Passes blanks, brackets and comments, up to `limit`.
  void pass(const char* limit) {
    while (cursor.at < limit) {
      const char* first = cursor.at;
      if (is_blank(*first) || is_bracket(*first)) {
        ++cursor.at;
      } else if (cursor.comment_starts(first) && cursor.skip_comment()) {
        comments.push_back(text_between(first, cursor.at));
      } else {
        return;
      }
    }
  }

  std::string_view number() {
    pass(cursor.end);
    const char* first = cursor.at;
    const char* last = first;
    while (is_digit(*last) || *last == '-' || *last == '.') ++last;
    if (*last == ' ') return text_between(first, cursor.at = last);
    // The only token here that is not a number is a Valve220 rotation such as "-1.#IND".
    if (double value = 0; !cursor.number(value)) cursor.at += cursor.until_blank().size();
    return text_between(first, cursor.at);
  }
};

/// A name with its quotes. For a missing name, an empty view at the position where it belongs.
inline std::string_view text_of(const NameSyntax& name) {
  return name.quoted ? text_between(name.text.data() - 1, end_of(name.text) + 1) : name.text;
}

struct FaceTokens {
  FaceTokens(Brush brush, Face face, const Lines& lines) {
    // Face::source() would scan the line once more.
    const Storage& storage = storage_of(brush);
    const std::size_t first = storage.records.entities[brush.entity_index()].first.brush;
    const char* start = storage.input.text.data() +
                        storage.records.brushes[first + brush.index()].faces[face.index()].offset;
    TokenWalker walker{lines.cursor(start)};
    Cursor cursor = walker.cursor;
    scan_plane(cursor, plane);
    plane_text = text_between(start, cursor.at);
    TailScanner::scan(cursor, tail, !brush.keyword().empty());
    source = {text_between(start, cursor.at), lines.location(start, face.line())};
    name = text_of(tail.name);

    for (std::size_t i = 0; i < numbers_of(plane).size(); ++i) plane_numbers[i] = walker.number();
    const std::size_t before_name = tail.notation == Notation::matrix ? 6 : 0;
    for (std::size_t i = 0; i < before_name; ++i) tail_numbers[i] = walker.number();
    walker.pass(name.data());
    walker.cursor.at = end_of(name);
    for (std::size_t i = before_name; i < tail.count; ++i) tail_numbers[i] = walker.number();
    if (!tail.unknown.empty()) {
      walker.pass(tail.unknown.data());
      walker.cursor.at = end_of(tail.unknown);
    }
    if (tail.quark != 0) {
      const std::string_view marker = text_between(walker.cursor.at, end_of(source.text));
      quark_digit = marker.substr(marker.find("TX") + 2, 1);
      if (end_of(quark_digit) != end_of(marker)) walker.comments.push_back(trimmed(marker));
    }
    comments = std::move(walker.comments);
  }

  Source source;
  PlaneSyntax plane;
  TailSyntax tail;
  std::string_view plane_text;
  std::string_view name;
  std::string_view quark_digit;
  std::array<std::string_view, 9> plane_numbers;
  std::array<std::string_view, 18> tail_numbers;
  std::vector<std::string_view> comments; ///< Those in the middle of the face.
};

struct PatchTokens {
  PatchTokens(Patch patch, const Lines& lines) {
    TokenWalker walker{lines.cursor(patch.source().text.data() + 1)};
    Cursor& cursor = walker.cursor;
    for (cursor.skip_space(); !is_patch_keyword(cursor.word()); cursor.skip_space()) {
      skip_token(cursor);
    }
    keyword = cursor.word();
    cursor.at = end_of(keyword);
    cursor.take('{');
    skip_to_name(cursor);
    name = {cursor.at, patch.texture().size()};
    if (NameSyntax quoted; cursor.peek() == '"' && scan_name(cursor, quoted) == nullptr) {
      name = text_of(quoted);
    }
    cursor.at = end_of(name);
    size.resize(patch.definition().subdivisions ? 7 : 5);
    for (std::string_view& number : size) number = walker.number();
    points.resize(5 * patch.grid().points.size());
    for (std::string_view& number : points) number = walker.number();
  }

  std::string_view keyword;
  std::string_view name;
  std::vector<std::string_view> size;
  std::vector<std::string_view> points; ///< Five tokens for each control point.
};

/// A face's Valve400 block, from brace to brace.
inline std::string_view displacement_after(std::string_view face, const Lines& lines) {
  Cursor cursor = lines.cursor(lines.token(end_of(face)));
  const char* first = cursor.at++;
  skip_flat_body(cursor);
  return text_between(first, cursor.at);
}

} // namespace quakemap::detail
