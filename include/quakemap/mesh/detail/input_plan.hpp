#pragma once

// build_mesh()'s input as a plan of one model.

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/geometry/detail/solve.hpp>
#include <quakemap/mesh/detail/plan.hpp>

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace quakemap::detail {

struct InputPlan {
  ShapePlan shapes;
  Looks looks;
  std::vector<std::uint32_t> brushes; ///< For each planned brush, its index in the input.
};

/// The result refers to `input`. A brush without a solid is reported and left out.
inline InputPlan plan_input(const MeshInput& input, const MeshOptions& options,
                            DiagnosticList& diagnostics) {
  std::vector<std::span<const Plane>> planes;
  planes.reserve(input.brushes.size());
  for (const MeshBrush& brush : input.brushes) planes.push_back(brush.planes);
  SolvedBrushes solved = solve_brushes(planes, {}, options.limits, {});

  InputPlan plan;
  for (std::uint32_t i = 0; i < input.brushes.size(); ++i) {
    const MeshBrush& brush = input.brushes[i];
    if (!solved[i].exact) {
      Diagnostic reason = std::move(solved[i].diagnostics.back());
      reason.severity = Severity::warning;
      reason.brush = i;
      diagnostics.add(std::move(reason));
      continue;
    }
    const std::uint32_t first = count_of(plan.shapes.drawn);
    for (const MeshFace& face : brush.faces) {
      plan.shapes.drawn.push_back(std::uint8_t{face.drawn});
      plan.looks.faces.push_back({face.texture, face.source});
    }
    plan.shapes.brushes.push_back(
        {.solid = options.keep_hidden ? solved[i].welded : solved[i].exact,
         .faces = {first, count_of(plan.shapes.drawn)},
         .opaque = brush.opaque,
         .liquid = brush.liquid,
         .smoothing_angle = is_finite(brush.smoothing_angle) ? brush.smoothing_angle : 0,
         .smoothing_group = brush.smoothing_group});
    plan.brushes.push_back(i);
  }
  plan.shapes.models.push_back({{0, count_of(plan.brushes)}, input.pivot});
  plan.looks.uv_of = [given = input.brushes, indices = plan.brushes](std::uint32_t brush,
                                                                     std::uint32_t face) {
    return given[indices[brush]].faces[face].uv;
  };
  plan.looks.patches.assign(input.patches.begin(), input.patches.end());
  plan.looks.patches_of_models.push_back({0, count_of(input.patches)});
  return plan;
}

} // namespace quakemap::detail
