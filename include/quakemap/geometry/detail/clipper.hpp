#pragma once

#include <quakemap/core/detail/array.hpp>
#include <quakemap/core/detail/sort.hpp>
#include <quakemap/geometry/detail/box.hpp>
#include <quakemap/geometry/detail/predicates.hpp>
#include <quakemap/geometry/detail/shell.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

namespace quakemap::detail {

/// Cuts a box down to a convex polyhedron, one plane at a time.
///
/// Each cut is made as if its plane stood infinitesimally further out, so that it misses every
/// vertex. Then exactly three faces meet at every vertex and a cut has no special cases. Where
/// more faces really meet, several vertices share one corner, and become one in extract().
class Clipper {
public:
  /// The planes that make up the edge of the world, which come first in the list of planes.
  static constexpr std::uint32_t world_planes = 6;

  /// Starts from the box with these sides, which are unit axial planes in `planes`. The planes
  /// must outlive the cutting.
  void reset(std::span<const GridPlane> planes, const BoxSides& sides) {
    planes_ = planes;
    per_plane_.resize(planes.size());
    corners_.clear();
    vertices_.clear();
    live_.clear();
    has_removed_ = false;
    for (std::uint32_t i = 0; i < 8; ++i) {
      const std::uint32_t x = sides[i & 1U];
      const std::uint32_t y = sides[2 + ((i >> 1U) & 1U)];
      const std::uint32_t z = sides[4 + (i >> 2U)];
      corners_.push_back(meet_axial(planes[x], planes[y], planes[z]));
      const bool right_handed = ((i ^ (i >> 1U) ^ (i >> 2U)) & 1U) != 0;
      vertices_.push_back(right_handed ? Vertex{{x, y, z}, {i ^ 4U, i ^ 1U, i ^ 2U}, i}
                                       : Vertex{{x, z, y}, {i ^ 2U, i ^ 1U, i ^ 4U}, i});
      live_.push_back(i);
    }
  }

  /// Removes what is outside the plane. Returns false if no volume is left.
  bool cut(std::uint32_t plane) {
    const bool is_large = live_.size() > most_to_scan;
    if (!(is_large && classify_nearby(planes_[plane])) && !classify(planes_[plane])) return false;
    const auto first_new = static_cast<std::uint32_t>(vertices_.size());
    for (const std::uint32_t removed : removed_) {
      for (std::size_t edge = 0; edge < 3; ++edge) {
        if (vertices_[vertices_[removed].neighbors[edge]].side <= 0) split(removed, edge, plane);
      }
    }
    if (vertices_.size() > first_new) close_ring(first_new);
    return true;
  }

  /// Writes the polygons, each with its plane's index less `world_planes`. Returns false if the
  /// solid reaches the edge of the world.
  bool extract(Shell& shell) {
    drop_removed();
    for (std::uint32_t& start : per_plane_) start = none;
    for (const std::uint32_t index : live_) {
      for (const std::uint32_t plane : vertices_[index].planes) per_plane_[plane] = index;
    }
    for (std::uint32_t plane = 0; plane < world_planes; ++plane) {
      if (per_plane_[plane] != none) return false;
    }
    output_index_.assign(corners_.size(), none);
    for (std::uint32_t plane = world_planes; plane < planes_.size(); ++plane) {
      if (per_plane_[plane] != none) trace_face(plane, shell);
    }
    return true;
  }

  /// The corner of each of the `count` vertices that extract() has just written.
  void extract_corners(std::size_t count, Array<Corner>& corners) const {
    corners.resize(count);
    for (std::size_t i = 0; i < corners_.size(); ++i) {
      if (output_index_[i] == none) continue;
      corners[output_index_[i]] = corners_[i];
      corners[output_index_[i]].position += Vec3{};
    }
  }

private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};
  /// With more vertices than this, a cut visits only those near the plane instead of scanning all.
  static constexpr std::size_t most_to_scan = 256;

  struct Vertex {
    /// Anticlockwise seen from outside.
    std::array<std::uint32_t, 3> planes;
    /// neighbors[i] is at the other end of the edge between planes[i] and the plane after it.
    std::array<std::uint32_t, 3> neighbors;
    std::uint32_t corner;
    /// The vertex's side of the latest cutting plane, as side() returns it.
    int side = 0;
  };

  static std::size_t slot_of(const std::array<std::uint32_t, 3>& list, std::uint32_t item) {
    return std::size_t{list[1] == item} + 2 * std::size_t{list[2] == item};
  }

  [[nodiscard]] int side_of(const Vertex& vertex, const GridPlane& plane) const {
    return side(corners_[vertex.corner], planes_[vertex.planes[0]], planes_[vertex.planes[1]],
                planes_[vertex.planes[2]], plane);
  }

  void drop_removed() {
    if (!has_removed_) return;
    std::size_t kept = 0;
    for (const std::uint32_t index : live_) {
      if (vertices_[index].side <= 0) live_[kept++] = index;
    }
    live_.resize(kept);
    has_removed_ = false;
  }

  /// Finds a vertex that is far along the plane's normal, by hill climbing from the newest vertex.
  [[nodiscard]] std::uint32_t climb(const GridPlane& plane) const {
    const auto height = [&](std::uint32_t index) {
      return dot(plane.normal, corners_[vertices_[index].corner].position);
    };
    // Vertices that share a corner form a plateau, which the climb may have to cross.
    std::array<std::uint32_t, 32> level{static_cast<std::uint32_t>(vertices_.size() - 1)};
    std::size_t count = 1;
    double top = height(level[0]);
    for (std::size_t next = 0; next < count;) {
      for (const std::uint32_t neighbor : vertices_[level[next++]].neighbors) {
        const double other = height(neighbor);
        if (other > top) {
          top = other;
          level[0] = neighbor;
          count = 1;
          next = 0;
        } else if (other == top && count < level.size()) {
          bool is_new = true;
          for (std::size_t i = 0; i < count; ++i) is_new &= level[i] != neighbor;
          if (is_new) level[count++] = neighbor;
        }
      }
    }
    return level[0];
  }

  /// A faster classify() that flood-fills from one vertex outside the plane, since the outside
  /// vertices are connected. They stay in live_ until drop_removed(). If the result is
  /// inconclusive, it returns false and changes nothing that matters.
  bool classify_nearby(const GridPlane& plane) {
    if (vertices_[vertices_.size() - 1].side > 0) return false;
    removed_.clear();
    bool any_inside = false;
    const auto visit = [&](std::uint32_t index) {
      Vertex& vertex = vertices_[index];
      if (vertex.side > 0) return;
      vertex.side = side_of(vertex, plane);
      any_inside |= vertex.side < 0;
      if (vertex.side > 0) removed_.push_back(index);
    };
    visit(climb(plane));
    for (std::size_t i = 0; i < removed_.size(); ++i) {
      for (const std::uint32_t neighbor : vertices_[removed_[i]].neighbors) visit(neighbor);
    }
    if (!any_inside || removed_.empty()) {
      for (const std::uint32_t index : removed_) vertices_[index].side = 0;
      return false;
    }
    // Sorted into the order of a full scan, so that the result is bit-identical.
    detail::sort(removed_.begin(), removed_.end());
    has_removed_ = true;
    return true;
  }

  /// Moves the vertices outside `plane` from live_ to removed_. Returns whether any is inside.
  bool classify(const GridPlane& plane) {
    drop_removed();
    removed_.resize(live_.size());
    std::size_t kept = 0;
    std::size_t removed = 0;
    bool any_inside = false;
    for (const std::uint32_t index : live_) {
      Vertex& vertex = vertices_[index];
      const int found = side_of(vertex, plane);
      vertex.side = found;
      any_inside |= found < 0;
      // Writing to both lists avoids an unpredictable branch.
      live_[kept] = index;
      removed_[removed] = index;
      kept += std::size_t{found <= 0};
      removed += std::size_t{found > 0};
    }
    live_.resize(kept);
    removed_.resize(removed);
    return any_inside;
  }

  /// Puts a vertex where `plane` crosses an edge from a removed vertex. Until close_ring(), its
  /// corner is that of the removed vertex.
  void split(std::uint32_t removed, std::size_t edge, std::uint32_t plane) {
    const Vertex& outer = vertices_[removed];
    const auto index = static_cast<std::uint32_t>(vertices_.size());
    const std::uint32_t inner = outer.neighbors[edge];
    const Vertex added{{outer.planes[edge], outer.planes[edge == 2 ? 0 : edge + 1], plane},
                       {inner, none, none},
                       outer.corner};
    auto& links = vertices_[inner].neighbors;
    links[slot_of(links, removed)] = index;
    per_plane_[added.planes[0]] = index;
    vertices_.push_back(added);
    live_.push_back(index);
  }

  /// Joins the new vertices into the outline of the new face, and gives each its corner.
  void close_ring(std::uint32_t first) {
    struct Crossing {
      std::uint32_t outer = none;
      std::uint32_t inner = none;
      std::uint32_t corner = none;
    };
    Crossing opening;
    Crossing previous;
    std::uint32_t index = first;
    for (std::size_t left = vertices_.size() - first; left > 0; --left) {
      Vertex& vertex = vertices_[index];
      const Vertex& inner = vertices_[vertex.neighbors[0]];
      // A face of no width has several edges between the same two corners. They are consecutive in
      // the ring, and are all crossed at one point.
      Crossing crossing{vertex.corner, inner.corner, inner.corner};
      if (crossing.outer == previous.outer && crossing.inner == previous.inner) {
        crossing = previous;
      } else if (crossing.outer == opening.outer && crossing.inner == opening.inner) {
        crossing = opening;
      } else if (inner.side != 0) {
        crossing.corner = static_cast<std::uint32_t>(corners_.size());
        corners_.push_back(
            meet(planes_[vertex.planes[0]], planes_[vertex.planes[1]], planes_[vertex.planes[2]]));
      }
      if (index == first) opening = crossing;
      previous = crossing;
      vertex.corner = crossing.corner;

      const std::uint32_t next = per_plane_[vertex.planes[1]];
      vertex.neighbors[1] = next;
      vertices_[next].neighbors[2] = index;
      index = next;
    }
  }

  void trace_face(std::uint32_t plane, Shell& shell) {
    const std::size_t first = shell.indices.size();
    const std::uint32_t start = per_plane_[plane];
    std::uint32_t index = start;
    do {
      const Vertex& vertex = vertices_[index];
      const std::size_t slot = slot_of(vertex.planes, plane);
      index = vertex.neighbors[slot == 0 ? 2 : slot - 1];
      if (vertex.corner == vertices_[index].corner) continue;
      std::uint32_t& output = output_index_[vertex.corner];
      if (output == none) {
        output = static_cast<std::uint32_t>(shell.vertices.size());
        // Adding zero turns -0 into 0.
        shell.vertices.push_back(corners_[vertex.corner].position + Vec3{});
      }
      shell.indices.push_back(output);
    } while (index != start);
    shell.end_polygon(first, plane - world_planes);
  }

  std::span<const GridPlane> planes_;
  Array<Corner> corners_;
  Array<Vertex> vertices_;
  Array<std::uint32_t> live_;
  bool has_removed_ = false; ///< Whether live_ still lists some that are removed.
  Array<std::uint32_t> removed_;
  /// Indexed by plane. While cutting, the new vertex whose first plane it is; while extracting, any
  /// vertex on the plane.
  Array<std::uint32_t> per_plane_;
  Array<std::uint32_t> output_index_;
};

} // namespace quakemap::detail
