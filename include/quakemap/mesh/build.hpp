#pragma once

// Brushes and patches to buffers that an engine can draw.

#include <quakemap/core/detail/diagnostics.hpp>
#include <quakemap/core/result.hpp>
#include <quakemap/mesh/detail/batcher.hpp>
#include <quakemap/mesh/detail/misuse.hpp>
#include <quakemap/mesh/detail/union.hpp>
#include <quakemap/mesh/detail/whole_brushes.hpp>
#include <quakemap/mesh/input.hpp>
#include <quakemap/mesh/mesh.hpp>

#include <string>
#include <utility>

namespace quakemap {

/// The visible surface of one model.
///
/// Opaque brushes whose faces are all drawn give the closed skin of their union: each edge is used
/// as often in one direction as in the other, at bit-equal positions. No triangle has zero area.
///
/// A brush that is open, empty or past a limit is left out, with a warning that has its index in
/// `brush`. The call fails, with the code `invalid-argument`, only if the input or the options
/// break what their comments ask.
inline Result<Mesh> build_mesh(const MeshInput& input, const MeshOptions& options = {}) {
  if (std::string problem = detail::misuse(input, options); !problem.empty()) {
    return {std::nullopt, {detail::make_error(Code::invalid_argument, std::move(problem))}};
  }
  detail::DiagnosticList diagnostics(options.limits.max_diagnostics);
  detail::Skin skin = options.keep_hidden
                          ? detail::whole_brushes(input, options.limits, diagnostics)
                          : detail::united_brushes(input, options.limits, diagnostics);
  return {detail::Batcher(skin, input, options).build(), diagnostics.take()};
}

} // namespace quakemap
