#pragma once

#include <quakemap/core/detail/array.hpp>
#include <quakemap/core/detail/disjoint_sets.hpp>
#include <quakemap/geometry/detail/shell.hpp>

#include <cstdint>
#include <span>
#include <utility>

namespace quakemap::detail {

/// Collapses the tiny edges that off-grid planes leave where they nearly meet.
class Welder {
public:
  /// Collapses the edges shorter than `tolerance`. Returns false, and leaves `shell` alone, if
  /// that would move a vertex further than the tolerance or would not leave a closed solid.
  bool weld(Shell& shell, double tolerance) {
    if (!join_short_edges(shell, tolerance)) return true;
    parent_.resize(shell.vertices.size());
    for (std::uint32_t i = 0; i < parent_.size(); ++i) {
      parent_[i] = joined_.root(i);
      const Vec3 move = shell.vertices[i] - shell.vertices[parent_[i]];
      if (dot(move, move) > tolerance * tolerance) return false;
    }
    collapse(shell);
    drop_edge_points(shell);
    if (!is_sphere(welded_)) return false;
    std::swap(shell, welded_);
    return true;
  }

private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  bool join_short_edges(const Shell& shell, double tolerance) {
    bool found = false;
    for (const Shell::Polygon& polygon : shell.polygons) {
      const std::span<const std::uint32_t> ring = shell.indices_of(polygon);
      std::uint32_t from = ring.back();
      for (const std::uint32_t to : ring) {
        const Vec3 edge = shell.vertices[to] - shell.vertices[from];
        if (dot(edge, edge) < tolerance * tolerance) {
          if (!std::exchange(found, true)) joined_.reset(shell.vertices.size());
          joined_.join(from, to);
        }
        from = to;
      }
    }
    return found;
  }

  /// Copies the polygons to collapsed_, with each vertex replaced by its root.
  void collapse(const Shell& shell) {
    collapsed_.clear();
    for (const Shell::Polygon& polygon : shell.polygons) {
      const std::span<const std::uint32_t> ring = shell.indices_of(polygon);
      const std::size_t first = collapsed_.indices.size();
      std::uint32_t previous = parent_[ring.back()];
      for (const std::uint32_t index : ring) {
        if (parent_[index] != previous) collapsed_.indices.push_back(parent_[index]);
        previous = parent_[index];
      }
      collapsed_.end_polygon(first, polygon.face);
    }
  }

  /// Copies collapsed_ to welded_. The tip of a vanished sliver is left with two faces, in the
  /// middle of the edge between them, and is no longer a vertex.
  void drop_edge_points(const Shell& shell) {
    uses_.assign(shell.vertices.size(), 0);
    for (const std::uint32_t index : collapsed_.indices) ++uses_[index];
    welded_.clear();
    for (std::size_t i = 0; i < uses_.size(); ++i) {
      parent_[i] = uses_[i] < 3 ? none : static_cast<std::uint32_t>(welded_.vertices.size());
      if (parent_[i] != none) welded_.vertices.push_back(shell.vertices[i]);
    }
    for (const Shell::Polygon& polygon : collapsed_.polygons) {
      const std::size_t first = welded_.indices.size();
      for (const std::uint32_t index : collapsed_.indices_of(polygon)) {
        if (parent_[index] != none) welded_.indices.push_back(parent_[index]);
      }
      welded_.end_polygon(first, polygon.face);
    }
  }

  /// Whether the shell is a topological sphere: V - E + F is 2, no polygon repeats a vertex, each
  /// vertex is in three or more polygons, and each edge is used once in each direction.
  bool is_sphere(const Shell& shell) {
    const std::size_t vertices = shell.vertices.size();
    if (vertices < 4 || 2 * (vertices + shell.polygons.size()) != shell.indices.size() + 4) {
      return false;
    }
    // Each vertex heads a linked list of its uses in polygons.
    uses_.assign(vertices, none);
    visits_.clear();
    for (const Shell::Polygon& polygon : shell.polygons) {
      const std::span<const std::uint32_t> ring = shell.indices_of(polygon);
      std::uint32_t from = ring[ring.size() - 2];
      std::uint32_t at = ring.back();
      for (const std::uint32_t to : ring) {
        if (uses_[at] != none && uses_[at] >= polygon.first) return false;
        visits_.push_back({from, to, uses_[at]});
        uses_[at] = static_cast<std::uint32_t>(visits_.size() - 1);
        from = std::exchange(at, to);
      }
    }
    parent_.assign(vertices, none);
    bool paired = true;
    for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) paired &= edges_pair_up(vertex);
    return paired;
  }

  /// Marks each neighbour that an edge leaves for, and clears the mark when an edge returns.
  bool edges_pair_up(std::uint32_t vertex) {
    std::size_t edges = 0;
    for (std::uint32_t i = uses_[vertex]; i != none; i = visits_[i].next, ++edges) {
      if (std::exchange(parent_[visits_[i].to], vertex) == vertex) return false;
    }
    for (std::uint32_t i = uses_[vertex]; i != none; i = visits_[i].next) {
      if (std::exchange(parent_[visits_[i].from], none) != vertex) return false;
    }
    return edges >= 3;
  }

  struct Visit {
    std::uint32_t from;
    std::uint32_t to;
    std::uint32_t next;
  };

  DisjointSets joined_;
  Array<std::uint32_t> parent_;
  Array<std::uint32_t> uses_;
  Array<Visit> visits_;
  Shell collapsed_;
  Shell welded_;
};

} // namespace quakemap::detail
