#pragma once

// A brush's solid in the form that meshes and hulls are both made from.

#include <quakemap/core/bounds.hpp>
#include <quakemap/core/detail/array.hpp>
#include <quakemap/core/detail/slice.hpp>
#include <quakemap/geometry/detail/predicates.hpp>
#include <quakemap/geometry/detail/shell.hpp>

#include <cstdint>
#include <span>

namespace quakemap::detail {

/// A convex polyhedron that knows the plane of each face, and the two faces of each edge.
struct Solid {
  /// A corner of a face, and the edge from it to the next.
  struct Step {
    std::uint32_t corner;
    std::uint32_t across; ///< The face on the edge's other side.
  };

  struct Face {
    GridPlane plane;     ///< An axial one has a unit normal.
    std::uint32_t index; ///< The index among the brush's faces.
    std::uint32_t side;  ///< box_side() of its normal.
    Slice ring;          ///< In `steps`, anticlockwise seen from outside.
  };

  std::span<const Corner> corners;
  std::span<const Face> faces;
  std::span<const Step> steps;
  Bounds bounds; ///< Of the corners' positions.
  /// A bounding box that is guaranteed to contain the exact solid, and is exact on each side that
  /// has an axial face.
  Bounds sure_bounds;
};

/// Finds the polygon across each edge of a closed shell.
class EdgePairer {
public:
  /// One for each of the shell's indices, valid until the next call.
  std::span<const Solid::Step> steps_of(const Shell& shell) {
    first_leaving_.assign(shell.vertices.size(), no_index);
    edges_.clear();
    for (std::uint32_t i = 0; i < shell.polygons.size(); ++i) {
      const std::span<const std::uint32_t> ring = shell.indices_of(shell.polygons[i]);
      for (std::size_t k = 0; k < ring.size(); ++k) {
        edges_.push_back({ring[k + 1 < ring.size() ? k + 1 : 0], i, first_leaving_[ring[k]]});
        first_leaving_[ring[k]] = count_of(edges_) - 1;
      }
    }
    steps_.clear();
    for (std::size_t i = 0; i < edges_.size(); ++i) {
      std::uint32_t back = first_leaving_[edges_[i].to];
      while (edges_[back].to != shell.indices[i]) back = edges_[back].next;
      steps_.push_back({shell.indices[i], edges_[back].polygon});
    }
    return steps_.view();
  }

private:
  struct Edge {
    std::uint32_t to;
    std::uint32_t polygon;
    std::uint32_t next; ///< The next edge that leaves the same vertex.
  };

  Array<Edge> edges_;
  Array<std::uint32_t> first_leaving_;
  Array<Solid::Step> steps_;
};

} // namespace quakemap::detail
