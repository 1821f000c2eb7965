#pragma once

// The skin with hidden faces kept: each brush on its own.

#include <quakemap/geometry/build.hpp>
#include <quakemap/mesh/detail/skin.hpp>

#include <utility>

namespace quakemap::detail {

/// Passes on why the builder's latest brush came out empty.
inline void report_lost_brush(const PolyhedronBuilder& builder, std::uint32_t brush,
                              DiagnosticList& diagnostics) {
  Diagnostic reason = builder.diagnostics().back();
  reason.severity = Severity::warning;
  reason.brush = brush;
  diagnostics.add(std::move(reason));
}

inline Skin whole_brushes(const MeshInput& input, const Limits& limits,
                          DiagnosticList& diagnostics) {
  Skin skin;
  skin.points.reserve(8 * input.brushes.size());
  skin.triangles.reserve(12 * input.brushes.size());
  skin.sheets.reserve(6 * input.brushes.size());
  PolyhedronBuilder builder;
  for (std::uint32_t index = 0; index < input.brushes.size(); ++index) {
    const MeshBrush& brush = input.brushes[index];
    const Polyhedron& solid = builder.build(brush.planes, limits);
    if (solid.empty()) report_lost_brush(builder, index, diagnostics);
    const std::uint32_t base = count_of(skin.points);
    skin.points.insert(skin.points.end(), solid.vertices().begin(), solid.vertices().end());
    for (const Polygon polygon : solid.polygons()) {
      const MeshFace& face = brush.faces[polygon.face()];
      if (!face.drawn) continue;
      const std::span<const std::uint32_t> ring = polygon.indices();
      const std::uint32_t first = count_of(skin.triangles);
      // Clipping every other corner, round after round, avoids the slivers of a fan.
      for (std::size_t step = 1; 2 * step < ring.size(); step *= 2) {
        for (std::size_t i = 0; i + step < ring.size(); i += 2 * step) {
          const std::size_t end = i + 2 * step < ring.size() ? i + 2 * step : 0;
          skin.triangles.push_back({base + ring[i], base + ring[i + step], base + ring[end]});
        }
      }
      const Vec3 normal = brush.planes[polygon.face()].normal;
      skin.sheets.push_back({&brush,
                             &face,
                             normalized(normal / largest_component(normal)),
                             {first, count_of(skin.triangles)}});
    }
  }
  return skin;
}

} // namespace quakemap::detail
