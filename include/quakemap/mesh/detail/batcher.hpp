#pragma once

#include <quakemap/mesh/detail/flat_triangles.hpp>
#include <quakemap/mesh/detail/rounding.hpp>
#include <quakemap/mesh/detail/shading.hpp>
#include <quakemap/mesh/detail/skin.hpp>
#include <quakemap/mesh/mesh.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// Sorts the triangles of a skin and of patches into batches, and gives them their vertices.
class Batcher {
public:
  Batcher(Skin& skin, const MeshInput& input, const MeshOptions& options)
      : skin_(skin), patches_(input.patches), options_(options),
        rounding_(options.space, input.pivot), pivot_(input.pivot) {}

  Mesh build() {
    // Each point is rounded here and nowhere else, so all who share it get the same bits.
    positions_.reserve(skin_.points.size());
    for (const Vec3& point : skin_.points) positions_.push_back(rounding_.point(point));
    FlatTriangleRemover(skin_, positions_).remove();
    smoother_.emplace(skin_, pivot_);
    runs_.reserve(skin_.sheets.size());
    for (const Skin::Sheet& sheet : skin_.sheets) add_runs(sheet);
    for (const MeshPatch& patch : patches_) add_runs(patch);
    std::sort(runs_.begin(), runs_.end(), [](const Run& a, const Run& b) {
      return std::tie(a.cell, a.texture, a.owner, a.triangles.first) <
             std::tie(b.cell, b.texture, b.owner, b.triangles.first);
    });
    vertex_of_.assign(positions_.size(), no_index);

    Mesh mesh;
    for (std::size_t first = 0, last = 0; first < runs_.size(); first = last) {
      const Run& run = runs_[first];
      while (last < runs_.size() && runs_[last].cell == run.cell &&
             runs_[last].texture == run.texture) {
        ++last;
      }
      if (first == 0 || runs_[first - 1].cell != run.cell) {
        mesh.chunks.push_back({count_of(mesh.batches)});
      }
      MeshBatch& batch = mesh.batches.emplace_back();
      batch.texture = run.texture;
      batch.chunk = count_of(mesh.chunks) - 1;
      fill(batch, std::span(runs_).subspan(first, last - first));
      ++mesh.chunks.back().batch_count;
      mesh.chunks.back().bounds.add(batch.bounds);
      mesh.bounds.add(batch.bounds);
    }
    return mesh;
  }

private:
  /// Triangles in a row that go to one batch.
  struct Run {
    std::uint64_t cell;
    std::uint32_t texture;
    std::uint32_t owner; ///< The sheets are numbered first, and then the patches.
    Slice triangles;
  };

  struct PatchData {
    std::uint32_t first_point;
    std::vector<UvDirections> directions;
  };

  /// The chunk's three coordinates in 21 bits each. Those further out share the last chunk.
  [[nodiscard]] std::uint64_t cell_of(Vec3 a, Vec3 b, Vec3 c) const {
    if (options_.chunk_size == 0) return 0;
    const Vec3 place = (a + b + c) / (3 * greater(options_.chunk_size, 1e-9));
    std::uint64_t cell = 0;
    for (const double part : {place.z, place.y, place.x}) {
      const double number = lesser(greater(std::floor(part) + 0x1p20, 0), 0x1p21 - 1);
      cell = cell << 21U | static_cast<std::uint64_t>(number);
    }
    return cell;
  }

  void add_triangle(std::uint64_t cell, std::uint32_t texture, std::uint32_t triangle) {
    if (runs_.empty() || runs_.back().owner != owners_ || runs_.back().cell != cell ||
        runs_.back().triangles.last != triangle) {
      runs_.push_back({cell, texture, owners_, {triangle, triangle}});
    }
    ++runs_.back().triangles.last;
  }

  void add_runs(const Skin::Sheet& sheet) {
    for (std::uint32_t i = sheet.triangles.first; i < sheet.triangles.last; ++i) {
      const auto [a, b, c] = skin_.triangles[i];
      if (!has_area(positions_[a], positions_[b], positions_[c])) continue;
      add_triangle(cell_of(skin_.points[a], skin_.points[b], skin_.points[c]), sheet.face->texture,
                   i);
    }
    ++owners_;
  }

  void add_runs(const MeshPatch& patch) {
    const std::uint32_t base = count_of(positions_);
    patch_data_.push_back({base, uv_directions(patch)});
    const std::span<const SurfaceVertex> vertices = patch.vertices;
    for (const SurfaceVertex& vertex : vertices) {
      positions_.push_back(rounding_.point(vertex.position));
    }
    for (std::uint32_t i = 0; i < patch.indices.size() / 3; ++i) {
      const auto [a, b, c] = triangle_of(patch, i);
      if (!has_area(positions_[base + a], positions_[base + b], positions_[base + c])) continue;
      add_triangle(cell_of(vertices[a].position, vertices[b].position, vertices[c].position),
                   patch.texture, i);
    }
    ++owners_;
  }

  static Triangle triangle_of(const MeshPatch& patch, std::size_t i) {
    return {patch.indices[3 * i], patch.indices[3 * i + 1], patch.indices[3 * i + 2]};
  }

  void fill(MeshBatch& batch, std::span<const Run> runs) {
    std::size_t triangles = 0;
    for (const Run& run : runs) triangles += run.triangles.size();
    batch.indices.reserve(3 * triangles);
    batch.sources.reserve(triangles);
    batch.vertices.reserve(triangles + 2 * runs.size());
    for (std::size_t i = 0; i < runs.size(); ++i) {
      if (runs[i].owner < skin_.sheets.size()) {
        write_sheet(batch, runs[i]);
      } else {
        write_patch(batch, runs[i]);
      }
      if (i + 1 < runs.size() && runs[i + 1].owner == runs[i].owner) continue;
      for (const std::uint32_t point : written_) {
        vertex_of_[point] = no_index;
        batch.bounds.add(widened(positions_[point]));
      }
      written_.clear();
    }
  }

  void write_sheet(MeshBatch& batch, const Run& run) {
    const Skin::Sheet& sheet = skin_.sheets[run.owner];
    const UvDirections directions = uv_directions(sheet.face->uv, sheet.normal);
    const MeshVertex flat = shaded(sheet.normal, directions);
    const bool smooth = Smoother::is_smooth(sheet);
    for (const Triangle& triangle : run.triangles.of(skin_.triangles)) {
      write_triangle(batch, triangle, sheet.face->source, [&](std::uint32_t point) {
        MeshVertex vertex = smooth ? shaded(smoother_->normal(sheet, point), directions) : flat;
        vertex.uv = rounding_.uv(sheet.face->uv(skin_.points[point]));
        return vertex;
      });
    }
  }

  void write_patch(MeshBatch& batch, const Run& run) {
    const MeshPatch& patch = patches_[run.owner - skin_.sheets.size()];
    const PatchData& data = patch_data_[run.owner - skin_.sheets.size()];
    const std::uint32_t base = data.first_point;
    for (std::uint32_t i = run.triangles.first; i < run.triangles.last; ++i) {
      const Triangle own = triangle_of(patch, i);
      const auto make_vertex = [&](std::uint32_t point) {
        const SurfaceVertex& given = patch.vertices[point - base];
        const auto at = [&](std::size_t corner) { return patch.vertices[own[corner]].position; };
        Vec3 normal = given.normal;
        if (!has_direction(normal)) normal = cross(at(1) - at(0), at(2) - at(0));
        if (!has_direction(normal)) normal = {0, 0, 1};
        MeshVertex vertex = shaded(normalized(normal), data.directions[point - base]);
        vertex.uv = rounding_.uv(given.uv);
        return vertex;
      };
      write_triangle(batch, {base + own[0], base + own[1], base + own[2]}, patch.source,
                     make_vertex);
    }
  }

  template <class MakeVertex>
  void write_triangle(MeshBatch& batch, Triangle triangle, std::uint32_t source,
                      const MakeVertex& make_vertex) {
    // Seen from its tip, a needle's two long edges round to the same floats.
    const auto at = [&](std::size_t corner) { return positions_[triangle[corner]]; };
    for (int turn = 0; turn < 2 && !spreads_in_floats(at(0), at(1), at(2)); ++turn) {
      triangle = {triangle[1], triangle[2], triangle[0]};
    }
    if (options_.space.winding == Winding::clockwise) std::swap(triangle[1], triangle[2]);
    for (const std::uint32_t point : triangle) {
      if (vertex_of_[point] == no_index) {
        vertex_of_[point] = count_of(batch.vertices);
        batch.vertices.push_back(make_vertex(point));
        batch.vertices.back().position = positions_[point];
        written_.push_back(point);
      }
      batch.indices.push_back(vertex_of_[point]);
    }
    batch.sources.push_back(source);
  }

  /// A vertex with only its normal and tangent.
  [[nodiscard]] MeshVertex shaded(Vec3 normal, const UvDirections& directions) const {
    const Vec3 tangent = tangent_of(normal, directions.u);
    const bool points_down = dot(cross(normal, tangent), directions.v) > 0;
    const bool mirrored = options_.space.handedness == Handedness::left;
    const Float3 along = rounding_.direction(tangent);
    return {.normal = rounding_.direction(normal),
            .tangent = {along[0], along[1], along[2], points_down == mirrored ? 1.0F : -1.0F}};
  }

  Skin& skin_;
  std::span<const MeshPatch> patches_;
  const MeshOptions& options_;
  Rounding rounding_;
  Vec3 pivot_;
  std::optional<Smoother> smoother_;
  std::vector<Float3> positions_; ///< The skin's points, and then those of the patches.
  std::vector<PatchData> patch_data_;
  std::vector<Run> runs_;
  std::uint32_t owners_ = 0;
  /// For each point, its vertex in the batch, while one sheet or patch is being written.
  std::vector<std::uint32_t> vertex_of_;
  std::vector<std::uint32_t> written_;
};

} // namespace quakemap::detail
