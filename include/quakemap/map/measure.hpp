#pragma once

#include <quakemap/core/bounds.hpp>
#include <quakemap/core/parallel.hpp>
#include <quakemap/map/geometry.hpp>
#include <quakemap/map/map.hpp>

#include <algorithm>
#include <cstddef>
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

} // namespace quakemap
