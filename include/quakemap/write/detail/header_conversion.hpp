#pragma once

// The lines before the first entity, for another dialect.

#include <quakemap/write/detail/rewriter.hpp>

#include <string>
#include <string_view>

namespace quakemap::detail {

/// Whether the map's own game, such as Half-Life, also uses the output's dialect.
inline bool keeps_game(const Map& map, const Format& format) {
  if (map.game() == Game::custom) return true;
  Notation notation = Notation::axial;
  if (format.projection == Projection::valve220) notation = Notation::valve;
  if (format.projection == Projection::matrix) notation = Notation::matrix;
  return dialect_for(map.game(), notation, 0) == format.dialect &&
         (notation != Notation::matrix || map.game() == format.game);
}

/// The `keyword number` at the cursor, or nothing.
inline std::string_view take_version(Cursor& cursor, std::string_view keyword) {
  cursor.skip_space();
  const char* first = cursor.at;
  int number = 0;
  scan_version(cursor, keyword, number);
  return text_between(first, cursor.at);
}

/// Only TrenchBroom's comments can tell some dialects apart, so they are added where no Version
/// line identifies the dialect.
inline void convert_header(Rewriter& out) {
  Header header = out.map.header();
  const Format& format = out.format;
  const char* top = out.lines().text().data();
  Cursor cursor = out.lines().cursor(top);
  const std::string_view version = take_version(cursor, "Version");
  const std::string_view hierarchy = take_version(cursor, "HierarchyVersion");
  // Comments further down join the header once what stands before them is gone.
  if (!header.unknown.text.empty()) cursor.at = end_of(header.unknown.text);
  scan_header_comments(cursor, header);

  const bool has_game = header.game.data() != nullptr;
  const bool has_format = header.format.data() != nullptr;
  if (has_game && !keeps_game(out.map, format)) out.rename(header.game, format.game_name);
  if (has_format) out.rename(header.format, format.format_name);
  if (format.version == 0) {
    const bool half_life = out.map.game() == Game::half_life && keeps_game(out.map, format);
    if (!has_game) out.printer.line("// Game: ", half_life ? "Half-Life" : format.game_name);
    if (!has_format) out.printer.line("// Format: ", format.format_name);
  }

  if (!hierarchy.empty()) out.changes.remove(hierarchy);
  if (version.empty()) {
    if (format.version != 0) out.printer.line("Version ", std::to_string(format.version));
  } else if (format.version == 0) {
    out.changes.remove(version);
  } else {
    out.changes.replace(version, "Version " + std::to_string(format.version));
  }
  if (has_game && (header.version == 0 || format.version == 0)) {
    out.changes.insert_below(end_of(has_format ? header.format : header.game), out.printer.take());
  } else {
    out.changes.insert(top, out.printer.take());
  }

  if (header.unknown.text.empty()) return;
  out.changes.remove(header.unknown.text);
  out.report.place = {header.unknown.location};
  out.report.warn(Code::data_lost, "the 'iwmap' header is not understood, so it is dropped");
}

} // namespace quakemap::detail
