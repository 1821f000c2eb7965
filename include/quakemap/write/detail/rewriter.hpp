#pragma once

// What editing and converting share: putting new values into old text, changing as few bytes as
// possible.

#include <quakemap/write/detail/printer.hpp>
#include <quakemap/write/detail/properties.hpp>
#include <quakemap/write/detail/read_back.hpp>
#include <quakemap/write/detail/text_changes.hpp>
#include <quakemap/write/detail/tokens.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// A custom game has no limit on the length of names.
inline Format fitted_to(const Map& map, Format format) {
  if (map.game() == Game::custom) format.longest_name = std::string_view::npos;
  return format;
}

class Rewriter {
public:
  Rewriter(const Map& input, const Format& output, const Style& style, const WriteOptions& options)
      : map(input), format(fitted_to(input, output)),
        limits(options.limits.value_or(storage_of(input).limits)), report(input.text(), limits),
        encoder(options, limits, storage_of(input).axial_ties, report),
        printer(format, style, encoder, report), changes(input, style.line_end) {}

  Rewriter(const Rewriter&) = delete;
  Rewriter& operator=(const Rewriter&) = delete;

  const Map& map;
  Format format;
  Limits limits;
  WriteReport report;
  BrushEncoder encoder;
  Printer printer;
  TextChanges changes;
  std::vector<Expectation> expected;

  [[nodiscard]] const Lines& lines() const { return changes.lines(); }

  [[nodiscard]] Location location_of(const Property& property) const {
    if (!lines().holds(property.key)) return report.place.location;
    return lines().location(text_of(property).data(), property.line);
  }

  /// A face as it is in the input.
  [[nodiscard]] static Draft draft_of(Face face, const FaceTokens& tokens) {
    FaceDefinition definition = decode_face(face.plane(), tokens.plane, tokens.tail);
    const Projection projection = definition.alignment.projection;
    return {std::move(definition),    face.uv_map(),          projection,
            tokens.plane.is_equation, tokens.source.location, tokens.tail.quark};
  }

  /// Replaces a name with `spelled`, adding a space on any side that had none.
  void rename(std::string_view old, std::string_view spelled) {
    if (old == spelled) return;
    std::string text(spelled);
    if (!is_blank(old.data()[-1])) text.insert(0, 1, ' ');
    if (end_of(old) != end_of(map.text()) && !is_blank(*end_of(old))) text += ' ';
    changes.replace(old, text);
  }

  /// Keeps the old spelling of a number that moves by no more than `noise`.
  void renumber(std::string_view token, double old, double value, double noise = 0) {
    if (is_finite(value) && std::fabs(value - old) <= noise) return;
    fail_on_non_finite({&value, 1}, report);
    scratch_.clear();
    append_number(scratch_, value);
    changes.replace(token, scratch_);
  }

  /// Gives a face new numbers and a name that is already spelled.
  void face(const FaceTokens& old, const FaceLine& line, std::string_view name, bool keep_unknown) {
    const TailSyntax& tail = old.tail;
    if (line.plane.is_equation != old.plane.is_equation || line.notation != tail.notation ||
        line.count != tail.count || (line.quark == 0) != (tail.quark == 0) ||
        (!tail.unknown.empty() && !keep_unknown)) {
      replace_face(old, line, name, keep_unknown);
      return;
    }
    for (std::size_t i = 0; i < numbers_of(line.plane).size(); ++i) {
      const double noise = line.plane.is_equation && i == 3 ? position_noise : 0;
      renumber(old.plane_numbers[i], old.plane.numbers[i], line.plane.numbers[i], noise);
    }
    rename(old.name, name);
    for (std::size_t i = 0; i < line.count; ++i) {
      const double number = tail.numbers[i];
      renumber(old.tail_numbers[i], number, line.numbers[i], 1e-14 * std::fabs(number));
    }
    if (line.quark != tail.quark) changes.replace(old.quark_digit, line.quark == 1 ? "1" : "2");
  }

  /// Replaces an entity's properties with those in `list`, and returns them as escaped. An implicit
  /// entity gains its opening brace, and close() must follow.
  Pairs properties(Entity entity, const PropertyList& list) {
    const PropertyRange old = entity.properties();
    const char* start = entity.source().text.data();
    if (entity.implicit()) {
      printer.line(printer.style().entity_indent, "{");
      Pairs spelled = printer.properties(pairs_of(list));
      changes.insert_above(start, printer.take());
      return spelled;
    }
    const char* anchor = opening_brace(entity) + 1;
    std::size_t next = 0;
    const auto remove_up_to = [&](std::size_t end) {
      for (; next < end; ++next) changes.remove(text_of(old[next]));
    };
    Pairs spelled;
    for (const auto& [key, value, source] : list.entries) {
      report.at_item(entity.source().location);
      if (!source) {
        spelled.push_back(printer.properties({{key, value}})[0]);
        continue;
      }
      changes.insert_below(anchor, printer.take());
      remove_up_to(*source);
      const Property was = old[next++];
      anchor = end_of(text_of(was));
      if (value != was.value) report.at_item(location_of(was));
      spelled.emplace_back(
          key, value == was.value ? value : spell_value(value, format.has_escapes(), report));
      changes.replace(was.key, key);
      changes.replace(was.value, spelled.back().second);
    }
    changes.insert_below(anchor, printer.take());
    remove_up_to(old.size());
    return spelled;
  }

  /// Puts what has been printed at the end of an entity, and closes an implicit one.
  void close(Entity entity) {
    const char* end = end_of(entity.source().text);
    if (entity.implicit()) {
      printer.line(printer.style().entity_indent, "}");
      changes.insert_below(end, printer.take());
    } else {
      changes.insert_above(end - 1, printer.take());
    }
  }

  /// The entity's opening brace, which may follow the word `entity`.
  [[nodiscard]] const char* opening_brace(Entity entity) const {
    const std::string_view text = entity.source().text;
    return text[0] == '{' ? text.data() : lines().token(text.data() + text.find('y') + 1);
  }

  [[nodiscard]] static Pairs pairs_of(const PropertyList& list) {
    Pairs pairs;
    for (const PropertyList::Entry& entry : list.entries)
      pairs.emplace_back(entry.key, entry.value);
    return pairs;
  }

  std::optional<Map> finish(std::optional<Game> game) {
    const ParseOptions options{
        .game = game, .axial_ties = storage_of(map).axial_ties, .limits = limits};
    std::string bytes = changes.bytes();
    if (changes.lost_text()) {
      report.place = {};
      report.fail(Code::unwritable_text, "a UTF-16 file cannot hold new text that is not UTF-8");
    }
    return read_back(std::move(bytes), expected, options, report);
  }

private:
  /// Comments from the middle of the face move to lines of their own above it.
  void replace_face(const FaceTokens& old, const FaceLine& line, std::string_view name,
                    bool keep_unknown) {
    const std::string_view line_end = printer.style().line_end;
    scratch_.clear();
    if (!old.comments.empty() && lines().start_before(old.source.text.data()) == nullptr) {
      scratch_ += line_end;
    }
    for (const std::string_view comment : old.comments) scratch_.append(comment).append(line_end);

    const std::span<const double> before = numbers_of(old.plane);
    const std::span<const double> after = numbers_of(line.plane);
    if (old.comments.empty() &&
        std::equal(before.begin(), before.end(), after.begin(), after.end())) {
      scratch_ += old.plane_text;
    } else {
      fail_on_non_finite(after, report);
      append_plane(scratch_, line.plane);
    }
    fail_on_non_finite(line.tail_numbers(), report);
    append_tail(scratch_, line, name);
    if (keep_unknown && !old.tail.unknown.empty()) scratch_.append(1, ' ').append(old.tail.unknown);
    changes.replace(old.source.text, scratch_);

    // After an axial face, a TX comment would be read as QuArK's marker that the points carry the
    // UVs.
    const std::string_view rest =
        lines().cursor(lines().past_indent(end_of(old.source.text))).rest();
    if (line.notation == Notation::axial && (rest.starts_with("//TX") || rest.starts_with(";TX"))) {
      changes.insert(rest.data() + rest.find('T'), " ");
    }
  }

  std::string scratch_;
};

} // namespace quakemap::detail
