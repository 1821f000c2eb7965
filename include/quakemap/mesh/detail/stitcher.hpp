#pragma once

// The stitch stage: a brush's outlines and its neighbours' points to triangles that join up.

#include <quakemap/core/detail/sort.hpp>
#include <quakemap/mesh/detail/edge_list.hpp>
#include <quakemap/mesh/detail/nearby_points.hpp>
#include <quakemap/mesh/detail/skin.hpp>
#include <quakemap/mesh/detail/triangulator.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <tuple>
#include <utility>

namespace quakemap::detail {

/// Each edge is first split at the points that lie exactly on it, which closes the skin. After that
/// close points are welded, and edges are bent through points that all but lie on them. What those
/// two steps do to an edge depends only on its ends and the points near it, so the brush on its
/// other side does the same, and the skin stays closed.
class Stitcher {
public:
  Stitcher(const ShapePlan& plan, const Table<Outlines>& outlines, const Neighborhood& neighborhood)
      : plan_(plan), outlines_(outlines), neighborhood_(neighborhood) {}

  std::shared_ptr<const Skin> operator()(std::uint32_t brush, WorkMeter& meter,
                                         TableMemory& memory) {
    const Outlines* own = outlines_[brush].get();
    if (own == nullptr) return nullptr;
    meter_ = &meter;
    pivot_ = plan_.pivot_of(brush);
    tolerance_ = tolerance_in(own->points.bounds(), pivot_);
    others_.clear();
    const std::int64_t own_class = plan_.brushes[brush].stitching_class();
    for (const std::uint32_t other : neighborhood_.around(brush, neighbors_)) {
      if (other != brush && outlines_[other] &&
          plan_.brushes[other].stitching_class() == own_class) {
        others_.push_back(outlines_[other].get());
      }
    }
    points_.gather(*own, others_.view(), pivot_);
    meter.spend(8 * others_.size() + points_.gathered() + 2 * points_.positions().size());
    for (const Outlines::Sheet& sheet : own->sheets) {
      if (!meter.exhausted()) stitch(sheet, sheet.edges.of(own->edges));
    }
    return skin_.finish(memory);
  }

private:
  /// A point to put in an edge.
  struct Stop {
    double progress;
    Vec3 position;
    std::uint32_t index;
  };

  void stitch(const Outlines::Sheet& sheet, std::span<const Outlines::Edge> edges) {
    const std::span<const Vec3> positions = points_.positions();
    const GridPlane& plane = sheet.face->plane;
    const Vec3 normal = sheet.face->side == not_a_side ? normalized(plane.normal) : plane.normal;
    Bounds bounds;
    for (const Outlines::Edge& edge : edges) bounds.add(positions[points_.index_of_own(edge.from)]);
    const std::size_t around = points_.focus(padded(bounds, stitching_reach * tolerance_));
    edges_.clear();
    tangled_ = false;
    // Most sheets are a quad with no other point near.
    const bool is_bare = sheet.convex && around == 4 && edges.size() == 4 && !points_.any_close();
    if (!is_bare) split_at_junctions(edges, plane);
    if (is_bare || (sheet.convex && !tangled_ && edges.size() == 4 && edges_.size() == 4)) {
      const auto corner = [&](std::size_t i) {
        return &positions[points_.index_of_own(edges[i].from)];
      };
      const std::array corners{corner(0), corner(1), corner(2), corner(3)};
      if (skin_.add_fat_quad(sheet.face->index, normal, corners, tolerance_)) return;
      if (is_bare) split_at_junctions(edges, plane);
    }
    if (tangled_ || !sheet.convex) canceller_.cancel(edges_, positions.size());
    for (int round = 0; tangled_ && round < contact_rounds && bend_to_contacts(); ++round) {
      canceller_.cancel(edges_, positions.size());
    }
    meter_->spend((WorkMeter::per_edge / 2 + edges_.size() / 16) * edges_.size());
    if (edges_.empty() || meter_->exhausted()) return;

    const std::span<const Triangle> triangles =
        sheet.convex && !tangled_
            ? triangulator_.fill_convex(edges_.view(), positions, normal, tolerance_)
            : triangulator_.fill(edges_.view(), positions, normal, tolerance_);
    skin_.add_sheet(sheet.face->index, normal, triangles, positions, tolerance_);
  }

  void split_at_junctions(std::span<const Outlines::Edge> edges, const GridPlane& face) {
    for (const Outlines::Edge& edge : edges) split_at_junctions(edge, face);
  }

  /// Adds the edge to edges_, split and welded. Notes if anything else is near enough to bend it.
  void split_at_junctions(const Outlines::Edge& edge, const GridPlane& face) {
    const std::span<const Vec3> positions = points_.positions();
    const std::uint32_t from = points_.index_of_own(edge.from);
    const std::uint32_t to = points_.index_of_own(edge.to);
    tangled_ |= !points_.is_alone(from) || !points_.is_alone(to);
    stops_.clear();
    points_.for_each_beside(from, to, 2 * tolerance_, [&](std::uint32_t index) {
      meter_->spend(1);
      const Vec3& position = positions[index];
      const Segment segment(positions[from], positions[to]);
      if (!segment.is_in_line(position, 2 * tolerance_)) return;
      // Snapping keeps the order of each coordinate along a line, so these sums order it exactly.
      const double length = component_sum(positions[to] - positions[from]);
      const double progress = component_sum(position - positions[from]);
      const bool is_junction = progress < length &&
                               component_sum(position - positions[to]) < length &&
                               segment.is_in_line(position, tolerance_ / 256) &&
                               points_.lies_on(index, face, *edge.plane);
      if (is_junction) stops_.push_back({progress, position, index});
      tangled_ |= !is_junction || !points_.is_alone(index);
    });
    if (stops_.size() > 1) sort_stops();
    add_edges(from, to);
  }

  void sort_stops() {
    detail::sort(stops_.begin(), stops_.end(), [](const Stop& a, const Stop& b) {
      return std::tie(a.progress, a.position.x, a.position.y, a.position.z, a.index) <
             std::tie(b.progress, b.position.x, b.position.y, b.position.z, b.index);
    });
  }

  /// Adds the welded path through stops_ to edges_.
  QUAKEMAP_ALWAYS_INLINE void add_edges(std::uint32_t from, std::uint32_t to) {
    from = points_.welded(from);
    const auto lead_to = [&](std::uint32_t index) {
      const std::uint32_t next = points_.welded(index);
      if (next != from) edges_.push_back({std::exchange(from, next), next});
    };
    for (const Stop& stop : stops_) lead_to(stop.index);
    lead_to(to);
  }

  /// Routes each edge through the points within the tolerance of it, which would otherwise cause
  /// flat triangles. Returns whether there were any.
  bool bend_to_contacts() {
    const std::span<const Vec3> positions = points_.positions();
    straight_.swap(edges_);
    edges_.clear();
    for (const OutlineEdge edge : straight_) {
      // Both brushes measure from the same end, so that they round alike.
      Vec3 start = positions[edge.from];
      Vec3 end = positions[edge.to];
      const bool backwards = std::tie(end.x, end.y, end.z) < std::tie(start.x, start.y, start.z);
      if (backwards) std::swap(start, end);
      const Segment segment(start, end);
      stops_.clear();
      points_.for_each_beside(edge.from, edge.to, 2 * tolerance_, [&](std::uint32_t index) {
        meter_->spend(1);
        const Vec3 position = positions[index];
        if (points_.welded(index) == index &&
            segment.passes(position, tolerance_at(position, pivot_))) {
          stops_.push_back({segment.progress(position), position, index});
        }
      });
      sort_stops();
      if (backwards) std::reverse(stops_.begin(), stops_.end());
      add_edges(edge.from, edge.to);
      meter_->spend(4 * stops_.size());
      if (meter_->exhausted()) return false;
    }
    return edges_.size() != straight_.size();
  }

  const ShapePlan& plan_;
  const Table<Outlines>& outlines_;
  const Neighborhood& neighborhood_;
  WorkMeter* meter_ = nullptr;
  Vec3 pivot_;
  Array<std::uint32_t> neighbors_;
  Array<const Outlines*> others_;
  NearbyPoints points_;

  double tolerance_ = 0; ///< The widest tolerance in the current brush.
  bool tangled_ = false; ///< A point is close to the current outline, but not exactly on it.
  Array<OutlineEdge> edges_;
  Array<OutlineEdge> straight_;
  Array<Stop> stops_;
  EdgeCanceller canceller_;
  Triangulator triangulator_;
  SkinBuilder skin_;
};

} // namespace quakemap::detail
