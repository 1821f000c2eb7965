#pragma once

// The skin with hidden faces removed. It is closed exactly first, and after that changed only in
// ways that cannot open it:
//
//   1. Brushes become exact solids, and planes that nearly agree are merged (PlaneMerger).
//   2. Each face loses what other brushes hide (Carver).
//   3. T-junctions are split exactly, and then close vertices welded (Stitcher).
//   4. Each face's fragments become outlines without slivers (OutlineCleaner).
//   5. Outlines become triangles (Triangulator).

#include <quakemap/mesh/detail/carver.hpp>
#include <quakemap/mesh/detail/outlines.hpp>
#include <quakemap/mesh/detail/plane_merger.hpp>
#include <quakemap/mesh/detail/solids.hpp>
#include <quakemap/mesh/detail/stitcher.hpp>
#include <quakemap/mesh/detail/triangulator.hpp>
#include <quakemap/mesh/detail/whole_brushes.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace quakemap::detail {

inline Solids build_solids(std::span<const MeshBrush> brushes, const Limits& limits,
                           Arrangement& arrangement, DiagnosticList& diagnostics) {
  Solids solids;
  solids.solids.resize(brushes.size());
  solids.faces.reserve(7 * brushes.size());
  solids.rings.reserve(28 * brushes.size());
  arrangement.vertices.reserve(16 * brushes.size());
  SolidBuilder builder(arrangement, solids, coordinate_limit(limits));
  PolyhedronBuilder explainer;
  std::vector<std::uint32_t> planes;
  for (std::uint32_t i = 0; i < brushes.size(); ++i) {
    planes.clear();
    if (brushes[i].planes.size() <= limits.max_brush_faces) {
      for (const Plane& plane : brushes[i].planes)
        planes.push_back(arrangement.planes.intern(plane));
    }
    if (builder.build(planes, solids.solids[i]) != SolidBuilder::Outcome::built &&
        explainer.build(brushes[i].planes, limits).empty()) {
      report_lost_brush(explainer, i, diagnostics);
    }
  }

  const std::vector<std::uint32_t> replacements = PlaneMerger(arrangement, solids).merge();
  for (std::uint32_t i = 0; i < brushes.size(); ++i) {
    Solids::Solid& solid = solids.solids[i];
    planes.assign(brushes[i].planes.size(), no_index);
    bool moved = false;
    for (const Solids::Face& face : solid.faces.of(solids.faces)) {
      planes[face.index] = replacements[face.plane];
      moved |= planes[face.index] != face.plane;
    }
    // A brush thinner than the tolerance vanishes. One that merging would open stays as it was.
    if (moved && builder.build(planes, solid) == SolidBuilder::Outcome::empty) solid = {};
  }
  return solids;
}

inline void add_to_skin(const Outlines& outlines, const Fragments& fragments,
                        const PlaneTable& planes, const MeshInput& input, Skin& skin) {
  const std::uint32_t base = count_of(skin.points);
  skin.points.insert(skin.points.end(), outlines.points.begin(), outlines.points.end());
  Triangulator triangulator(outlines.points, input.pivot);
  for (std::size_t i = 0; i < outlines.sheets.size(); ++i) {
    if (outlines.sheets[i].size() == 0) continue;
    const Fragments::Sheet& sheet = fragments.sheets[i];
    const Vec3 normal = normalized(planes[sheet.plane].normal);
    const std::uint32_t first = count_of(skin.triangles);
    triangulator.fill(outlines.sheets[i].of(outlines.edges), normal, skin.triangles);
    const Slice triangles{first, count_of(skin.triangles)};
    for (Triangle& triangle : triangles.of(skin.triangles)) {
      for (std::uint32_t& point : triangle) point += base;
    }
    const MeshBrush& brush = input.brushes[sheet.brush];
    skin.sheets.push_back({&brush, &brush.faces[sheet.face], normal, triangles});
  }
}

inline Skin united_brushes(const MeshInput& input, const Limits& limits,
                           DiagnosticList& diagnostics) {
  std::size_t plane_count = 0;
  for (const MeshBrush& brush : input.brushes) plane_count += brush.planes.size();
  Arrangement arrangement{PlaneTable(plane_count)};
  const Solids solids = build_solids(input.brushes, limits, arrangement, diagnostics);

  // The opaque brushes, each liquid and the rest are stitched apart, so that an edge of glass
  // never passes for the partner of an edge of a wall.
  std::vector<std::pair<std::int64_t, std::uint32_t>> order;
  for (std::uint32_t i = 0; i < input.brushes.size(); ++i) {
    const MeshBrush& brush = input.brushes[i];
    if (solids.solids[i].faces.size() == 0) continue;
    order.emplace_back(brush.opaque ? -1 : std::int64_t{brush.liquid}, i);
  }
  std::sort(order.begin(), order.end());

  Skin skin;
  Carver carver(arrangement, solids, input.brushes);
  Stitcher stitcher(arrangement, input.pivot);
  Fragments fragments;
  for (std::size_t i = 0; i < order.size(); ++i) {
    carver.carve(order[i].second, fragments);
    if (i + 1 < order.size() && order[i + 1].first == order[i].first) continue;
    Outlines outlines = stitcher.stitch(fragments);
    OutlineCleaner(outlines, input.pivot).clean();
    add_to_skin(outlines, fragments, arrangement.planes, input, skin);
    fragments = {};
  }
  return skin;
}

} // namespace quakemap::detail
