#pragma once

// Brushes as exact polyhedra: every vertex is three planes, and every edge two.

#include <quakemap/core/bounds.hpp>
#include <quakemap/geometry/detail/box.hpp>
#include <quakemap/geometry/detail/clipper.hpp>
#include <quakemap/geometry/detail/predicates.hpp>
#include <quakemap/mesh/detail/plane_table.hpp>
#include <quakemap/mesh/detail/skin.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace quakemap::detail {

/// A model's planes and the vertices where they meet, each known by its number.
struct Arrangement {
  struct Vertex {
    Corner corner;
    std::array<std::uint32_t, 3> planes;
  };

  PlaneTable planes;
  std::vector<Vertex> vertices{};

  /// The planes must meet in one point.
  std::uint32_t add_vertex(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    vertices.push_back({meet(planes[a], planes[b], planes[c]), {a, b, c}});
    return count_of(vertices) - 1;
  }

  [[nodiscard]] Vec3 position(std::uint32_t vertex) const {
    return vertices[vertex].corner.position;
  }

  /// +1 outside, -1 inside, 0 on the plane. Exact.
  [[nodiscard]] int side_of(std::uint32_t vertex, std::uint32_t plane) const {
    const Vertex& at = vertices[vertex];
    const auto [a, b, c] = at.planes;
    if ((a ^ plane) < 2 || (b ^ plane) < 2 || (c ^ plane) < 2) return 0;
    return side(at.corner, planes[a], planes[b], planes[c], planes[plane]);
  }

  [[nodiscard]] bool coincide(std::uint32_t vertex, std::uint32_t other) const {
    const auto [a, b, c] = vertices[other].planes;
    return side_of(vertex, a) == 0 && side_of(vertex, b) == 0 && side_of(vertex, c) == 0;
  }
};

/// A corner of a convex polygon, and the plane that cuts out the edge from it to the next corner.
struct RingStep {
  std::uint32_t vertex;
  std::uint32_t plane;
};

/// One solid for each of the input's brushes. One that takes no part has no faces.
struct Solids {
  struct Face {
    std::uint32_t plane;
    std::uint32_t index; ///< Among the brush's faces.
    Slice ring;
  };
  struct Solid {
    Slice faces;
    /// Wider than the vertices by more than the error in any computed position.
    Bounds bounds;
  };

  std::vector<Solid> solids;
  std::vector<Face> faces;
  std::vector<RingStep> rings;
};

/// Like PolyhedronBuilder, but it welds nothing and remembers the planes.
class SolidBuilder {
public:
  enum class Outcome { built, empty, unbounded };

  SolidBuilder(Arrangement& arrangement, Solids& solids, double reach)
      : arrangement_(arrangement), solids_(solids), reach_(reach) {
    for (std::size_t side = 0; side < Clipper::world_planes; ++side) {
      Vec3 normal;
      normal[side / 2] = side % 2 == 0 ? -1 : 1;
      local_.push_back(to_grid({normal, world_extent}));
    }
  }

  /// `planes` has a number or `no_index` for each face. `solid` changes only if it is built.
  Outcome build(std::span<const std::uint32_t> planes, Solids::Solid& solid) {
    if (!build_as_box(planes)) {
      if (!intersect(planes)) return Outcome::empty;
      shell_.clear();
      if (!clipper_.extract(shell_)) return Outcome::unbounded;
    }
    Bounds bounds;
    for (const Vec3& vertex : shell_.vertices) bounds.add(vertex);
    const double extent = greater(largest_component(bounds.min), largest_component(bounds.max));
    if (extent > reach_) return Outcome::unbounded;

    const Vec3 margin = Vec3{1, 1, 1} * (1e-9 * (extent + 1));
    solid = {store(planes), {bounds.min - margin, bounds.max + margin}};
    return Outcome::built;
  }

private:
  bool build_as_box(std::span<const std::uint32_t> planes) {
    std::array<Plane, 6> sides;
    if (planes.size() != sides.size()) return false;
    for (std::size_t i = 0; i < sides.size(); ++i) {
      if (planes[i] == no_index) return false;
      sides[i] = {arrangement_.planes[planes[i]].normal, arrangement_.planes[planes[i]].distance};
    }
    return build_box(sides, 0, reach_, shell_);
  }

  bool intersect(std::span<const std::uint32_t> planes) {
    BoxSides sides{0, 1, 2, 3, 4, 5};
    local_.resize(Clipper::world_planes);
    cuts_.clear();
    for (const std::uint32_t plane : planes) {
      const std::uint32_t index = count_of(local_);
      local_.push_back(plane == no_index ? GridPlane{} : arrangement_.planes[plane]);
      const std::uint32_t side = box_side(local_[index].normal);
      if (side == not_a_side) {
        if (plane != no_index) cuts_.push_back(index);
      } else if (local_[index].distance < local_[sides[side]].distance) {
        sides[side] = index;
      }
    }
    for (std::size_t low = 0; low < sides.size(); low += 2) {
      if (local_[sides[low + 1]].distance <= -local_[sides[low]].distance) return false;
    }
    clipper_.reset(local_, sides);
    bool solid = true;
    for (const std::uint32_t cut : cuts_) solid = solid && clipper_.cut(cut);
    return solid;
  }

  /// Copies shell_ to the solids, with the plane of each edge taken from the polygon across it.
  Slice store(std::span<const std::uint32_t> planes) {
    first_edge_.assign(shell_.vertices.size(), no_index);
    edges_.clear();
    for (const Shell::Polygon& polygon : shell_.polygons) {
      std::uint32_t from = shell_.indices_of(polygon).back();
      for (const std::uint32_t to : shell_.indices_of(polygon)) {
        edges_.push_back({to, planes[polygon.face], first_edge_[from]});
        first_edge_[from] = count_of(edges_) - 1;
        from = to;
      }
    }
    vertex_of_.assign(shell_.vertices.size(), no_index);
    const std::uint32_t first_face = count_of(solids_.faces);
    for (const Shell::Polygon& polygon : shell_.polygons) {
      const std::span<const std::uint32_t> ring = shell_.indices_of(polygon);
      const std::uint32_t plane = planes[polygon.face];
      const std::uint32_t first = count_of(solids_.rings);
      std::uint32_t behind = plane_along(ring.front(), ring.back());
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const std::uint32_t ahead = plane_along(ring[i + 1 < ring.size() ? i + 1 : 0], ring[i]);
        std::uint32_t& vertex = vertex_of_[ring[i]];
        if (vertex == no_index) vertex = arrangement_.add_vertex(plane, behind, ahead);
        solids_.rings.push_back({vertex, ahead});
        behind = ahead;
      }
      solids_.faces.push_back({plane, polygon.face, {first, count_of(solids_.rings)}});
    }
    return {first_face, count_of(solids_.faces)};
  }

  /// The plane of the polygon that has this edge. The shell is exact, so there is one.
  [[nodiscard]] std::uint32_t plane_along(std::uint32_t from, std::uint32_t to) const {
    std::uint32_t edge = first_edge_[from];
    while (edges_[edge].to != to) edge = edges_[edge].next;
    return edges_[edge].plane;
  }

  struct Edge {
    std::uint32_t to;
    std::uint32_t plane;
    std::uint32_t next; ///< The next from the same vertex.
  };

  Arrangement& arrangement_;
  Solids& solids_;
  double reach_;
  Clipper clipper_;
  Shell shell_;
  std::vector<GridPlane> local_;
  std::vector<std::uint32_t> cuts_;
  std::vector<Edge> edges_;
  std::vector<std::uint32_t> first_edge_;
  std::vector<std::uint32_t> vertex_of_;
};

} // namespace quakemap::detail
