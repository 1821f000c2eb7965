#pragma once

// How a file lays out its text, so that new lines can follow it.

#include <quakemap/map/map.hpp>
#include <quakemap/write/detail/lines.hpp>
#include <quakemap/write/detail/spelling.hpp>

#include <algorithm>
#include <string>
#include <string_view>

namespace quakemap::detail {

/// The indentation of a brush or patch.
struct Indents {
  std::string_view outer;   ///< Of its first and last brace.
  std::string_view body;    ///< Of its keyword and inner braces.
  std::string_view content; ///< Of its faces or points.
};

/// The default is TrenchBroom's.
struct Style {
  std::string_view line_end = "\n";
  std::string_view entity_indent;
  std::string_view property_indent;
  std::string_view separator = " "; ///< Between a key and its value.
  Indents brush;
  Indents patch;
  /// The text before the number in the comment above each entity, if the file has such comments.
  std::string_view entity_label = "// entity ";
  /// The text before the number in the comment above each brush or patch.
  std::string_view brush_label = "// brush ";
  bool quoted_names = false;
};

inline std::string_view label_style(const Lines& lines, const Source& source) {
  const std::string_view label = lines.label_above(source.text.data());
  return label.substr(0, label.find_first_of("0123456789"));
}

inline void learn_from(Entity entity, const Lines& lines, Style& style) {
  style.entity_indent = lines.indent(entity.source().text.data());
  style.entity_label = label_style(lines, entity.source());
  if (entity.properties().empty() || !lines.holds(entity.properties()[0].key)) return;
  const Property first = entity.properties()[0];
  style.property_indent = lines.indent(text_of(first).data());
  const std::string_view gap = text_between(end_of(first.key) + 1, first.value.data() - 1);
  if (!gap.empty() && std::all_of(gap.begin(), gap.end(), is_indent)) style.separator = gap;
}

inline void learn_from(Brush brush, const Lines& lines, Style& style) {
  const std::string_view outer = lines.indent(brush.source().text.data());
  style.brush = {outer, outer, outer};
  style.brush_label = label_style(lines, brush.source());
  if (!brush.keyword().empty()) style.brush.body = lines.indent(brush.keyword().data());
  if (brush.faces().empty()) return;
  const Face face = brush.faces()[0];
  style.brush.content = lines.indent(face.source().text.data());
  style.quoted_names = lines.holds(face.texture()) && !name_needs_quotes(face.texture()) &&
                       face.texture().data()[-1] == '"';
}

/// Infers the style from the first example of each construct in the file. The result is valid as
/// long as the map is.
inline Style style_of(const Map& map) {
  const Lines lines(map);
  Style style;
  const std::string_view text = lines.text();
  if (const std::size_t end = text.find_first_of("\r\n"); end != std::string_view::npos) {
    style.line_end = text.substr(end, text.substr(end).starts_with("\r\n") ? 2 : 1);
  }
  if (!map.entities().empty()) learn_from(map.entities()[0], lines, style);
  if (style.entity_label.empty()) style.brush_label = {};
  style.brush = {style.property_indent, style.property_indent, style.property_indent};
  if (!map.brushes().empty()) learn_from(map.brushes()[0], lines, style);
  style.patch = style.brush;
  if (!map.patches().empty()) {
    const Source source = map.patches()[0].source();
    const char* keyword = lines.token(source.text.data() + 1);
    style.patch = {lines.indent(source.text.data()), lines.indent(keyword),
                   lines.indent(source.text.data() + source.text.find('('))};
    if (map.brushes().empty()) style.brush_label = label_style(lines, source);
  }
  return style;
}

} // namespace quakemap::detail
