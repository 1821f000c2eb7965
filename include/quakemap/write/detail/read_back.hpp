#pragma once

// Every text that is written is parsed again and compared with what was intended. Where a quote
// ends depends on what follows it, so only the parser can confirm that no string turned into
// syntax.

#include <quakemap/map/parse.hpp>
#include <quakemap/write/detail/write_report.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// What an entity of the output must have.
struct Expectation {
  std::optional<Entity> source{};
  /// The properties as escaped. If absent, those of `source`.
  std::optional<std::vector<std::pair<std::string, std::string>>> properties{};
  std::size_t brushes = 0;
  std::size_t patches = 0;

  [[nodiscard]] bool met_by(Entity entity) const {
    const PropertyRange found = entity.properties();
    if (entity.brushes().size() != brushes || entity.patches().size() != patches ||
        found.size() != (properties ? properties->size() : source->properties().size())) {
      return false;
    }
    for (std::size_t i = 0; i < found.size(); ++i) {
      const Property meant = properties ? Property{(*properties)[i].first, (*properties)[i].second}
                                        : source->properties()[i];
      if (found[i].key != meant.key || found[i].value != meant.value) return false;
    }
    return true;
  }
};

inline const Diagnostic& first_error(const Result<Map>& failure) {
  const auto is_error = [](const Diagnostic& d) { return d.severity == Severity::error; };
  return *std::find_if(failure.diagnostics().begin(), failure.diagnostics().end(), is_error);
}

/// The first syntax error of a map that was read with recovery on. Changing such a text could
/// turn what the reader skipped into something else.
inline std::optional<Diagnostic> damage_in(const Map& map) {
  if (!storage_of(map).has_errors) return std::nullopt;
  const Result<Map> strict =
      parse_borrowed(map.bytes(), {.game = map.game(), .limits = storage_of(map).limits});
  if (strict) return std::nullopt;
  return first_error(strict);
}

/// The map in `bytes`, unless `report` has failed or fails now.
inline std::optional<Map> read_back(std::string bytes, const std::vector<Expectation>& expected,
                                    const ParseOptions& options, WriteReport& report) {
  if (report.failed()) return std::nullopt;
  const Result<Map> map = parse(std::move(bytes), options);
  if (!map) {
    const Diagnostic& error = first_error(map);
    report.place = {{}, error.entity, error.brush, error.face};
    report.fail(error.code == Code::limit_exceeded ? error.code : Code::unwritable_text,
                "the result could not be read again, at its line " +
                    std::to_string(error.location.line) + ": " + error.message);
    return std::nullopt;
  }
  const EntityRange entities = map->entities();
  for (std::size_t i = 0; i < std::max(entities.size(), expected.size()); ++i) {
    if (i < entities.size() && i < expected.size() && expected[i].met_by(entities[i])) continue;
    const bool is_old = i < expected.size() && expected[i].source;
    report.at_entity(is_old ? expected[i].source->index() : i,
                     is_old ? expected[i].source->source().location : Location{});
    report.fail(Code::unwritable_text, "this entity would not read back as it is meant; look for a "
                                       "backslash before a quote in its keys and values");
    return std::nullopt;
  }
  return *map;
}

inline Result<Map> result_with(std::optional<Map> map, WriteReport& report) {
  if (!map) return {std::nullopt, report.take()};
  return {std::move(*map), report.take()};
}

} // namespace quakemap::detail
