#pragma once

// Stage 2: a plane line to a face.

#include <quakemap/core/limits.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/face/detail/decode.hpp>
#include <quakemap/face/detail/piece.hpp>
#include <quakemap/face/face_definition.hpp>
#include <quakemap/parse/raw.hpp>

#include <optional>
#include <string_view>

namespace quakemap {

/// Decodes one plane line of any dialect, detecting the dialect from the line itself. The locations
/// of diagnostics are counted from `source.location`.
///
/// The plane is as written: a Doom 3 equation is still relative to its entity's origin.
inline Result<FaceDefinition> parse_face(const Source& source, const Limits& limits = {}) {
  return detail::decode_piece<FaceDefinition>(
      source, limits, [](detail::Reading& reading) -> std::optional<FaceDefinition> {
        const Location start = reading.cursor.location();
        detail::PlaneSyntax syntax;
        detail::TailSyntax tail;
        detail::Wanted wanted = detail::scan_plane(reading.cursor, syntax);
        // Equations belong to files with a Version header, which have no escapes.
        reading.cursor.escapes = !syntax.is_equation;
        if (wanted == nullptr) wanted = detail::TailScanner::scan(reading.cursor, tail, false);
        if (wanted != nullptr) {
          reading.report_unexpected(wanted);
          return std::nullopt;
        }
        Plane plane;
        if (!detail::decode_plane(syntax, reading, start, plane)) return std::nullopt;
        detail::report_tail(tail, reading, start);
        return detail::decode_face(plane, syntax, tail);
      });
}

/// Decodes one plane line of any dialect from a string of its own. A Doom 3 equation stays relative
/// to its entity's origin.
inline Result<FaceDefinition> parse_face(std::string_view line, const Limits& limits = {}) {
  return parse_face(Source{line}, limits);
}

} // namespace quakemap
