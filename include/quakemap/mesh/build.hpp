#pragma once

// Brushes and patches to buffers that an engine can draw.

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/mesh/detail/batcher.hpp>
#include <quakemap/mesh/detail/input_plan.hpp>
#include <quakemap/mesh/detail/misuse.hpp>
#include <quakemap/mesh/detail/shaper.hpp>
#include <quakemap/mesh/input.hpp>
#include <quakemap/mesh/mesh.hpp>

#include <string>
#include <utility>

namespace quakemap {

/// Builds the triangle mesh of one model's visible surface.
///
/// Opaque brushes whose faces are all drawn produce a watertight mesh of their union: each edge is
/// used as often in one direction as in the other, at bit-equal positions. No triangle has zero
/// area.
///
/// A brush that is open, is empty or exceeds a limit is left out, with a warning that has its index
/// in Diagnostic::brush. The call fails in only two cases: with the code `invalid-argument` if the
/// input or the options break their documented requirements, and if so many brushes overlap that
/// the work exceeds Limits::max_clipping_steps.
inline Result<Mesh> build_mesh(const MeshInput& input, const MeshOptions& options = {}) {
  if (std::string problem = detail::misuse(input, options); !problem.empty()) {
    return {std::nullopt, {detail::make_error(Code::invalid_argument, std::move(problem))}};
  }
  detail::DiagnosticList diagnostics(options.limits.max_diagnostics);
  detail::InputPlan plan = detail::plan_input(input, options, diagnostics);
  const ParallelFor one_thread;
  const detail::ShapeTables nothing;
  detail::ShapeTables tables;
  tables.plan = std::move(plan.shapes);
  detail::Shaper shaper(tables, nothing, options, one_thread);
  shaper.merge();
  if (!shaper.carve() || !shaper.stitch() || !shaper.smooth()) {
    Diagnostic error = shaper.refusal();
    error.brush = plan.brushes[*error.brush];
    diagnostics.add(std::move(error));
    return {std::nullopt, diagnostics.take()};
  }
  shaper.dress(plan.looks);
  detail::Batcher batcher({tables.plan, tables.skins, tables.dresses, plan.looks}, options,
                          one_thread);
  return {std::move(batcher.build()[0]), diagnostics.take()};
}

} // namespace quakemap
