#pragma once

// The carve stage: from a brush and its neighbours, the outlines of its faces' visible parts.

#include <quakemap/core/detail/inline.hpp>
#include <quakemap/core/detail/sort.hpp>
#include <quakemap/mesh/detail/carver.hpp>
#include <quakemap/mesh/detail/neighborhood.hpp>
#include <quakemap/mesh/detail/point_list.hpp>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <tuple>

namespace quakemap::detail {

/// Outlines that are exact but do not yet join up. It points into its own and its neighbours'
/// solids.
struct Outlines {
  struct Point {
    Vec3 position; ///< As snapped() gives it.
    PlaneTriple planes;
  };

  /// A directed edge with its sheet on the left, seen from the front.
  struct Edge {
    std::uint32_t from;
    std::uint32_t to;
    const GridPlane* plane; ///< With its sheet's plane, this gives its line.
  };

  /// What is drawn of one face, or of a tile of a very crowded one. As many of its edges leave a
  /// position as reach it.
  struct Sheet {
    const Solid::Face* face;
    Slice edges;
    bool convex; ///< It is one convex polygon, and its edges are in order.
  };

  PointList<Point> points;
  std::span<const Edge> edges;
  std::span<const Sheet> sheets;
};

/// A vertex's coordinate, rounded exactly to whole snapping steps.
inline double snapped(const ExactVertex& vertex, std::size_t axis) {
  const auto nearest = [](double steps) {
    const auto whole = static_cast<std::int64_t>(rounded(steps + 0.5));
    return whole - std::int64_t{static_cast<double>(whole) > rounded(steps + 0.5)};
  };
  const double found = vertex.corner.position[axis] * snapping_steps;
  const double doubt = vertex.corner.slack * snapping_steps;
  std::int64_t low = nearest(rounded(found - doubt));
  for (std::int64_t high = nearest(rounded(found + doubt)); low < high;) {
    const std::int64_t middle = low + (high - low + 1) / 2;
    Plane border{{}, (static_cast<double>(middle) - 0.5) / snapping_steps};
    border.normal[axis] = 1;
    if (side_of(vertex, to_grid(border)) >= 0) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return static_cast<double>(low) / snapping_steps;
}

/// A position that depends only on the exact point, and not on the planes that were met to find it.
/// Each brush is stitched alone, and this is how two of them agree on a vertex.
QUAKEMAP_ALWAYS_INLINE Vec3 snapped(const ExactVertex& vertex) {
  const Vec3 found = vertex.corner.position;
  const auto whole = [](double value) {
    return static_cast<double>(static_cast<std::int64_t>(value));
  };
  const Vec3 truncated{whole(found.x), whole(found.y), whole(found.z)};
  if (truncated == found && vertex.corner.slack < 0.25 / snapping_steps) return truncated;
  return {snapped(vertex, 0), snapped(vertex, 1), snapped(vertex, 2)};
}

/// Carves one brush after another, and merges each sheet's fragments.
class Outliner {
public:
  Outliner(const ShapePlan& plan, const Table<Solid>& solids, const Neighborhood& neighborhood)
      : neighborhood_(neighborhood), carver_(plan, solids) {
    carver_.ignore_specks();
  }

  /// Null if nothing of the brush shows.
  std::shared_ptr<const Outlines> operator()(std::uint32_t brush, WorkMeter& meter,
                                             TableMemory& memory) {
    vertices_.clear();
    points_.clear();
    edges_.clear();
    sheets_.clear();
    carver_.carve(brush, neighborhood_.around(brush, neighbors_), meter, memory,
                  [this, &meter](const Solid::Face& face, std::span<const Fragment> fragments) {
                    meter.spend(WorkMeter::per_edge * add_sheet(face, fragments));
                  });
    if (sheets_.empty()) return nullptr;
    return memory.keep(
        Outlines{{points_.view(), memory}, memory.copy(edges_), memory.copy(sheets_)});
  }

private:
  /// What is known of one of the carver's vertices.
  struct Vertex {
    Vec3 position;
    bool is_snapped = false;
    std::uint32_t point = no_index;
  };

  struct Line {
    const GridPlane* plane;
    Vec3 start;
    Vec3 far_end;
    double span;
    std::uint32_t edges;
  };

  /// Where an edge begins or ends.
  struct End {
    std::uint32_t line;
    std::uint32_t vertex;
    double distance; ///< From its line's far end.
    int flow;        ///< +1 where it begins, and -1 where it ends.
  };

  /// Returns the number of edges.
  std::uint32_t add_sheet(const Solid::Face& face, std::span<const Fragment> fragments) {
    const PolygonCutter& polygons = carver_.polygons();
    vertices_.resize(polygons.vertices.size());
    const std::uint32_t first = count_of(edges_);
    if (fragments.size() == 1) {
      for_each_edge(fragments, [this](std::uint32_t from, std::uint32_t to,
                                      const GridPlane* plane) { add_edge(from, to, plane); });
    } else {
      sort_into_lines(fragments);
      merge_along_lines();
    }
    const Slice edges{first, count_of(edges_)};
    if (edges.size() != 0) sheets_.push_back({&face, edges, fragments.size() == 1});
    return edges.size();
  }

  /// Visits the edges, except those whose ends snap to the same position.
  template <class Visit>
  void for_each_edge(std::span<const Fragment> fragments, const Visit& visit) {
    for (const Fragment& fragment : fragments) {
      const std::span<const RingStep> ring = fragment.ring.of(carver_.polygons().steps);
      RingStep from = ring.back();
      for (const RingStep& to : ring) {
        if (!is_same(position_of(from.vertex), position_of(to.vertex))) {
          visit(from.vertex, to.vertex, from.edge);
        }
        from = to;
      }
    }
  }

  QUAKEMAP_ALWAYS_INLINE const Vec3& position_of(std::uint32_t index) {
    Vertex& vertex = vertices_[index];
    if (!vertex.is_snapped) {
      vertex.position = snapped(carver_.polygons().vertices[index]);
      vertex.is_snapped = true;
    }
    return vertex.position;
  }

  QUAKEMAP_ALWAYS_INLINE void add_edge(std::uint32_t from, std::uint32_t to,
                                       const GridPlane* plane) {
    edges_.push_back({point_of(from), point_of(to), plane});
  }

  QUAKEMAP_ALWAYS_INLINE std::uint32_t point_of(std::uint32_t index) {
    Vertex& vertex = vertices_[index];
    if (vertex.point == no_index) {
      vertex.point = count_of(points_);
      points_.push_back({vertex.position, carver_.polygons().vertices[index].planes});
    }
    return vertex.point;
  }

  void sort_into_lines(std::span<const Fragment> fragments) {
    std::size_t count = 0;
    for (const Fragment& fragment : fragments) count += fragment.ring.size();
    table_.reset(count);
    lines_.clear();
    ends_.clear();
    for_each_edge(fragments, [this](std::uint32_t from, std::uint32_t to, const GridPlane* plane) {
      std::uint32_t& slot = table_.find(hash_of(*plane), [&](std::uint32_t line) {
        return lines_[line].plane == plane || is_same_either_way(*lines_[line].plane, *plane);
      });
      if (slot == no_index) {
        slot = count_of(lines_);
        lines_.push_back({plane, vertices_[from].position, {}, 0, 0});
      }
      Line& line = lines_[slot];
      ++line.edges;
      for (const std::uint32_t vertex : {from, to}) {
        ends_.push_back({slot, vertex, 0, vertex == from ? 1 : -1});
        const double span = component_sum(vertices_[vertex].position - line.start);
        if (span > line.span) {
          line.span = span;
          line.far_end = vertices_[vertex].position;
        }
      }
    });
  }

  /// On each line, edges that run opposite ways cancel, and those that follow one another join.
  /// Snapping keeps the order of each coordinate along a line, so distances order the ends exactly.
  void merge_along_lines() {
    std::size_t shared = 0;
    for (std::size_t i = 0; i < ends_.size(); i += 2) {
      const Line& line = lines_[ends_[i].line];
      if (line.edges == 1) {
        add_edge(ends_[i].vertex, ends_[i + 1].vertex, line.plane);
        continue;
      }
      for (End end : {ends_[i], ends_[i + 1]}) {
        end.distance = component_sum(vertices_[end.vertex].position - line.far_end);
        ends_[shared++] = end;
      }
    }
    ends_.resize(shared);
    detail::sort(ends_.begin(), ends_.end(), [](const End& a, const End& b) {
      return std::tie(a.line, a.distance, a.vertex) < std::tie(b.line, b.distance, b.vertex);
    });
    int flow = 0; // How many more edges run away from the far end than towards it.
    std::uint32_t since = 0;
    for (std::size_t i = 0; i < ends_.size();) {
      const End here = ends_[i];
      int change = 0;
      for (; i < ends_.size() && ends_[i].line == here.line && ends_[i].distance == here.distance;
           ++i) {
        change += ends_[i].flow;
      }
      if (change == 0) continue;
      for (int copies = std::abs(flow); copies > 0; --copies) {
        add_edge(flow > 0 ? since : here.vertex, flow > 0 ? here.vertex : since,
                 lines_[here.line].plane);
      }
      flow += change;
      since = here.vertex;
    }
  }

  const Neighborhood& neighborhood_;
  Carver carver_;
  Array<std::uint32_t> neighbors_;
  Array<Vertex> vertices_;
  IndexTable table_;
  Array<Line> lines_;
  Array<End> ends_;
  Array<Outlines::Point> points_;
  Array<Outlines::Edge> edges_;
  Array<Outlines::Sheet> sheets_;
};

} // namespace quakemap::detail
