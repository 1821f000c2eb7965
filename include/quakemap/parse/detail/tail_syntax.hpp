#pragma once

// The second half of a plane line: the texture, its alignment and whatever a game adds.

#include <quakemap/parse/detail/cursor.hpp>
#include <quakemap/parse/detail/name_syntax.hpp>
#include <quakemap/parse/detail/plane_syntax.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace quakemap::detail {

enum class Notation : std::uint8_t { qtest, axial, valve, matrix };

/// How many numbers give the alignment.
constexpr std::size_t alignment_size(Notation notation) {
  constexpr std::array<std::size_t, 4> sizes{3, 5, 11, 6};
  return sizes[static_cast<std::size_t>(notation)];
}

// How many numbers games put after the alignment.
inline constexpr std::size_t light_size = 1;
inline constexpr std::size_t flags_size = 3;
inline constexpr std::size_t flags_and_color_size = 6;

struct TailSyntax {
  NameSyntax name;
  Notation notation = Notation::axial;
  std::array<double, 18> numbers{}; ///< The alignment, then the game's, in file order.
  std::size_t count = 0;
  std::string_view unknown;         ///< What follows the alignment, if it is not understood.
  std::uint8_t quark = 0;           ///< The 1 or 2 of a `//TX` marker.
  bool non_finite_rotation = false; ///< In a Valve220 face, where it is unused and read as 0.
};

class TailScanner {
public:
  /// Reads from just after the plane, and leaves the cursor just after the face. `in_body` is for
  /// the faces of a brushDef, where a quote after the name starts a property.
  static Wanted scan(Cursor& cursor, TailSyntax& tail, bool in_body) {
    TailScanner scanner(cursor, tail, in_body);
    if (const Wanted wanted = scanner.alignment()) return wanted;
    if (const Wanted wanted = scanner.extras()) return wanted;
    scanner.quark_marker();
    return nullptr;
  }

private:
  TailScanner(Cursor& cursor, TailSyntax& tail, bool in_body)
      : cursor_(cursor), tail_(tail), in_body_(in_body) {
    tail.unknown = {};
    tail.quark = 0;
    tail.non_finite_rotation = false;
  }

  std::span<double> numbers(std::size_t first, std::size_t count) {
    return std::span(tail_.numbers).subspan(first, count);
  }

  void set_notation(Notation notation) {
    tail_.notation = notation;
    tail_.count = alignment_size(notation);
  }

  Wanted alignment() {
    skip_to_name(cursor_);
    if (matrix_starts()) return matrix();
    if (const Wanted wanted = scan_name(cursor_, tail_.name)) return wanted;
    return cursor_.take('[') ? valve() : axial();
  }

  [[nodiscard]] bool matrix_starts() const {
    if (cursor_.peek() != '(') return false;
    const Cursor inner = cursor_.ahead(1);
    if (inner.peek() != '(') return false;
    Cursor first = inner.ahead(1);
    double number = 0;
    return inner.at != cursor_.at + 1 || first.at != inner.at + 1 ||
           (first.number(number) && is_blank(first.peek()));
  }

  Wanted matrix() {
    set_notation(Notation::matrix);
    ++cursor_.at;
    if (const Wanted wanted = scan_group(cursor_, numbers(0, 3))) return wanted;
    if (const Wanted wanted = scan_group(cursor_, numbers(3, 3))) return wanted;
    if (!cursor_.take(')')) return "')'";
    if (matrix_has_no_name()) {
      tail_.name = {.text = cursor_.rest().substr(0, 0), .missing = true};
      return nullptr;
    }
    skip_to_name(cursor_);
    return scan_name(cursor_, tail_.name);
  }

  /// The face ends after the matrix, or after exactly three flags.
  [[nodiscard]] bool matrix_has_no_name() const {
    Cursor next = cursor_;
    skip_to_name(next);
    std::array<double, flags_size> flags{};
    if (Cursor after = next; after.number(flags[0])) {
      return scan_numbers(next, flags) == nullptr && face_ends(next.skip_space());
    }
    return face_ends(next.peek()) && next.until_blank().size() == 1;
  }

  static bool face_ends(char next) { return next == '(' || next == '}' || next == '\0'; }

  Wanted valve() {
    set_notation(Notation::valve);
    for (std::size_t axis = 0; axis < 2; ++axis) {
      if (axis > 0 && !cursor_.take('[')) return "'['";
      if (const Wanted wanted = scan_numbers(cursor_, numbers(4 * axis, 4))) return wanted;
      if (!cursor_.take(']')) return "']'";
    }
    if (!cursor_.take_number(tail_.numbers[8])) {
      const std::string_view word = cursor_.until_blank();
      if (!spells_non_finite(word)) return a_number;
      cursor_.at += word.size();
      tail_.numbers[8] = 0;
      tail_.non_finite_rotation = true;
    }
    return scan_numbers(cursor_, numbers(9, 2));
  }

  Wanted axial() {
    set_notation(Notation::axial);
    if (!cursor_.take_number(tail_.numbers[0])) {
      return is_letter(cursor_.peek()) && !spells_non_finite(cursor_.word())
                 ? "a number (a texture name with spaces needs quotes)"
                 : a_number;
    }
    if (const Wanted wanted = scan_numbers(cursor_, numbers(1, 2))) return wanted;
    std::size_t count = 3;
    for (; count < 5 && next_number(tail_.numbers[count]); ++count) {}
    if (count == 5) return nullptr;

    const bool ended = face_ends(cursor_.ahead(0).peek());
    const double flips = tail_.numbers[2];
    if (ended && count == 3 && flips >= 0 && flips <= 7 && flips == static_cast<int>(flips)) {
      set_notation(Notation::qtest);
      return nullptr;
    }
    if (ended && count == 4 && name_is_first_number()) return nullptr;
    cursor_.skip_space();
    return a_number;
  }

  /// Five numbers and nothing else are an alignment without a name.
  bool name_is_first_number() {
    Cursor name(tail_.name.text);
    double first = 0;
    if (tail_.name.quoted || !name.number(first) || !name.done()) return false;
    std::copy_backward(tail_.numbers.begin(), tail_.numbers.begin() + 4, tail_.numbers.begin() + 5);
    tail_.numbers[0] = first;
    tail_.name = {.text = tail_.name.text.substr(0, 0), .missing = true};
    return true;
  }

  /// Like Cursor::take_number(), but stays at the end of the face if no number follows.
  bool next_number(double& value) {
    if (cursor_.take_plain_number(value)) return true;
    Cursor next = cursor_.ahead(0);
    if (face_ends(next.peek()) || !next.number(value)) return false;
    cursor_ = next;
    return true;
  }

  /// Reads what follows the alignment. Numbers may continue on later lines, but a word belongs to
  /// the face only if it is on a line that the face already occupies.
  Wanted extras() {
    if (face_ends_with_line(cursor_.at, cursor_.end)) return nullptr;
    const std::size_t aligned = tail_.count;
    const char* first = nullptr;
    bool only_numbers = true;
    while (true) {
      Cursor next = cursor_.ahead(0);
      const char c = next.peek();
      if (face_ends(c) || c == '{' || (c == '"' && in_body_)) break;
      const char* start = next.at;
      if (next.number(tail_.numbers[tail_.count])) {
        if (tail_.count + 1 < tail_.numbers.size()) {
          ++tail_.count;
        } else {
          only_numbers = false;
        }
      } else if (next.line != cursor_.line) {
        break;
      } else if (skip_unknown_word(next)) {
        only_numbers = false;
      } else {
        cursor_ = next;
        return a_number;
      }
      if (first == nullptr) first = start;
      cursor_ = next;
    }
    if (first != nullptr && !(only_numbers && is_known(numbers(aligned, tail_.count - aligned)))) {
      tail_.count = aligned;
      tail_.unknown = text_between(first, cursor_.at);
    }
    return nullptr;
  }

  /// Refuses what can only be a damaged number or a stray bracket.
  static bool skip_unknown_word(Cursor& cursor) {
    if (cursor.peek() == '"') {
      const char* close = find_closing_quote_in_line(cursor);
      if (close != nullptr) cursor.at = close + 1;
      return close != nullptr;
    }
    const std::string_view word = cursor.word();
    const bool damaged = spells_non_finite(word) ||
                         (looks_numeric(word) && word.find(',') != std::string_view::npos);
    if (word.empty() && (cursor.peek() == '[' || cursor.peek() == ']')) {
      ++cursor.at;
      return true;
    }
    if (word.empty() || damaged) return false;
    cursor.at += word.size();
    return true;
  }

  [[nodiscard]] bool is_known(std::span<const double> extras) const {
    const auto is_whole = [](double n, double least, double most) {
      return n >= least && n <= most && n == static_cast<double>(static_cast<std::int64_t>(n));
    };
    const auto is_flags = [&](double n) { return is_whole(n, -0x1p31, 0x1p32 - 1); };

    const auto is_int = [&](double n) { return is_whole(n, -0x1p31, 0x1p31 - 1); };
    const bool matrix = tail_.notation == Notation::matrix;
    switch (extras.size()) {
    case light_size: return !matrix && is_int(extras[0]);
    case flags_size: return is_flags(extras[0]) && is_flags(extras[1]);
    case flags_and_color_size:
      return !matrix && is_flags(extras[0]) && is_flags(extras[1]) &&
             std::all_of(extras.begin() + 3, extras.end(), is_int);
    default: return false;
    }
  }

  void quark_marker() {
    if (tail_.notation != Notation::axial) return;
    std::string_view rest = cursor_.rest();
    while (rest.starts_with(' ') || rest.starts_with('\t')) rest.remove_prefix(1);
    if (!rest.starts_with("//TX") && !rest.starts_with(";TX")) return;
    rest.remove_prefix(rest[0] == ';' ? 3 : 4);
    if (!rest.starts_with('1') && !rest.starts_with('2')) return;
    tail_.quark = rest[0] == '1' ? 1 : 2;
    cursor_.at = rest.data();
    cursor_.skip_line();
    while (is_blank(cursor_.at[-1])) --cursor_.at;
  }

  Cursor& cursor_;
  TailSyntax& tail_;
  bool in_body_;
};

} // namespace quakemap::detail
