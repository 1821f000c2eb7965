#pragma once

// Converting a map to another dialect.

#include <quakemap/core/result.hpp>
#include <quakemap/map/map.hpp>
#include <quakemap/write/detail/converter.hpp>
#include <quakemap/write/options.hpp>

namespace quakemap {

/// Whether convert() and build_map() can write this dialect. The other dialects can only be read.
[[nodiscard]] inline bool is_writable(Dialect dialect) {
  return detail::find_format(dialect) != nullptr;
}

/// Converts a map to another dialect, keeping its comments, layout and encoding. Vertices stay
/// within 0.001 units and UVs within 0.01 texels. Whatever `dialect` cannot hold gets a warning
/// that points into the input: `alignment-lost` for shear, and `data-lost` for flags, patches and
/// the like. A map that is already entirely in `dialect` is returned unchanged.
///
/// It fails if `dialect` is not writable, a name cannot be written, or the input has syntax errors.
inline Result<Map> convert(const Map& map, Dialect dialect, const WriteOptions& options = {}) {
  const detail::Format* format = detail::find_format(dialect);
  if (format == nullptr) return {std::nullopt, {detail::read_only_dialect(dialect)}};
  if (const auto error = detail::damage_in(map)) return {std::nullopt, {*error}};
  if (detail::conforms(map, *format)) return map;
  return detail::Converter(map, *format, options).convert();
}

} // namespace quakemap
