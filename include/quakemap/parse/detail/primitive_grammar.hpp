#pragma once

#include <quakemap/parse/detail/block_syntax.hpp>
#include <quakemap/parse/detail/property_syntax.hpp>
#include <quakemap/parse/detail/reading.hpp>

#include <string>
#include <string_view>

namespace quakemap::detail {

/// Hands the sink something that is kept but not understood, with one warning for each kind.
inline void keep_unknown(Reading& reading, Sink& sink, std::string_view keyword, Location start) {
  sink.unknown_block({keyword, reading.since(start)});
  const auto brush = std::exchange(reading.brush, std::nullopt);
  reading.report(make_warning(Code::unknown_block,
                              quote(keyword) + " is not understood; it is kept as text, here "
                                               "and wherever else it occurs"),
                 start);
  reading.brush = brush;
}

/// Steps over one of Call of Duty's one-line statements, if that is what `word` starts.
inline bool skip_statement(Cursor& cursor, std::string_view word) {
  if (word != "layer" && word != "contents" && word != "toolFlags") return false;
  const std::uint32_t line = cursor.line;
  cursor.at += word.size();
  while (cursor.peek() != ';') {
    const Cursor next = cursor.ahead(0);
    if (next.line != line || (next.word().empty() && next.peek() != '"')) return true;
    cursor = next;
    skip_token(cursor);
    if (word == "layer") return true;
  }
  ++cursor.at;
  return true;
}

/// Reads one brush, patch or unknown primitive. An error drops only that primitive.
class PrimitiveGrammar {
public:
  PrimitiveGrammar(Reading& reading, Sink& sink, PropertyScanner& properties)
      : reading_(reading), cursor_(reading.cursor), sink_(sink), properties_(properties),
        start_(cursor_.location()) {}

  /// The cursor is at the opening brace. Returns whether a brush was read.
  bool read(std::uint32_t brush_index) {
    ++cursor_.at;
    std::string_view keyword;
    if (cursor_.skip_space() != '(') {
      skip_preamble();
      if (reading_.stopped()) return false;
      keyword = cursor_.word();
    }
    if (!keyword.empty() && !is_brush_keyword(keyword)) {
      if (!block(keyword)) recover();
      return false;
    }
    reading_.brush = brush_index;
    const bool complete = brush(keyword);
    reading_.brush = reading_.face = std::nullopt;
    if (!complete) recover();
    return complete;
  }

private:
  void recover() {
    if (!reading_.stopped()) skip_broken_primitive(cursor_, open_);
  }

  bool fail(Wanted wanted) {
    reading_.report_unexpected(wanted);
    return false;
  }

  /// Editor state that Doom Eternal and Call of Duty put before the faces.
  void skip_preamble() {
    while (!reading_.stopped()) {
      cursor_.skip_space();
      const Location start = cursor_.location();
      const std::string_view word = cursor_.word();
      if (word == "handle" || word.starts_with("handle=")) {
        cursor_.at += 6;
        double handle = 0;
        if (!cursor_.take('=') || !cursor_.take_number(handle)) return;
      } else if (word == "groups" && cursor_.ahead(word.size()).peek() == '{') {
        cursor_ = cursor_.ahead(word.size());
        skip_block(reading_, 2);
      } else if (skip_statement(cursor_, word)) {
        keep_unknown(reading_, sink_, word, start);
      } else {
        return;
      }
    }
  }

  bool block(std::string_view keyword) {
    const Cursor after = cursor_.ahead(keyword.size());
    if (is_patch_keyword(keyword)) {
      cursor_ = after;
      open_ = 2;
      if (const Wanted wanted = skip_patch(cursor_)) return fail(wanted);
      sink_.patch({keyword, reading_.since(start_)});
      return true;
    }
    if (after.peek() != '{' || !is_letter(keyword[0])) return fail("a plane line or '}'");
    cursor_ = after;
    if (!skip_block(reading_, 2)) return false;
    if (!cursor_.take('}')) return fail("'}'");
    keep_unknown(reading_, sink_, keyword, start_);
    return true;
  }

  bool brush(std::string_view keyword) {
    const bool in_body = !keyword.empty();
    if (in_body) {
      cursor_.at += keyword.size();
      open_ = 2;
      if (!cursor_.take('{')) return fail("'{'");
    }
    sink_.begin_brush(start_);
    if (!faces(in_body)) return false;
    open_ = 1;
    if (in_body && !cursor_.take('}')) return fail("'}' to close the brush");
    sink_.end_brush(reading_.since(start_), keyword);
    return true;
  }

  bool faces(bool in_body) {
    std::uint32_t count = 0;
    for (char c = cursor_.skip_space(); c != '}'; c = cursor_.skip_space()) {
      if (c == '(') [[likely]] {
        if (count == reading_.limits.max_brush_faces) return too_many_faces();
        reading_.face = count++;
        if (!sink_.face(in_body)) return false;
      } else if (c == '"' && in_body) {
        const std::optional<Property> property = properties_.scan(reading_);
        if (!property) return false;
        sink_.brush_property(*property);
      } else if (c == '{' && count > 0 && displacement_starts(cursor_)) {
        if (!displacement()) return false;
      } else {
        return interrupted(c);
      }
    }
    ++cursor_.at;
    return true;
  }

  bool displacement() {
    const Location start = cursor_.location();
    ++cursor_.at;
    if (const Wanted wanted = skip_flat_body(cursor_)) return fail(wanted);
    return sink_.displacement(reading_.since(start));
  }

  bool too_many_faces() {
    reading_.face.reset();
    reading_.report(limit_error("the number of faces in this brush", "max_brush_faces",
                                reading_.limits.max_brush_faces),
                    start_);
    return false;
  }

  /// A brace or a property among the faces means that the brush's own brace is missing.
  bool interrupted(char c) {
    reading_.face.reset();
    if (c != '{' && c != '"') return fail("a plane line or '}'");
    open_ = 0;
    reading_.report(make_error(Code::missing_brace, "the brush from line " +
                                                        std::to_string(start_.line) +
                                                        " is not closed; add a '}' before this"),
                    cursor_.location());
    return false;
  }

  Reading& reading_;
  Cursor& cursor_;
  Sink& sink_;
  PropertyScanner& properties_;
  Location start_;
  std::size_t open_ = 1;
};

} // namespace quakemap::detail
