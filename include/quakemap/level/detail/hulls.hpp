#pragma once

// The hull stage: a plan to each model's Collider.

#include <quakemap/collision/detail/hull_store_builder.hpp>
#include <quakemap/level/detail/placement.hpp>
#include <quakemap/level/detail/plan.hpp>

#include <cstdint>
#include <span>
#include <string_view>

namespace quakemap::detail {

template <class Planned> HullSource hull_source_of(const Planned& part) {
  return {part.contents, static_cast<std::uint32_t>(part.source.entity_index()),
          static_cast<std::uint32_t>(part.source.index())};
}

/// One model's hulls, ready for build().
inline HullStoreBuilder gather_hulls(const LevelPlan& plan, const ShapePlan::Model& model,
                                     Slice patch_slice, const Space& space) {
  const std::span<const LevelPlan::PlannedBrush> brushes = model.brushes.of(plan.brushes);
  const std::span<const LevelPlan::PlannedPatch> patches = patch_slice.of(plan.patches);
  HullCounts counts;
  for (const LevelPlan::PlannedBrush& brush : brushes) {
    if (brush.contents != Contents::none) counts.add(*brush.solved->welded);
  }
  for (const LevelPlan::PlannedPatch& patch : patches) {
    if (patch.contents != Contents::none) counts.add_triangles(patch.surface->indices.size() / 3);
  }
  Pose pose = axes_of(space);
  pose.origin = space.point(-model.pivot);
  HullStoreBuilder hulls({space.scale, pose});
  hulls.reserve(counts);

  for (const LevelPlan::PlannedBrush& brush : brushes) {
    if (brush.contents == Contents::none) continue;
    hulls.add_hull(*brush.solved->welded, brush.solved->planes, hull_source_of(brush),
                   [&](std::size_t i) -> std::string_view {
                     return plan.spellings[plan.spelling_of_face[brush.first_face + i]];
                   });
  }
  for (const LevelPlan::PlannedPatch& patch : patches) {
    if (patch.contents == Contents::none) continue;
    const Surface& surface = *patch.surface;
    const auto corner = [&](std::size_t i) {
      return surface.vertices[surface.indices[i]].position;
    };
    for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
      hulls.add_triangle(corner(i), corner(i + 1), corner(i + 2), hull_source_of(patch),
                         patch.source.texture(), static_cast<std::uint32_t>(i / 3));
    }
  }
  return hulls;
}

} // namespace quakemap::detail
