#pragma once

// The merge stage: turns the plan's solids into the solids that are carved.

#include <quakemap/geometry/detail/solve.hpp>
#include <quakemap/mesh/detail/plane_merger.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace quakemap::detail {

struct MergedSolids {
  /// For each of the plan's brushes. Null for one that can add nothing to the mesh.
  Table<Solid> solids;
  MergedPlanes planes;
  SolvedBrushes moved; ///< For each of `planes.brushes`.
};

inline MergedPlanes merge_planes(const ShapePlan& plan) {
  MergedPlanes merged;
  PlaneMerger merger(plan);
  for (const ShapePlan::Model& model : plan.models) merger.merge(model, merged);
  return merged;
}

/// Whether two brushes have the same planes in the same order, and hide and show the same.
inline bool are_copies(const ShapePlan& plan, const Table<Solid>& solids, std::uint32_t first,
                       std::uint32_t second) {
  const ShapePlan::Brush& a = plan.brushes[first];
  const ShapePlan::Brush& b = plan.brushes[second];
  const auto is_same = [&](const Solid::Face& of_a, const Solid::Face& of_b) {
    return of_a.plane.normal == of_b.plane.normal && of_a.plane.distance == of_b.plane.distance &&
           plan.draws(a, of_a) == plan.draws(b, of_b);
  };
  return a.model == b.model && a.opaque == b.opaque && a.liquid == b.liquid &&
         std::equal(solids[first]->faces.begin(), solids[first]->faces.end(),
                    solids[second]->faces.begin(), solids[second]->faces.end(), is_same);
}

/// Drops all but the last of identical brushes. The last covers the others, which would only add to
/// the neighbour lists.
inline void drop_copies(const ShapePlan& plan, Table<Solid>& solids) {
  IndexTable table;
  table.reset(solids.size());
  std::vector<std::uint64_t> hashes(solids.size());
  for (std::uint32_t i = count_of(solids); i-- > 0;) {
    if (!solids[i]) continue;
    const Solid& solid = *solids[i];
    const GridPlane& last = solid.faces.back().plane;
    const std::uint64_t hash =
        hash_magnitude(plan.brushes[i].model,
                       dot(solid.bounds.min + solid.bounds.max * 1.37 + last.normal, skew_axis) +
                           solid.corners[0].position.x + last.distance);
    hashes[i] = hash;
    std::uint32_t& slot =
        table.find(hash, [&](std::uint32_t later) { return hashes[later] == hash; });
    if (slot != no_index && are_copies(plan, solids, i, slot)) {
      solids[i] = nullptr;
    } else {
      slot = i;
    }
  }
}

/// Solves the brushes whose planes merge_planes() has moved. `earlier` may be empty.
inline MergedSolids merge_solids(const ShapePlan& plan, MergedPlanes planes,
                                 const MergedSolids& earlier, const Limits& limits,
                                 const ParallelFor& parallel_for) {
  MergedSolids merged{{}, std::move(planes), {}};
  std::vector<std::span<const Plane>> brushes;
  for (const Slice slice : merged.planes.slices)
    brushes.emplace_back(slice.of(merged.planes.planes));
  merged.moved = solve_brushes(brushes, earlier.moved, limits, parallel_for);

  merged.solids.reserve(plan.brushes.size());
  for (const ShapePlan::Brush& brush : plan.brushes) {
    const std::span<const std::uint8_t> drawn = brush.faces.of(plan.drawn);
    const bool matters = brush.opaque || brush.liquid != 0 ||
                         std::find(drawn.begin(), drawn.end(), 1) != drawn.end();
    merged.solids.push_back(matters ? brush.solid : nullptr);
  }
  for (std::size_t i = 0; i < merged.moved.size(); ++i) {
    // A brush thinner than the tolerance vanishes. A brush that merging would open is unchanged.
    const SolvedBrush& moved = merged.moved[i];
    std::shared_ptr<const Solid>& solid = merged.solids[merged.planes.brushes[i]];
    if (solid && (moved.exact || moved.diagnostics.back().code == Code::empty_brush)) {
      solid = moved.exact;
    }
  }
  drop_copies(plan, merged.solids);
  return merged;
}

} // namespace quakemap::detail
