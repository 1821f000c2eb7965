#pragma once

#include <string>

namespace quakemap::detail {

/// How a file lays out its text. The default is TrenchBroom's.
struct Style {
  std::string line_end = "\n";
  std::string entity_indent;
  std::string property_indent;
  std::string separator = " "; ///< Between a key and its value.
  std::string brush_indent;    ///< Of a primitive's outer braces.
  std::string body_indent;     ///< Of its keyword and inner braces.
  std::string face_indent;
  /// What stands before the number in the comment above each entity, if the file has those.
  std::string entity_label = "// entity ";
  std::string brush_label = "// brush "; ///< Likewise for primitives.
  bool quoted_names = false;
};

} // namespace quakemap::detail
