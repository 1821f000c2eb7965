#pragma once

// The seal stage: decides from the enclosing brushes and the entities' positions whether a level
// leaks.

#include <quakemap/cells/detail/flood.hpp>
#include <quakemap/cells/detail/partition.hpp>
#include <quakemap/cells/detail/trail.hpp>

#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// Growing each brush by this closes a slit of 0.2. qbsp closes one of 0.15 and not one of 0.25.
/// It has few bits, so that planes on the grid stay quick to test.
inline constexpr double hairline_growth = 13.0 / 128;

/// What a rebuild keeps. Moving entities changes none of it.
struct Partitions {
  Enclosure enclosure;
  std::shared_ptr<const CellComplex> exact;
  std::shared_ptr<const CellComplex> grown; ///< Null unless hairline gaps had to be closed.
};

struct Sealing {
  std::shared_ptr<const CellComplex> complex; ///< Null if a limit was exceeded.
  Flood flood;
  std::optional<Trail> leak;
  /// A trail in Partitions::exact through a gap that growing closed.
  std::optional<Trail> hairline;
};

/// Returns the enclosure with each wall and window grown by `hairline_growth`.
inline Enclosure grown(Enclosure enclosure, const Limits& limits, const ParallelFor& parallel_for) {
  std::vector<std::shared_ptr<const Solid>*> solids;
  solids.reserve(enclosure.walls.size());
  for (std::shared_ptr<const Solid>& wall : enclosure.walls) solids.push_back(&wall);
  for (Pane& pane : enclosure.panes) {
    if (pane.door == no_index) solids.push_back(&pane.solid);
  }
  Array<Plane> planes;
  for (const auto* solid : solids) {
    for (const Solid::Face& face : (*solid)->faces) {
      const double more = rounded(hairline_growth * component_sum(face.plane.normal));
      planes.push_back({face.plane.normal, face.plane.distance + more});
    }
  }
  std::vector<std::span<const Plane>> brushes;
  std::span<const Plane> rest = planes.view();
  for (const auto* solid : solids) {
    rest = rest.subspan(brushes.emplace_back(rest.first((*solid)->faces.size())).size());
  }
  const SolvedBrushes solved = solve_brushes(brushes, {}, limits, parallel_for);
  for (std::size_t i = 0; i < solids.size(); ++i) {
    if (solved[i].exact) *solids[i] = solved[i].exact;
  }
  return enclosure;
}

/// Whether growing the brushes would leave the trail open.
inline bool is_wide(const CellComplex& complex, const Trail& trail) {
  for (std::size_t i = 1; i < trail.points.size(); ++i) {
    if (!complex.is_clear(trail.points[i - 1], trail.points[i], 4 * hairline_growth)) return false;
  }
  return true;
}

/// Runs the leak test. On entry, only `now.enclosure` is set. `earlier` holds the last build's
/// partitions for reuse, and may be empty.
inline Sealing seal(Partitions& now, const Partitions& earlier, std::span<const Vec3> occupants,
                    const Limits& limits, const ParallelFor& parallel_for) {
  const auto judge = [occupants](std::shared_ptr<const CellComplex> complex) {
    Sealing sealing{std::move(complex), {}, {}, {}};
    if (!sealing.complex) return sealing;
    sealing.flood = flood_cells(*sealing.complex, occupants);
    if (sealing.flood.exposed != 0) {
      sealing.leak = TrailFinder(*sealing.complex, sealing.flood, occupants).find();
    }
    return sealing;
  };
  if (now.enclosure == earlier.enclosure) now = earlier;
  if (!now.exact) now.exact = partition(now.enclosure, 0, limits, parallel_for);
  Sealing exact = judge(now.exact);
  if (!exact.leak || is_wide(*exact.complex, *exact.leak)) return exact;

  if (!now.grown) {
    now.grown = partition(grown(now.enclosure, limits, parallel_for), hairline_growth, limits,
                          parallel_for);
  }
  Sealing closed = judge(now.grown);
  if (!closed.leak && !closed.flood.sealed()) return exact;
  if (!closed.leak) closed.hairline = std::move(exact.leak);
  return closed;
}

} // namespace quakemap::detail
