#pragma once

#include <quakemap/core/detail/sort.hpp>
#include <quakemap/mesh/detail/chart_raster.hpp>
#include <quakemap/mesh/detail/chart_surface.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// Edges to grow across, longest first, so that seams fall on the short ones.
class EdgeQueue {
public:
  void push(double weight, std::uint32_t edge) {
    heap_.emplace_back(weight, edge);
    std::push_heap(heap_.begin(), heap_.end());
  }

  std::uint32_t pop() {
    std::pop_heap(heap_.begin(), heap_.end());
    const std::uint32_t edge = heap_.back().second;
    heap_.pop_back();
    return edge;
  }

  [[nodiscard]] bool empty() const { return heap_.empty(); }

private:
  std::vector<std::pair<double, std::uint32_t>> heap_;
};

/// Flattens islands (triangles connected by flush or smoothed edges) into the plane, in luxels.
///
/// A flat island is projected onto its plane. A curved island is both unfolded, which suits a pipe,
/// and projected in pieces, which suits a rock, and the result with less seam is kept.
class ChartFlattener {
public:
  explicit ChartFlattener(const ChartSurface& surface)
      : surface_(surface), corners_(surface.facets.size()), sheets_(surface.facets.size()) {}

  /// Returns whether the island is flat.
  bool flatten(std::span<const std::uint32_t> island, double luxel_size) {
    luxel_size_ = luxel_size;
    Vec3 sum;
    for (const std::uint32_t facet : island) sum += normal_of(facet) * surface_.facets[facet].area;
    const Vec3 mean = normalized(sum);
    double least = 1;
    for (const std::uint32_t facet : island) least = lesser(least, dot(normal_of(facet), mean));
    if (least > ChartSurface::same_direction) {
      project(island, mean);
      return true;
    }
    const auto project_curved = [&] {
      return least >= steepest ? project(island, mean) : project_in_pieces(island);
    };
    project_curved();
    const double projected = seam_of(island);
    unfold(island);
    if (seam_of(island) > projected) project_curved();
    return false;
  }

  [[nodiscard]] const FlatTriangle& corners(std::uint32_t facet) const { return corners_[facet]; }

  /// Whether the triangles on both sides of an edge still meet there.
  [[nodiscard]] bool joined(std::uint32_t edge) const {
    const std::uint32_t other = surface_.across(edge);
    return other != no_index && sheets_[edge / 3] == sheets_[other / 3] &&
           near(corners_[edge / 3][edge % 3], corners_[other / 3][next_corner(other % 3)]) &&
           near(corners_[edge / 3][next_corner(edge % 3)], corners_[other / 3][other % 3]);
  }

private:
  /// The cosine of the steepest slope that is projected. Luxels on it are 1.43 times as long.
  static constexpr double steepest = 0.7;

  static bool near(Vec2 a, Vec2 b) { return dot_2d(a - b, a - b) < 1e-6; }

  [[nodiscard]] Vec3 normal_of(std::uint32_t facet) const { return surface_.facets[facet].normal; }

  [[nodiscard]] double seam_of(std::span<const std::uint32_t> island) const {
    double sum = 0;
    for (const std::uint32_t facet : island) {
      for (std::uint32_t edge = 3 * facet; edge < 3 * facet + 3; ++edge) {
        if (surface_.across(edge) != no_index && !joined(edge)) sum += surface_.length_of(edge);
      }
    }
    return sum;
  }

  /// Luxel rows are horizontal. On an axial plane luxels lie on the map's grid, as in Quake.
  void project(std::span<const std::uint32_t> facets, Vec3 normal) {
    const Vec3 up = std::fabs(normal.z) < 0.999 ? Vec3{0, 0, 1} : Vec3{0, 1, 0};
    const Vec3 right = normalized(cross(up, normal));
    const Vec3 down = cross(right, normal);
    ++sheet_;
    for (const std::uint32_t facet : facets) {
      sheets_[facet] = sheet_;
      for (std::size_t corner = 0; corner < 3; ++corner) {
        const Vec3 point = surface_.points[surface_.facets[facet].points[corner]];
        corners_[facet][corner] = Vec2{dot(point, right), dot(point, down)} * (1 / luxel_size_);
      }
    }
  }

  /// Each piece starts from the largest remaining triangle, and takes all connected triangles that
  /// face roughly the same way.
  void project_in_pieces(std::span<const std::uint32_t> island) {
    std::vector<std::pair<double, std::uint32_t>> seeds;
    for (const std::uint32_t facet : island) {
      seeds.emplace_back(-surface_.facets[facet].area, facet);
      sheets_[facet] = no_index;
    }
    detail::sort(seeds.begin(), seeds.end());
    std::vector<std::uint32_t> piece;
    for (const auto& [area, seed] : seeds) {
      if (sheets_[seed] != no_index) continue;
      piece.assign(1, seed);
      sheets_[seed] = 0;
      for (std::size_t i = 0; i < piece.size(); ++i) {
        for (const std::uint32_t edge : surface_.facets[piece[i]].across) {
          if (edge == no_index || sheets_[edge / 3] != no_index) continue;
          if (dot(normal_of(edge / 3), normal_of(seed)) < steepest) continue;
          sheets_[edge / 3] = 0;
          piece.push_back(edge / 3);
        }
      }
      project(piece, normal_of(seed));
    }
  }

  /// Unfolds each triangle about an edge shared with a neighbour, finishing one face before the
  /// next.
  void unfold(std::span<const std::uint32_t> island) {
    latest_.resize(surface_.points.size());
    const std::uint32_t root = *std::max_element(island.begin(), island.end(), [&](auto a, auto b) {
      return surface_.facets[a].area < surface_.facets[b].area;
    });
    project({&root, 1}, true_normal(root));
    const FlatTriangle& flat = corners_[root];
    turn_ = cross_2d(flat[1] - flat[0], flat[2] - flat[0]) < 0 ? -1 : 1;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      latest_[surface_.facets[root].points[corner]] = flat[corner];
    }
    offer_edges(root);
    while (!queue_.empty()) {
      const std::uint32_t edge = queue_.pop();
      const std::uint32_t facet = surface_.across(edge) / 3;
      if (sheets_[facet] == sheet_) continue;
      hinge(edge);
      sheets_[facet] = sheet_;
      offer_edges(facet);
    }
  }

  /// The normal computed from the rounded corners. Projecting along it keeps the triangle's shape.
  [[nodiscard]] Vec3 true_normal(std::uint32_t facet) const {
    const auto [a, b, c] = surface_.facets[facet].points;
    const std::span<const Vec3> points = surface_.points;
    const Vec3 normal = normalized(cross(points[b] - points[a], points[c] - points[a]));
    return dot(normal, normal_of(facet)) < 0 ? -normal : normal;
  }

  void offer_edges(std::uint32_t facet) {
    for (std::uint32_t edge = 3 * facet; edge < 3 * facet + 3; ++edge) {
      const std::uint32_t other = surface_.across(edge);
      if (other == no_index || sheets_[other / 3] == sheet_) continue;
      const bool flush = dot(normal_of(facet), normal_of(other / 3)) > ChartSurface::same_direction;
      queue_.push(surface_.length_of(edge) * (flush ? 1e6 : 1), edge);
    }
  }

  /// Lays down the triangle beyond `edge`.
  void hinge(std::uint32_t edge) {
    const std::uint32_t other = surface_.across(edge);
    const std::uint32_t first = other % 3;
    const std::uint32_t second = next_corner(first);
    const std::uint32_t third = next_corner(second);
    FlatTriangle& flat = corners_[other / 3];
    flat[first] = corners_[edge / 3][next_corner(edge % 3)];
    flat[second] = corners_[edge / 3][edge % 3];

    const std::uint32_t apex = surface_.facets[other / 3].points[third];
    const Vec3 start = surface_.points[surface_.start_of(other)];
    const Vec3 base = normalized(surface_.points[surface_.end_of(other)] - start);
    const Vec3 reach = (surface_.points[apex] - start) / luxel_size_;
    const Vec2 side = flat[second] - flat[first];
    const Vec2 along = side * (1 / greater(std::sqrt(dot_2d(side, side)), 1e-30));
    flat[third] = flat[first] + along * dot(reach, base) +
                  Vec2{-along.y, along.x} * (turn_ * length(cross(reach, base)));
    // A triangle that closes a fan reuses the existing corner exactly.
    if (near(flat[third], latest_[apex])) flat[third] = latest_[apex];
    latest_[apex] = flat[third];
  }

  const ChartSurface& surface_;
  std::vector<FlatTriangle> corners_;
  std::vector<std::uint32_t> sheets_; ///< For each triangle, which projection or unfolding has it.
  std::uint32_t sheet_ = 0;
  double luxel_size_ = 1;
  double turn_ = 1;          ///< The sign of the unfolded triangles' areas.
  std::vector<Vec2> latest_; ///< For each point, where it was last unfolded to.
  EdgeQueue queue_;
};

} // namespace quakemap::detail
