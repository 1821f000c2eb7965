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

/// Totals over a map's brushes, each taken on its own, so that overlaps count twice.
struct Measurements {
  std::size_t faces = 0;           ///< Plane lines, those of invalid brushes included.
  std::size_t invalid_brushes = 0; ///< Those that gave no solid.
  double volume = 0;
  double area = 0;
  Bounds bounds{};
  std::vector<Diagnostic> diagnostics{}; ///< Those of building the brushes, in file order.
};

/// Builds every brush, which is how to check a map's geometry.
[[nodiscard]] inline Measurements measure(const Map& map, const ParallelFor& parallel_for = {}) {
  const BrushRange brushes = map.brushes();
  const std::size_t most = storage_of(map).limits.max_diagnostics;
  // The batches do not depend on the threads, so neither does the rounding of the sums. Their
  // number is capped, since each may hold the most diagnostics allowed.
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

/// The error with which build_level() would refuse the map's patches, if their triangles together
/// pass Limits::max_patch_triangles. It only counts them. `max_error` is in map units, above zero.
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
