#pragma once

// Building a new map from definitions.

#include <quakemap/core/result.hpp>
#include <quakemap/map/map.hpp>
#include <quakemap/write/definitions.hpp>
#include <quakemap/write/detail/printer.hpp>
#include <quakemap/write/detail/read_back.hpp>
#include <quakemap/write/numbers.hpp>
#include <quakemap/write/options.hpp>
#include <quakemap/write/shapes.hpp>

#include <span>
#include <string>
#include <utility>
#include <vector>

namespace quakemap {

/// Builds a new map from these entities, laid out as TrenchBroom does. Pass worldspawn first.
/// Map::text() returns the text, and save() writes it. In Valve220 dialects the first entity gets
/// "mapversion" if it has none. Texture names are written as they are given.
///
/// It fails if the dialect is not writable, a key, value or name cannot be written, a number is not
/// finite, or a patch is given for a dialect without patches. Diagnostics have no line, but name
/// the entity, brush and face.
inline Result<Map> build_map(std::span<const EntityDefinition> entities,
                             Dialect dialect = Dialect::quake_valve220,
                             const WriteOptions& options = {}) {
  const detail::Format* format = detail::find_format(dialect);
  if (format == nullptr) return {std::nullopt, {detail::read_only_dialect(dialect)}};
  const Limits limits = options.limits.value_or(Limits{});
  detail::WriteReport report({}, limits);
  detail::BrushEncoder encoder(options, limits, AxialTies::exact, report);
  detail::Printer printer(*format, {}, encoder, report);
  if (format->version != 0) {
    printer.line("Version ", std::to_string(format->version));
  } else {
    printer.line("// Game: ", format->game_name);
    printer.line("// Format: ", format->format_name);
  }

  std::vector<detail::Expectation> expected;
  for (const EntityDefinition& entity : entities) {
    detail::Pairs pairs = entity.properties;
    if (expected.empty() && format->projection == Projection::valve220 &&
        detail::last_value(pairs, "mapversion") == nullptr) {
      pairs.emplace_back("mapversion", "220");
    }
    pairs = printer.entity(entity, pairs, expected.size());
    expected.push_back({{}, std::move(pairs), entity.brushes.size(), entity.patches.size()});
  }
  return detail::result_with(
      detail::read_back(printer.take(), expected, {.limits = limits}, report), report);
}

} // namespace quakemap
