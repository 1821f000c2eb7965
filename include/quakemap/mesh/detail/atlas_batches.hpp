#pragma once

#include <quakemap/core/detail/sort.hpp>
#include <quakemap/mesh/atlas.hpp>
#include <quakemap/mesh/detail/chart_raster.hpp>
#include <quakemap/mesh/detail/chart_surface.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// Writes the lightmap UVs of a mesh's packed charts. That splits vertices at seams and batches by
/// page, so the indices in the charts' triangles are updated.
class AtlasBatches {
public:
  AtlasBatches(Atlas& atlas, const Space& space) : atlas_(atlas), space_(space) {}

  void rewrite(Mesh& mesh, Slice charts) {
    if (charts.size() == 0) return;
    std::vector<std::uint32_t> firsts{0};
    for (const MeshBatch& batch : mesh.batches) {
      firsts.push_back(firsts.back() + count_of(batch.sources));
    }
    std::vector<Entry> entries(firsts.back());
    for (const Chart& chart : charts.of(atlas_.charts)) {
      for (ChartTriangle& lit :
           std::span(atlas_.triangles).subspan(chart.first_triangle, chart.triangle_count)) {
        entries[firsts[lit.batch] + lit.triangle] = {chart.page, 0, &chart, &lit};
      }
    }
    const std::vector<MeshBatch> old = std::exchange(mesh.batches, {});
    for (std::size_t i = 0; i < old.size(); ++i) {
      split(old[i], Slice{firsts[i], firsts[i + 1]}.of(entries), mesh.batches);
    }
    for (MeshChunk& chunk : mesh.chunks) chunk.batch_count = 0;
    for (std::uint32_t i = 0; i < mesh.batches.size(); ++i) {
      MeshChunk& chunk = mesh.chunks[mesh.batches[i].chunk];
      if (chunk.batch_count++ == 0) chunk.first_batch = i;
    }
  }

private:
  /// One triangle of a batch.
  struct Entry {
    std::uint32_t page = no_index;
    std::uint32_t triangle = 0;
    const Chart* chart = nullptr;
    ChartTriangle* lit = nullptr;
  };

  void split(const MeshBatch& old, std::span<Entry> entries, std::vector<MeshBatch>& batches) {
    for (std::uint32_t i = 0; i < entries.size(); ++i) entries[i].triangle = i;
    const auto by_page = [](const Entry& a, const Entry& b) {
      return std::pair(a.page, a.triangle) < std::pair(b.page, b.triangle);
    };
    if (!std::is_sorted(entries.begin(), entries.end(), by_page)) {
      detail::sort(entries.begin(), entries.end(), by_page);
    }
    copies_.assign(old.vertices.size(), no_index);
    for (std::size_t first = 0, last = 0; first < entries.size(); first = last) {
      while (last < entries.size() && entries[last].page == entries[first].page) ++last;
      batches.push_back(batch_of(old, entries.subspan(first, last - first), count_of(batches)));
    }
  }

  MeshBatch batch_of(const MeshBatch& old, std::span<const Entry> entries, std::uint32_t index) {
    MeshBatch batch{.texture = old.texture, .chunk = old.chunk};
    const std::size_t vertices = std::min(old.vertices.size(), 3 * entries.size());
    batch.vertices.reserve(vertices);
    batch.indices.reserve(3 * entries.size());
    batch.sources.reserve(entries.size());
    if (entries[0].lit != nullptr) {
      batch.lightmap_page = entries[0].page;
      batch.lightmap_uvs.reserve(vertices);
    }
    earlier_.clear();
    for (const Entry& entry : entries) {
      for (std::size_t corner = 0; corner < 3; ++corner) add_corner(old, entry, corner, batch);
      if (entry.lit != nullptr) {
        entry.lit->batch = index;
        entry.lit->triangle = count_of(batch.sources);
      }
      batch.sources.push_back(old.sources[entry.triangle]);
    }
    for (const Entry& entry : entries) {
      for (std::size_t i = 0; i < 3; ++i) copies_[old.indices[3 * entry.triangle + i]] = no_index;
    }
    return batch;
  }

  void add_corner(const MeshBatch& old, const Entry& entry, std::size_t corner, MeshBatch& batch) {
    const std::uint32_t vertex = old.indices[3 * entry.triangle + corner];
    std::uint32_t copy = copies_[vertex];
    if (entry.lit != nullptr) {
      const std::array<float, 2> uv = uv_of(*entry.chart, entry.lit->corners[corner]);
      while (copy != no_index && batch.lightmap_uvs[copy] != uv) copy = earlier_[copy];
      if (copy == no_index) batch.lightmap_uvs.push_back(uv);
    }
    if (copy == no_index) {
      copy = count_of(batch.vertices);
      earlier_.push_back(std::exchange(copies_[vertex], copy));
      batch.vertices.push_back(old.vertices[vertex]);
      batch.bounds.add(vector_of(old.vertices[vertex].position));
    }
    batch.indices.push_back(copy);
  }

  /// A chart is shrunk very slightly, so that rounding cannot give any weight to a luxel outside
  /// it.
  [[nodiscard]] std::array<float, 2> uv_of(const Chart& chart, Vec2 corner) const {
    const auto part = [](double value, double first, double size, double page) {
      const double half = (size - 1) / 2;
      const double shrunk = (value - first - half) * (1 - 2 * luxel_slack / half);
      return (first + half + shrunk + 0.5) / page;
    };
    const AtlasPage page = atlas_.pages[chart.page];
    const Vec2 uv = space_.uv({part(corner.x, chart.x, chart.width, page.width),
                               part(corner.y, chart.y, chart.height, page.height)});
    return {static_cast<float>(uv.x), static_cast<float>(uv.y)};
  }

  Atlas& atlas_;
  const Space& space_;
  std::vector<std::uint32_t> copies_;  ///< For each old vertex, its latest copy in the new batch.
  std::vector<std::uint32_t> earlier_; ///< For each new vertex, the copy before it.
};

} // namespace quakemap::detail
