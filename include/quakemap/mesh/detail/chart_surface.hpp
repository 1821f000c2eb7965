#pragma once

// The lit triangles of a finished mesh, and the edges across which light has no crease.

#include <quakemap/core/detail/slice.hpp>
#include <quakemap/mesh/mesh.hpp>
#include <quakemap/mesh/space.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace quakemap::detail {

/// How a face or patch is lit. Only those with equal rules share a chart.
struct LuxelRule {
  double size = 0; ///< In map units. With 0 it gets no lightmap.
  bool liquid = false;

  friend constexpr bool operator==(const LuxelRule&, const LuxelRule&) = default;
};

using LuxelRules = std::function<LuxelRule(std::uint32_t texture, std::uint32_t source)>;

constexpr Vec3 vector_of(const std::array<float, 3>& floats) {
  return {floats[0], floats[1], floats[2]};
}

constexpr std::uint32_t next_corner(std::uint32_t corner) { return corner == 2 ? 0 : corner + 1; }

inline const MeshVertex& corner_of(const MeshBatch& batch, std::size_t triangle,
                                   std::size_t corner) {
  return batch.vertices[batch.indices[3 * triangle + corner]];
}

/// The unit normal on a triangle's front, whatever its winding. Vertex normals are exact where
/// rounded corners are not, so they are preferred for a flat face and for a sliver.
inline Vec3 face_normal(const MeshVertex& a, const MeshVertex& b, const MeshVertex& c) {
  const Vec3 at = vector_of(a.position);
  const Vec3 ab = vector_of(b.position) - at;
  const Vec3 ac = vector_of(c.position) - at;
  const Vec3 across = cross(ab, ac);
  const Vec3 shaded = vector_of(a.normal) + vector_of(b.normal) + vector_of(c.normal);
  const double size = length(across);
  const double longest = greater(largest_component(ab), largest_component(ac));
  const bool sliver = size <= 1e-5 * longest * (largest_component(at) + longest);
  if (a.normal == b.normal && a.normal == c.normal &&
      (sliver || std::fabs(dot(across, vector_of(a.normal))) > 0.99 * size)) {
    return vector_of(a.normal);
  }
  if (sliver && shaded != Vec3{}) return normalized(shaded);
  return across / (dot(across, shaded) < 0 ? -size : size);
}

/// A mesh's lit triangles and their adjacency. Positions are in the map's axes and units, so that
/// charts are the same in every Space. An edge's index is three times its triangle's, plus the
/// corner at which it starts.
class ChartSurface {
public:
  struct Facet {
    std::array<std::uint32_t, 3> points;
    std::array<std::uint32_t, 3> across; ///< The flush or smoothed edge opposite each of its own.
    std::uint32_t batch;
    std::uint32_t triangle;
    Vec3 normal;
    double area;
    LuxelRule rule;
  };

  /// Normals less than 0.8 degrees apart count as equal.
  static constexpr double same_direction = 0.9999;

  std::vector<Vec3> points;
  std::vector<Facet> facets;

  ChartSurface(const Mesh& mesh, const Space& space, const LuxelRules& rules)
      : axes_{space.direction({1, 0, 0}), space.direction({0, 1, 0}), space.direction({0, 0, 1})},
        scale_(space.scale) {
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    for (const MeshBatch& batch : mesh.batches) {
      vertices += batch.vertices.size();
      triangles += batch.sources.size();
    }
    facets.reserve(triangles);
    table_.assign(std::bit_ceil(2 * vertices + 1), no_index);
    for (std::uint32_t i = 0; i < mesh.batches.size(); ++i) add_batch(mesh.batches[i], i, rules);
    table_.assign(std::bit_ceil(4 * facets.size() + 1), no_index);
    for (std::uint32_t edge = 0; edge < 3 * facets.size(); ++edge) link(mesh, edge);
    table_ = std::vector<std::uint32_t>();
  }

  [[nodiscard]] std::uint32_t start_of(std::uint32_t edge) const {
    return facets[edge / 3].points[edge % 3];
  }
  [[nodiscard]] std::uint32_t end_of(std::uint32_t edge) const {
    return facets[edge / 3].points[next_corner(edge % 3)];
  }
  [[nodiscard]] std::uint32_t across(std::uint32_t edge) const {
    return facets[edge / 3].across[edge % 3];
  }
  [[nodiscard]] double length_of(std::uint32_t edge) const {
    return length(points[end_of(edge)] - points[start_of(edge)]);
  }

private:
  [[nodiscard]] Vec3 in_map_axes(Vec3 v) const {
    return {dot(v, axes_[0]), dot(v, axes_[1]), dot(v, axes_[2])};
  }

  static std::uint64_t stirred(std::uint64_t hash, std::uint32_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 32U);
  }

  std::uint32_t weld(const std::array<float, 3>& position) {
    std::uint64_t hash = 0;
    // Ignore the sign, so that 0 and -0 hash alike.
    for (const float part : position)
      hash = stirred(hash, std::bit_cast<std::uint32_t>(part) << 1U);
    const Vec3 point = in_map_axes(vector_of(position)) * (1 / scale_);
    for (;; ++hash) {
      std::uint32_t& slot = table_[static_cast<std::size_t>(hash & (table_.size() - 1))];
      if (slot == no_index) {
        slot = count_of(points);
        points.push_back(point);
        return slot;
      }
      if (points[slot] == point) return slot;
    }
  }

  void add_batch(const MeshBatch& batch, std::uint32_t index, const LuxelRules& rules) {
    std::vector<std::uint32_t> welded;
    welded.reserve(batch.vertices.size());
    for (const MeshVertex& vertex : batch.vertices) welded.push_back(weld(vertex.position));
    LuxelRule rule;
    for (std::uint32_t i = 0; i < batch.sources.size(); ++i) {
      if (i == 0 || batch.sources[i] != batch.sources[i - 1]) {
        rule = rules(batch.texture, batch.sources[i]);
      }
      if (rule.size == 0) continue;
      const std::array own{welded[batch.indices[3 * i]], welded[batch.indices[3 * i + 1]],
                           welded[batch.indices[3 * i + 2]]};
      const Vec3 normal = in_map_axes(
          face_normal(corner_of(batch, i, 0), corner_of(batch, i, 1), corner_of(batch, i, 2)));
      const Vec3 first = points[own[0]];
      const double area = length(cross(points[own[1]] - first, points[own[2]] - first)) / 2;
      facets.push_back({own, {no_index, no_index, no_index}, index, i, normal, area, rule});
    }
  }

  [[nodiscard]] bool continues(const Mesh& mesh, std::uint32_t edge, std::uint32_t other) const {
    const Facet& a = facets[edge / 3];
    const Facet& b = facets[other / 3];
    if (a.rule != b.rule) return false;
    const double cosine = dot(a.normal, b.normal);
    if (cosine > same_direction) return true;
    const auto agree = [&](std::uint32_t in_a, std::uint32_t in_b) {
      return dot(vector_of(corner_of(mesh.batches[a.batch], a.triangle, in_a).normal),
                 vector_of(corner_of(mesh.batches[b.batch], b.triangle, in_b).normal)) >
             same_direction;
    };
    // Normals need agree at only one end: at the other, a third face may be smoothed with only one
    // of the two triangles.
    return cosine > -0.9 &&
           (agree(edge % 3, next_corner(other % 3)) || agree(next_corner(edge % 3), other % 3));
  }

  /// Pairs an edge with a matching edge in the table, or else adds it to the table.
  void link(const Mesh& mesh, std::uint32_t edge) {
    // Bounds the work for a stack of identical brushes that do not hide one another.
    constexpr std::uint32_t most_probes = 256;
    const std::uint32_t start = start_of(edge);
    const std::uint32_t end = end_of(edge);
    const std::uint64_t hash = stirred(stirred(0, start + end), start ^ end);
    for (std::uint32_t probe = 0; probe < most_probes; ++probe) {
      std::uint32_t& other = table_[static_cast<std::size_t>((hash + probe) & (table_.size() - 1))];
      if (other == no_index) {
        other = edge;
        return;
      }
      if (start_of(other) == end && end_of(other) == start && across(other) == no_index &&
          continues(mesh, edge, other)) {
        facets[edge / 3].across[edge % 3] = other;
        facets[other / 3].across[other % 3] = edge;
        return;
      }
    }
  }

  std::array<Vec3, 3> axes_;
  double scale_;
  std::vector<std::uint32_t> table_; ///< A hash table, first of points and then of edges.
};

} // namespace quakemap::detail
