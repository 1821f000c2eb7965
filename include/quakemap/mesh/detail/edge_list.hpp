#pragma once

// A sheet as bare edges between positions.

#include <quakemap/core/detail/array.hpp>
#include <quakemap/core/detail/slice.hpp>
#include <quakemap/core/vector.hpp>

#include <cstdint>
#include <utility>

namespace quakemap::detail {

/// A directed edge with its sheet on the left, seen from the front.
struct OutlineEdge {
  std::uint32_t from;
  std::uint32_t to;
};

/// A segment, for asking which points lie beside it.
class Segment {
public:
  Segment(Vec3 from, Vec3 to) : from_(from), along_(to - from), squared_(dot(along_, along_)) {}

  /// A measure of position along the segment, which increases from its start to its end.
  [[nodiscard]] double progress(Vec3 point) const { return dot(point - from_, along_); }

  /// Whether the point is within `distance` of the line through the ends.
  [[nodiscard]] bool is_in_line(Vec3 point, double distance) const {
    const Vec3 off = cross(point - from_, along_);
    return dot(off, off) <= distance * distance * squared_;
  }

  /// Whether the point is in line and between the ends.
  [[nodiscard]] bool passes(Vec3 point, double distance) const {
    return is_in_line(point, distance) && progress(point) > 0 && progress(point) < squared_;
  }

private:
  Vec3 from_;
  Vec3 along_;
  double squared_;
};

/// Removes pairs of opposite edges, and keeps the rest in order.
class EdgeCanceller {
public:
  /// The edges' ends are below `point_count`.
  void cancel(Array<OutlineEdge>& edges, std::size_t point_count) {
    if (first_leaving_.size() < point_count) first_leaving_.resize(point_count, no_index);
    next_leaving_.resize(edges.size());
    for (std::uint32_t i = 0; i < edges.size(); ++i) {
      std::uint32_t* link = &first_leaving_[edges[i].to];
      while (*link != no_index && edges[*link].to != edges[i].from) link = &next_leaving_[*link];
      if (*link != no_index) {
        edges[*link].to = edges[i].to = no_index;
        *link = next_leaving_[*link];
      } else {
        next_leaving_[i] = std::exchange(first_leaving_[edges[i].from], i);
      }
    }
    std::size_t kept = 0;
    for (const OutlineEdge edge : edges) {
      first_leaving_[edge.from] = no_index;
      if (edge.to != no_index) edges[kept++] = edge;
    }
    edges.resize(kept);
  }

private:
  Array<std::uint32_t> first_leaving_;
  Array<std::uint32_t> next_leaving_;
};

} // namespace quakemap::detail
