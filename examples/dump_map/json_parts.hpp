#pragma once

// JSON is streamed through fmt, since a document tree would hold a large map a second time, with
// an allocation for every vertex and UV.

#include "output.hpp"

#include <quakemap/core/report.hpp>
#include <quakemap/core/vector.hpp>

#include <cmath>
#include <initializer_list>
#include <string_view>
#include <utility>

namespace dump_map {

inline void write_string(Output& out, std::string_view raw) {
  out.write(quakemap::json_string(raw));
}

template <class Range, class Write>
void write_array(Output& out, const Range& items, Write write, std::string_view separator = ", ") {
  out.write("[");
  std::string_view before;
  for (const auto& item : items) {
    out.write(std::exchange(before, separator));
    write(item);
  }
  out.write("]");
}

/// JSON has no infinity, which a huge texture axis can give.
inline void write_numbers(Output& out, std::initializer_list<double> numbers) {
  write_array(out, numbers, [&out](double number) {
    if (std::isfinite(number)) {
      out.print("{}", number + 0.0);
    } else {
      out.write("null");
    }
  });
}

inline void write_vector(Output& out, quakemap::Vec3 v) { write_numbers(out, {v.x, v.y, v.z}); }

inline void write_diagnostic(Output& out, const quakemap::Diagnostic& diagnostic) {
  out.print(R"({{"severity": "{}", "code": "{}", "line": {}, "column": {}, "message": )",
            to_string(diagnostic.severity), to_string(diagnostic.code), diagnostic.location.line,
            diagnostic.location.column);
  write_string(out, diagnostic.message);
  if (!diagnostic.file.empty())
    out.print(R"(, "file": {})", quakemap::json_string(diagnostic.file));
  if (diagnostic.entity) out.print(R"(, "entity": {})", *diagnostic.entity);
  if (diagnostic.brush) out.print(R"(, "brush": {})", *diagnostic.brush);
  if (diagnostic.face) out.print(R"(, "face": {})", *diagnostic.face);
  out.write("}");
}

} // namespace dump_map
