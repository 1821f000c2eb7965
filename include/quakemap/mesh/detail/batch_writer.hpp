#pragma once

#include <quakemap/core/detail/hash.hpp>
#include <quakemap/mesh/detail/rounding.hpp>
#include <quakemap/mesh/detail/skin.hpp>
#include <quakemap/mesh/mesh.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

namespace quakemap::detail {

/// Consecutive triangles of one sheet or patch that go to one batch.
struct Run {
  const MeshVertex* vertices; ///< All of the sheet's or patch's.
  std::span<const Triangle> triangles;
  std::uint32_t source;
  /// How many `vertices` there are, if the run uses them all and has no slivers. Otherwise 0.
  std::uint32_t whole_count;
};

/// Writes one batch's vertices and indices.
class BatchWriter {
public:
  BatchWriter(Winding winding, MeshBatch& batch) : winding_(winding), batch_(batch) {}

  /// The runs of one sheet or patch follow one another.
  void write(std::span<const Run> runs) {
    std::size_t triangles = 0;
    std::size_t vertices = 0;
    for (const Run& run : runs) {
      triangles += run.triangles.size();
      vertices += run.whole_count != 0 ? run.whole_count : run.triangles.size() + 2;
    }
    batch_.vertices.reserve(vertices);
    batch_.indices.resize(3 * triangles);
    batch_.sources.resize(triangles);
    for (std::size_t first = 0, last = 0; first < runs.size(); first = last) {
      while (last < runs.size() && runs[last].vertices == runs[first].vertices) ++last;
      if (runs[first].whole_count != 0) {
        write_whole(runs[first]);
      } else {
        write_part(runs.subspan(first, last - first));
      }
    }
    if (winding_ == Winding::clockwise) {
      for (std::size_t i = 0; i < 3 * triangles; i += 3) {
        std::swap(batch_.indices[i + 1], batch_.indices[i + 2]);
      }
    }
    Float3 low = batch_.vertices[0].position;
    Float3 high = low;
    for (const MeshVertex& vertex : batch_.vertices) {
      for (std::size_t i = 0; i < 3; ++i) {
        low[i] = std::min(low[i], vertex.position[i]);
        high[i] = std::max(high[i], vertex.position[i]);
      }
    }
    batch_.bounds = {widened(low), widened(high)};
  }

private:
  void write_whole(const Run run) {
    const std::uint32_t base = count_of(batch_.vertices);
    batch_.vertices.insert(batch_.vertices.end(), run.vertices, run.vertices + run.whole_count);
    for (const auto& [a, b, c] : run.triangles)
      add_triangle({base + a, base + b, base + c}, run.source);
  }

  /// Takes only the vertices in use.
  void write_part(std::span<const Run> runs) {
    std::size_t count = 0;
    for (const Run& run : runs) count += run.triangles.size();
    table_.reset(3 * count);
    written_.clear();
    const std::uint32_t base = count_of(batch_.vertices);
    const auto take = [&](std::uint32_t vertex) {
      std::uint32_t& slot =
          table_.find(vertex, [&](std::uint32_t index) { return written_[index] == vertex; });
      if (slot == no_index) {
        slot = count_of(written_);
        written_.push_back(vertex);
        batch_.vertices.push_back(runs[0].vertices[vertex]);
      }
      return base + slot;
    };
    for (const Run& run : runs) {
      for (const auto& [a, b, c] : run.triangles) {
        add_triangle(blunt_corner_first({take(a), take(b), take(c)}), run.source);
      }
    }
  }

  /// Rotates the corners so that an engine's cross product at the first is not zero. At the tip of
  /// a needle-shaped triangle, the two long edges round to the same floats.
  [[nodiscard]] Triangle blunt_corner_first(Triangle triangle) const {
    const auto at = [&](std::size_t corner) { return batch_.vertices[triangle[corner]].position; };
    for (int turn = 0; turn < 2 && !spreads_in_floats(at(0), at(1), at(2)); ++turn) {
      triangle = {triangle[1], triangle[2], triangle[0]};
    }
    return triangle;
  }

  QUAKEMAP_ALWAYS_INLINE void add_triangle(const Triangle& triangle, std::uint32_t source) {
    for (std::size_t i = 0; i < 3; ++i) batch_.indices[3 * triangles_ + i] = triangle[i];
    batch_.sources[triangles_++] = source;
  }

  Winding winding_;
  MeshBatch& batch_;
  std::size_t triangles_ = 0;
  IndexTable table_;
  Array<std::uint32_t> written_; ///< Which of its sheet's or patch's vertices each new one is.
};

} // namespace quakemap::detail
