#pragma once

#include <quakemap/parse/detail/encoding.hpp>
#include <quakemap/parse/detail/entity_def.hpp>
#include <quakemap/parse/detail/primitive_grammar.hpp>
#include <quakemap/parse/detail/property_syntax.hpp>
#include <quakemap/parse/detail/reading.hpp>

#include <string>
#include <string_view>

namespace quakemap::detail {

/// The structure of a file: entities, and the items in them. It serves the raw stage and the
/// decoded one alike. Lines give positions, but only tokens decide structure.
class Grammar {
public:
  enum class Place : std::uint8_t { outside, in_entity, in_implicit_entity, finished };

  Grammar(Reading& reading, Sink& sink) : reading_(reading), cursor_(reading.cursor), sink_(sink) {}

  /// Starts between two items of an entity, which then counts as entity 0.
  void resume_in_entity() { open_entity(cursor_.location(), Place::in_entity); }

  [[nodiscard]] Place place() const { return place_; }

  /// Reads one item: a brace of an entity, a property or a primitive.
  void step() {
    const char c = cursor_.skip_space();
    if (reading_.stopped()) {
      finish();
    } else if (place_ == Place::in_entity) {
      step_inside(c);
    } else if (place_ == Place::in_implicit_entity) {
      step_implicit(c);
    } else {
      step_outside(c);
    }
  }

private:
  void finish() {
    if (place_ == Place::in_entity || place_ == Place::in_implicit_entity) close_entity();
    place_ = Place::finished;
  }

  void open_entity(Location start, Place place) {
    place_ = place;
    entity_line_ = start.line;
    item_end_ = cursor_.offset();
    brushes_ = 0;
    reading_.entity = entities_++;
    sink_.begin_entity(start, place == Place::in_implicit_entity);
  }

  void close_entity() {
    sink_.end_entity(item_end_);
    reading_.entity.reset();
    place_ = Place::outside;
  }

  void report(Code code, std::string message, Location location) {
    reading_.report(make_error(code, std::move(message)), location);
  }

  [[nodiscard]] bool primitive_starts() const {
    if (cursor_.peek() != '{') return false;
    const Cursor inside = cursor_.ahead(1);
    if (inside.peek() == '"') return false;
    const std::string_view word = inside.word();
    return inside.peek() == '(' || is_brush_keyword(word) || is_patch_keyword(word) ||
           equal_ignoring_case(word, "meshDef");
  }

  void step_outside(char c) {
    const Location here = cursor_.location();
    if (cursor_.done()) {
      if (entities_ == 0 && !reading_.diagnostics.failed()) {
        reading_.report(make_warning(Code::empty_map, "this file has no entities"), {1, 1, 0});
      }
      finish();
    } else if (primitive_starts()) {
      open_entity(here, Place::in_implicit_entity);
      sink_.property({"classname", "worldspawn", here.line});
    } else if (c == '{' && cursor_.ahead(1).peek() == '{' &&
               cursor_.ahead(1).ahead(1).peek() == '"') {
      stray_opening_brace();
    } else if (c == '{' || (cursor_.word() == "entity" && cursor_.ahead(6).peek() == '{')) {
      if (c != '{') cursor_ = cursor_.ahead(6);
      ++cursor_.at;
      open_entity(here, Place::in_entity);
    } else if (c == '"') {
      report(Code::missing_brace, "this property is outside any entity; add a '{' before it", here);
      open_entity(here, Place::in_entity);
    } else if (c == '}') {
      report(Code::stray_brace, "this '}' closes nothing; remove it", here);
      ++cursor_.at;
    } else if (cursor_.rest().starts_with(utf8_mark)) {
      cursor_.at += utf8_mark.size(); // Left by joining two files.
    } else {
      reading_.report_unexpected("an entity's '{'");
      if (!reading_.stopped()) skip_to_brace(cursor_, ' ');
      if (c == '(') cursor_.take('}');
    }
  }

  void step_implicit(char c) {
    if (primitive_starts()) {
      primitive();
      return;
    }
    if (c == '}' && last_close_.line != 0) {
      report(Code::stray_brace,
             "this '}' closes its entity before the brushes that follow; remove it, or else the "
             "one on line " +
                 std::to_string(cursor_.line),
             last_close_);
      ++cursor_.at;
    }
    close_entity();
  }

  void step_inside(char c) {
    if (c == '"') {
      if (const std::optional<Property> property = properties_.scan(reading_)) {
        sink_.property(*property);
      }
      item_end_ = cursor_.offset();
    } else if (c == '{') {
      opening_brace();
    } else if (c == '}') {
      last_close_ = cursor_.location();
      ++cursor_.at;
      item_end_ = cursor_.offset();
      close_entity();
    } else if (c == '(') {
      report(Code::missing_brace, "this plane line is outside any brush; add a '{' before it",
             cursor_.location());
      skip_broken_primitive(cursor_, 1);
    } else {
      bare_word();
    }
  }

  void opening_brace() {
    const Cursor inside = cursor_.ahead(1);
    if (inside.peek() == '"') {
      unclosed_entity();
    } else if (inside.peek() == '{') {
      stray_opening_brace();
    } else {
      primitive();
    }
  }

  void primitive() {
    if (PrimitiveGrammar(reading_, sink_, properties_).read(brushes_)) ++brushes_;
    item_end_ = cursor_.offset();
  }

  void unclosed_entity() {
    report(Code::missing_brace,
           "the entity from line " + std::to_string(entity_line_) +
               " is not closed; add a '}' before this, or remove a stray '{'",
           cursor_.location());
    close_entity();
  }

  void stray_opening_brace() {
    const Cursor stray = cursor_;
    for (std::size_t depth = 2; cursor_.peek() == '{'; cursor_ = cursor_.ahead(1), ++depth) {
      if (depth > reading_.limits.max_nesting) {
        reading_.report_nesting();
        return;
      }
    }
    report(Code::stray_brace, "this '{' opens nothing; remove it", stray.location());
    cursor_ = stray.ahead(1);
  }

  void bare_word() {
    const Location start = cursor_.location();
    const std::string_view word = cursor_.word();
    const Cursor after = cursor_.ahead(word.size());
    if (word == "entityDef") {
      cursor_.at += word.size();
      EntityDefScanner(reading_, sink_).scan();
    } else if (word == "entity" && after.peek() == '{') {
      unclosed_entity();
      return;
    } else if (is_brush_keyword(word) || is_patch_keyword(word)) {
      report(Code::missing_brace, "add a '{' before this keyword", start);
      cursor_ = after;
      cursor_.take('{');
      skip_broken_primitive(cursor_, 2);
    } else if (skip_statement(cursor_, word)) {
      keep_unknown(reading_, sink_, word, start);
    } else if (names_a_block(word, after)) {
      cursor_ = after;
      if (skip_block(reading_, 1)) keep_unknown(reading_, sink_, word, start);
    } else {
      reading_.report_unexpected("a key in quotes, a brush or the entity's '}'");
      cursor_.skip_line();
    }
    item_end_ = cursor_.offset();
  }

  /// A stray word before a brush or an entity must not swallow it as an unknown block.
  [[nodiscard]] bool names_a_block(std::string_view word, const Cursor& after) const {
    if (word.empty() || !is_letter(word[0]) || after.peek() != '{') return false;
    const Cursor inside = after.ahead(1);
    const std::string_view keyword = inside.word();
    const bool primitive =
        inside.peek() == '(' || is_brush_keyword(keyword) || is_patch_keyword(keyword);
    return !inside.rest().starts_with("\"classname\"") &&
           (!primitive || after.line == cursor_.line);
  }

  Reading& reading_;
  Cursor& cursor_;
  Sink& sink_;
  PropertyScanner properties_;
  Place place_ = Place::outside;
  std::uint32_t entities_ = 0;
  std::uint32_t brushes_ = 0;
  std::uint32_t entity_line_ = 0;
  std::uint32_t item_end_ = 0;
  Location last_close_;
};

} // namespace quakemap::detail
