#pragma once

#include <quakemap/map/map.hpp>
#include <quakemap/map/measure.hpp>

#include <algorithm>
#include <optional>
#include <vector>

namespace dump_map {

/// A map that has been read and had every brush built.
struct Inspection {
  std::optional<quakemap::Map> map; ///< Absent if the file was refused as a whole.
  quakemap::Measurements totals;
  std::vector<quakemap::Diagnostic> diagnostics; ///< From reading and building, in file order.

  [[nodiscard]] std::ptrdiff_t count(quakemap::Severity severity) const {
    return std::count_if(diagnostics.begin(), diagnostics.end(),
                         [severity](const auto& item) { return item.severity == severity; });
  }
};

} // namespace dump_map
