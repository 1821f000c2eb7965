#pragma once

#include <quakemap/core/bounds.hpp>
#include <quakemap/core/parallel.hpp>
#include <quakemap/map/geometry.hpp>
#include <quakemap/map/map.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace quakemap {

/// Totals over a map's brushes. Each brush is measured on its own, so overlaps count twice.
struct Measurements {
  std::size_t faces = 0; ///< The number of plane lines, including those of invalid brushes.
  std::size_t invalid_brushes = 0; ///< The number of brushes that produced no solid.
  double volume = 0;               ///< In cubic map units.
  double area = 0;                 ///< The area of all polygons, in square map units.
  Bounds bounds{};                 ///< The bounding box of the valid brushes, without patches.
  /// The problems found while building the brushes, in file order.
  std::vector<Diagnostic> diagnostics{};
};

/// Builds every brush and returns the totals. Use this to validate a map's geometry.
[[nodiscard]] inline Measurements measure(const Map& map, const ParallelFor& parallel_for = {}) {
  const BrushRange brushes = map.brushes();
  const std::size_t most = storage_of(map).limits.max_diagnostics;
  // The batches do not depend on the thread count, so neither does the rounding of the sums. The
  // number of batches is capped, since each may hold up to max_diagnostics diagnostics.
  const std::size_t batch = std::max<std::size_t>(128, brushes.size() / 128);
  std::vector<Measurements> parts((brushes.size() + batch - 1) / batch);
  detail::run_tasks(parallel_for, parts.size(), [&](std::size_t index) {
    Measurements part;
    PolyhedronBuilder builder;
    for (std::size_t i = index * batch; i < std::min(brushes.size(), (index + 1) * batch); ++i) {
      const Polyhedron& solid = build_polyhedron(brushes[i], builder);
      part.faces += brushes[i].planes().size();
      part.invalid_brushes += std::size_t{solid.empty()};
      part.volume += solid.volume();
      part.area += solid.area();
      part.bounds.add(solid.bounds());
      for (Diagnostic& diagnostic : builder.diagnostics()) {
        if (part.diagnostics.size() <= most) part.diagnostics.push_back(std::move(diagnostic));
      }
    }
    parts[index] = std::move(part);
  });

  Measurements total;
  detail::DiagnosticList diagnostics(most);
  for (Measurements& part : parts) {
    total.faces += part.faces;
    total.invalid_brushes += part.invalid_brushes;
    total.volume += part.volume;
    total.area += part.area;
    total.bounds.add(part.bounds);
    for (Diagnostic& diagnostic : part.diagnostics) diagnostics.add(std::move(diagnostic));
  }
  total.diagnostics = diagnostics.take();
  return total;
}

/// Checks whether the triangles of all the map's patches together exceed
/// Limits::max_patch_triangles. Returns the error with which build_level() would refuse them, or
/// `std::nullopt`. The triangles are only counted, not built. `max_error` is in map units, and must
/// be above zero.
[[nodiscard]] inline std::optional<Diagnostic> check_patch_limit(const Map& map,
                                                                 double max_error = 1) {
  using detail::fixed_or;
  const std::size_t most = storage_of(map).limits.max_patch_triangles;
  double triangles = 0;
  for (const Patch patch : map.patches()) {
    if (!detail::is_valid(patch.grid())) continue;
    const detail::PieceSegments needed = detail::segments_for_error(patch.grid(), max_error);
    const auto own = patch.definition().subdivisions.value_or(std::array<std::uint32_t, 2>{});
    triangles +=
        2 * sum_of(fixed_or(own[0], needed.columns)) * sum_of(fixed_or(own[1], needed.rows));
    if (triangles <= static_cast<double>(most)) continue;
    Diagnostic error = detail::limit_error("the number of triangles for all patches up to this one",
                                           "max_patch_triangles", most);
    error.entity = static_cast<std::uint32_t>(patch.entity_index());
    return detail::located(std::move(error), map.text(), patch.source().location);
  }
  return std::nullopt;
}

} // namespace quakemap
