#pragma once

#include <quakemap/geometry/detail/solve.hpp>
#include <quakemap/geometry/surface.hpp>
#include <quakemap/level/detail/brush_verdict.hpp>
#include <quakemap/map/brush.hpp>
#include <quakemap/map/patch.hpp>
#include <quakemap/mesh/detail/plan.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace quakemap::detail {

/// The brushes and patches that are in a level, model by model, as the rules have judged them.
struct LevelPlan {
  struct PlannedBrush {
    Brush source;
    const SolvedBrush* solved; ///< It has solids.
    BrushRole role;
    Contents contents;
    std::uint32_t first_face; ///< In `spelling_of_face`.
  };

  struct PlannedPatch {
    Patch source;
    const Surface* surface;
    Contents contents;
  };

  ShapePlan shapes; ///< Its models are the level's.
  Looks looks;
  std::vector<PlannedBrush> brushes; ///< Parallel to those of `shapes`.
  std::vector<PlannedPatch> patches; ///< Including those that are not drawn.
  std::vector<Slice> patches_of_models;
  /// The faces' texture names as written, copied to avoid a cache miss in the map's text for each.
  std::vector<std::string> spellings;
  std::vector<std::uint32_t> spelling_of_face;
  std::vector<PlannedBrush> ignored; ///< Hints, area portals and the like. They may have no solid.
};

} // namespace quakemap::detail
