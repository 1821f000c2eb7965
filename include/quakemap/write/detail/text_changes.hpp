#pragma once

#include <quakemap/map/map.hpp>
#include <quakemap/write/detail/lines.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace quakemap::detail {

/// The reverse of utf16_to_utf8(), lone surrogates included. Bytes that it cannot have produced
/// become U+FFFD.
inline std::string utf8_to_utf16(std::string_view text, Encoding encoding) {
  std::string bytes;
  bytes.reserve(2 * text.size() + 1);
  const auto unit = [&](char32_t code) {
    bytes += static_cast<char>(encoding == Encoding::utf16_le ? code & 0xFFU : code >> 8U);
    bytes += static_cast<char>(encoding == Encoding::utf16_le ? code >> 8U : code & 0xFFU);
  };
  const auto bits = [&text](std::size_t i) { return static_cast<char32_t>(text[i]) & 0x3FU; };
  while (!text.empty()) {
    Character next = decode_utf8(text);
    if (next.size == 0) {
      const bool surrogate = text.size() >= 3 && text[0] == '\xED' &&
                             is_utf8_continuation(text[1]) && is_utf8_continuation(text[2]);
      next = surrogate ? Character{0xD000U | bits(1) << 6U | bits(2), 3} : Character{0xFFFD, 1};
    }
    if (next.code >= 0x10000) unit(0xD7C0 + (next.code >> 10U));
    unit(next.code >= 0x10000 ? 0xDC00U | (next.code & 0x3FFU) : next.code);
    text.remove_prefix(next.size);
  }
  return bytes;
}

/// Replacements in a map's text, collected in any order and made in one pass. Every piece and
/// position points into that text. Removals may overlap.
class TextChanges {
public:
  TextChanges(const Map& map, std::string_view line_end)
      : map_(map), lines_(map), line_end_(line_end) {}

  [[nodiscard]] const Lines& lines() const { return lines_; }

  void replace(std::string_view piece, std::string_view text) {
    if (piece == text) return;
    changes_.push_back({piece.data(), end_of(piece), made_.size(), text.size()});
    made_ += text;
  }

  void insert(const char* at, std::string_view text) { replace(text_between(at, at), text); }

  /// Removes `piece`, along with its lines and its numbering comment if nothing else is on those
  /// lines.
  void remove(std::string_view piece) {
    const char* first = lines_.start_before(piece.data());
    const char* last = lines_.start_after(end_of(piece));
    if (first == nullptr || last == nullptr) {
      replace(text_between(piece.data(), lines_.past_indent(end_of(piece))), {});
    } else {
      const bool is_block = piece.size() > 1 && piece.back() == '}';
      replace(text_between(is_block ? above_label(piece.data()) : first, last), {});
    }
  }

  /// `text` is whole lines.
  void insert_above(const char* token, std::string_view text) {
    if (text.empty()) return;
    const char* start = lines_.start_before(token);
    if (start == nullptr) insert(token, line_end_);
    insert(start != nullptr ? above_label(token) : token, text);
  }

  /// `text` is whole lines. A comment at `end` stays on its line.
  void insert_below(const char* end, std::string_view text) {
    if (text.empty()) return;
    Cursor rest = lines_.cursor(lines_.past_indent(end));
    if (!rest.done() && rest.comment_starts(rest.at) && !rest.rest().starts_with("/*")) {
      rest.skip_line();
      end = rest.at;
    }
    const char* start = lines_.start_after(end);
    if (start != nullptr) {
      insert(start, text);
    } else {
      // The line goes on, or is the last. Either way it needs no second line end.
      insert(end, line_end_);
      insert(end, text.substr(0, text.size() - (rest.done() ? line_end_.size() : 0)));
    }
  }

  /// The new file, in the old one's encoding.
  [[nodiscard]] std::string bytes() {
    std::sort(changes_.begin(), changes_.end(), [](const Change& a, const Change& b) {
      return std::tie(a.first, a.last, a.made) < std::tie(b.first, b.last, b.made);
    });
    const std::string_view old = map_.text();
    std::string text;
    text.reserve(old.size() + made_.size());
    const char* copied = old.data();
    for (const Change& change : changes_) {
      if (change.first > copied) text += text_between(copied, change.first);
      text.append(made_, change.made, change.made_size);
      copied = std::max(copied, change.last);
    }
    text += text_between(copied, end_of(old));
    if (map_.encoding() == Encoding::bytes) return text;
    std::string wide = utf8_to_utf16(text, map_.encoding());
    lost_text_ = utf16_to_utf8(wide, map_.encoding()) != text;
    if (map_.bytes().size() % 2 != 0) wide += map_.bytes().back();
    return wide;
  }

  /// Whether bytes() met text that the encoding cannot hold.
  [[nodiscard]] bool lost_text() const { return lost_text_; }

private:
  struct Change {
    const char* first;
    const char* last;
    std::size_t made;
    std::size_t made_size;
  };

  /// The start of the line that `token` begins, or of the numbering comment above that line.
  [[nodiscard]] const char* above_label(const char* token) const {
    const std::string_view label = lines_.label_above(token);
    return lines_.start_before(label.empty() ? token : label.data());
  }

  const Map& map_;
  Lines lines_;
  std::string_view line_end_;
  std::vector<Change> changes_;
  std::string made_;
  bool lost_text_ = false;
};

} // namespace quakemap::detail
