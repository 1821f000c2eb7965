#pragma once

#include <quakemap/core/detail/array.hpp>
#include <quakemap/parse/detail/block_syntax.hpp>
#include <quakemap/parse/detail/reading.hpp>

#include <string>
#include <string_view>

namespace quakemap::detail {

/// Flattens Doom Eternal's `entityDef NAME { a = { b = 1; } }` to the properties "entityDef" "NAME"
/// and "a.b" "1".
class EntityDefScanner {
public:
  EntityDefScanner(Reading& reading, Sink& sink) : reading_(reading), sink_(sink) {}

  /// The cursor is just after the keyword. A broken item is reported, and its line is skipped.
  void scan() {
    Cursor& cursor = reading_.cursor;
    const bool semicolon_comments = std::exchange(cursor.semicolon_comments, false);
    cursor.skip_space();
    const std::uint32_t line = cursor.line;
    sink_.property({"entityDef", text_until("{"), line});
    if (cursor.take('{')) {
      path_sizes_.push_back(0);
    } else {
      reading_.report_unexpected("'{'");
    }
    while (!path_sizes_.empty() && !reading_.stopped()) {
      if (const Wanted wanted = item()) {
        reading_.report_unexpected(wanted);
        cursor.skip_line();
      }
    }
    cursor.semicolon_comments = semicolon_comments;
  }

private:
  /// Keys repeat their path, so without a cap a small file could ask for vast memory.
  static constexpr std::size_t longest_key = 256;

  /// A quoted string, or else the rest of the line up to one of `stops`.
  std::string_view text_until(std::string_view stops) {
    Cursor& cursor = reading_.cursor;
    const char* first = cursor.at;
    if (const char* close = cursor.peek() == '"' ? find_closing_quote_in_line(cursor) : nullptr) {
      cursor.at = close + 1;
      return text_between(first + 1, close);
    }
    while (!cursor.done() && !is_line_end(*cursor.at) && !cursor.comment_starts(cursor.at) &&
           stops.find(*cursor.at) == std::string_view::npos) {
      ++cursor.at;
    }
    return trimmed(text_between(first, cursor.at));
  }

  Wanted item() {
    Cursor& cursor = reading_.cursor;
    if (cursor.take(';')) return nullptr;
    if (cursor.take('}')) {
      path_sizes_.pop_back();
      return nullptr;
    }
    const Cursor start = cursor;
    const std::string_view key = text_until("={};");
    if (key.empty()) return "a key or '}'";
    if (path_sizes_.back() + key.size() > longest_key) {
      cursor = start;
      return "a key of at most 256 bytes, with its path";
    }
    path_.resize(path_sizes_.back());
    path_ += key;
    if (!cursor.take('=') && cursor.peek() != '{') return "'='";
    // An exclamation mark tells the game not to merge a block with the inherited one.
    if (cursor.skip_space() == '!' && cursor.ahead(1).peek() == '{') cursor = cursor.ahead(1);
    if (cursor.peek() != '{') {
      sink_.property({path_, text_until(";}"), start.line});
    } else if (path_sizes_.size() + 2 > reading_.limits.max_nesting) {
      reading_.report_nesting();
    } else {
      ++cursor.at;
      path_ += '.';
      path_sizes_.push_back(path_.size());
    }
    return nullptr;
  }

  Reading& reading_;
  Sink& sink_;
  std::string path_;
  Array<std::size_t> path_sizes_;
};

} // namespace quakemap::detail
