#pragma once

// The geometry of a map's brushes and patches, with diagnostics that point into its text.

#include <quakemap/core/result.hpp>
#include <quakemap/geometry/build.hpp>
#include <quakemap/geometry/tessellate.hpp>
#include <quakemap/map/brush.hpp>
#include <quakemap/map/patch.hpp>

#include <utility>
#include <vector>

namespace quakemap {

namespace detail {

inline void locate_in_brush(std::vector<Diagnostic>& diagnostics, Brush brush) {
  // Reading the map has already reported these.
  std::erase_if(diagnostics, [](const Diagnostic& d) { return d.code == Code::degenerate_plane; });
  for (Diagnostic& diagnostic : diagnostics) {
    const Source source =
        diagnostic.face ? brush.faces()[*diagnostic.face].source() : brush.source();
    diagnostic = located(std::move(diagnostic), storage_of(brush).input.text, source.location);
    diagnostic.entity = static_cast<std::uint32_t>(brush.entity_index());
    diagnostic.brush = static_cast<std::uint32_t>(brush.index());
  }
}

} // namespace detail

/// Builds a brush's polyhedron in `builder`'s memory, for loops over many brushes. The result is in
/// map space, and is valid until the builder's next use. If it is empty, builder.diagnostics() says
/// why.
inline const Polyhedron& build_polyhedron(Brush brush, PolyhedronBuilder& builder) {
  const Polyhedron& polyhedron = builder.build(brush.planes(), storage_of(brush).limits);
  if (!builder.diagnostics().empty()) detail::locate_in_brush(builder.diagnostics(), brush);
  return polyhedron;
}

/// Builds a brush's polyhedron, in map space. It fails, with a warning, if the brush is open or has
/// no volume.
inline Result<Polyhedron> build_polyhedron(Brush brush) {
  PolyhedronBuilder builder;
  return detail::result_of(build_polyhedron(brush, builder), builder);
}

/// Tessellates a patch into triangles, in map space. A patchDef3's own subdivisions apply in each
/// direction for which `options` sets no number of segments.
inline Result<Surface> tessellate(Patch patch, TessellationOptions options = {}) {
  if (const auto& own = patch.definition().subdivisions) {
    if (options.width_segments == 0) options.width_segments = (*own)[0];
    if (options.height_segments == 0) options.height_segments = (*own)[1];
  }
  Result<Surface> surface = tessellate(patch.grid(), options);
  if (surface) return surface;
  std::vector<Diagnostic> diagnostics = std::move(surface).diagnostics();
  for (Diagnostic& diagnostic : diagnostics) {
    diagnostic = detail::located(std::move(diagnostic), storage_of(patch).input.text,
                                 patch.source().location);
    diagnostic.entity = static_cast<std::uint32_t>(patch.entity_index());
  }
  return {std::nullopt, std::move(diagnostics)};
}

} // namespace quakemap
