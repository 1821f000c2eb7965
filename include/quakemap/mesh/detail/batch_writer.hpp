#pragma once

#include <quakemap/core/detail/hash.hpp>
#include <quakemap/mesh/detail/plan.hpp>
#include <quakemap/mesh/detail/rounding.hpp>
#include <quakemap/mesh/detail/shading.hpp>
#include <quakemap/mesh/detail/skin.hpp>
#include <quakemap/mesh/mesh.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// Triangles in a row that go to one batch.
struct Run {
  std::uint32_t owner; ///< The brush or the patch.
  std::uint32_t sheet; ///< In the brush's skin, or `no_index` for a patch.
  Slice triangles;     ///< In the skin or the patch.
};

/// All that vertices are made from.
struct BatchSources {
  const ShapePlan& plan;
  const Table<Skin>& skins;
  const Table<std::span<const Vec3>>& normals; ///< Null for a brush that is not smooth.
  const Looks& looks;
  std::vector<std::vector<UvDirections>> patch_directions{}; ///< For each vertex of each patch.
};

inline Triangle triangle_of(const MeshPatch& patch, std::size_t index) {
  return {patch.indices[3 * index], patch.indices[3 * index + 1], patch.indices[3 * index + 2]};
}

/// Gives one batch its vertices and indices.
class BatchWriter {
public:
  BatchWriter(const BatchSources& sources, const Space& space, Vec3 pivot, MeshBatch& batch)
      : sources_(sources), space_(space), rounding_(space, pivot), batch_(batch) {}

  /// The runs of one sheet or patch follow one another.
  void write(std::span<const Run> runs) {
    std::size_t triangles = 0;
    std::size_t vertices = 0;
    for (const Run& run : runs) {
      triangles += run.triangles.size();
      vertices += is_whole(run) ? sheet_of(run).points.size() : run.triangles.size() + 2;
    }
    batch_.vertices.reserve(vertices);
    batch_.indices.resize(3 * triangles);
    batch_.sources.resize(triangles);
    for (std::size_t first = 0, last = 0; first < runs.size(); first = last) {
      const Run& run = runs[first];
      while (last < runs.size() && runs[last].owner == run.owner && runs[last].sheet == run.sheet) {
        ++last;
      }
      if (run.sheet == no_index) {
        write_patch(runs.subspan(first, last - first));
      } else {
        write_sheet(runs.subspan(first, last - first));
      }
    }
    Bounds bounds;
    for (const MeshVertex& vertex : batch_.vertices) bounds.add(widened(vertex.position));
    batch_.bounds = bounds;
  }

private:
  [[nodiscard]] const Skin::Sheet& sheet_of(const Run& run) const {
    return sources_.skins[run.owner]->sheets[run.sheet];
  }

  [[nodiscard]] bool is_whole(const Run& run) const {
    return run.sheet != no_index && sheet_of(run).fat && sheet_of(run).triangles == run.triangles;
  }

  void write_sheet(std::span<const Run> runs) {
    const std::uint32_t brush = runs[0].owner;
    const Skin& skin = *sources_.skins[brush];
    const Skin::Sheet& sheet = sheet_of(runs[0]);
    const std::uint32_t source =
        sources_.looks.faces[sources_.plan.brushes[brush].faces.first + sheet.face].source;
    const UvMap uv = sources_.looks.uv_of(brush, sheet.face);
    const UvDirections directions = uv_directions(uv, sheet.normal);
    const MeshVertex flat = shaded(sheet.normal, directions);
    const std::span<const Vec3>* normals = sources_.normals[brush].get();
    const auto make_vertex = [&](std::uint32_t point) {
      const std::uint32_t index = sheet.points.first + point;
      MeshVertex vertex = normals != nullptr ? shaded((*normals)[index], directions) : flat;
      vertex.position = rounding_.point(skin.points[index]);
      vertex.uv = rounding_.uv(uv(skin.points[index]));
      return vertex;
    };
    if (!is_whole(runs[0])) {
      write_some(
          runs, source, [&](std::uint32_t i) { return skin.triangles[i]; },
          [&](std::uint32_t point, const Triangle& /*first*/) { return make_vertex(point); });
      return;
    }
    const std::uint32_t base = count_of(batch_.vertices);
    for (std::uint32_t i = 0; i < sheet.points.size(); ++i)
      batch_.vertices.push_back(make_vertex(i));
    for (const auto& [a, b, c] : sheet.triangles.of(skin.triangles)) {
      add_triangle({base + a, base + b, base + c}, source);
    }
  }

  void write_patch(std::span<const Run> runs) {
    const MeshPatch& patch = sources_.looks.patches[runs[0].owner];
    const std::vector<UvDirections>& directions = sources_.patch_directions[runs[0].owner];
    const auto make_vertex = [&](std::uint32_t point, const Triangle& first) {
      const SurfaceVertex& given = patch.vertices[point];
      const auto at = [&](std::size_t corner) { return patch.vertices[first[corner]].position; };
      Vec3 normal = given.normal;
      if (!has_direction(normal)) normal = cross(at(1) - at(0), at(2) - at(0));
      if (!has_direction(normal)) normal = {0, 0, 1};
      MeshVertex vertex = shaded(normalized(normal), directions[point]);
      vertex.position = rounding_.point(given.position);
      vertex.uv = rounding_.uv(given.uv);
      return vertex;
    };
    write_some(
        runs, patch.source, [&](std::uint32_t i) { return triangle_of(patch, i); }, make_vertex);
  }

  /// Makes a vertex only for the points in use, with the first triangle that has each.
  template <class TriangleAt, class MakeVertex>
  void write_some(std::span<const Run> runs, std::uint32_t source, const TriangleAt& triangle_at,
                  const MakeVertex& make_vertex) {
    std::size_t count = 0;
    for (const Run& run : runs) count += run.triangles.size();
    table_.reset(3 * count);
    written_.clear();
    const std::uint32_t base = count_of(batch_.vertices);
    for (const Run& run : runs) {
      for (std::uint32_t i = run.triangles.first; i < run.triangles.last; ++i) {
        const Triangle given = triangle_at(i);
        Triangle made = given;
        for (std::uint32_t& corner : made) {
          std::uint32_t& slot =
              table_.find(corner, [&](std::uint32_t index) { return written_[index] == corner; });
          if (slot == no_index) {
            slot = count_of(written_);
            written_.push_back(corner);
            batch_.vertices.push_back(make_vertex(corner, given));
          }
          corner = base + slot;
        }
        add_triangle(blunt_corner_first(made), source);
      }
    }
  }

  /// Seen from its tip, a needle's two long edges round to the same floats.
  [[nodiscard]] Triangle blunt_corner_first(Triangle triangle) const {
    const auto at = [&](std::size_t corner) { return batch_.vertices[triangle[corner]].position; };
    for (int turn = 0; turn < 2 && !spreads_in_floats(at(0), at(1), at(2)); ++turn) {
      triangle = {triangle[1], triangle[2], triangle[0]};
    }
    return triangle;
  }

  void add_triangle(Triangle triangle, std::uint32_t source) {
    if (space_.winding == Winding::clockwise) std::swap(triangle[1], triangle[2]);
    for (std::size_t i = 0; i < 3; ++i) batch_.indices[3 * triangles_ + i] = triangle[i];
    batch_.sources[triangles_++] = source;
  }

  /// A vertex with only its normal and tangent.
  [[nodiscard]] MeshVertex shaded(Vec3 normal, const UvDirections& directions) const {
    const Vec3 tangent = tangent_of(normal, directions.u);
    const bool points_down = dot(cross(normal, tangent), directions.v) > 0;
    const bool mirrored = space_.handedness == Handedness::left;
    const Float3 along = rounding_.direction(tangent);
    return {.normal = rounding_.direction(normal),
            .tangent = {along[0], along[1], along[2], points_down == mirrored ? 1.0F : -1.0F}};
  }

  const BatchSources& sources_;
  const Space& space_;
  Rounding rounding_;
  MeshBatch& batch_;
  std::size_t triangles_ = 0;
  IndexTable table_;
  Array<std::uint32_t> written_; ///< The point of each vertex of the sheet or patch at hand.
};

} // namespace quakemap::detail
