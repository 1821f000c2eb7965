#pragma once

// Any closed outline to convex pieces.

#include <quakemap/core/vector.hpp>
#include <quakemap/import/detail/report.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace quakemap::detail {

using Outline = std::vector<Vec2>;

/// std::stable_sort, which Clang cannot compile from libstdc++ 12 without a warning.
template <class T, class Key> void sort_stably(std::vector<T>& items, Key key) {
  std::vector<std::pair<double, std::size_t>> order(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) order[i] = {key(items[i]), i};
  std::ranges::sort(order);
  const std::vector<T> unsorted = items;
  for (std::size_t i = 0; i < items.size(); ++i) items[i] = unsorted[order[i].second];
}

/// Returns the region that an outline encloses, as outlines that do not cross: outer ones
/// anticlockwise and holes clockwise. Coordinates must be integers below 2^40. Implemented with
/// Clipper.
std::vector<Outline> fill_outline(const Outline& outline);

/// The line of one side of a piece, which has the piece on its left. For a side that is part of
/// the outline these are the whole edge's ends, so pieces that share an edge share its exact plane.
struct PieceSide {
  Vec2 from;
  Vec2 to;
  Vec2 corner; ///< Where this side starts.
};

/// Anticlockwise.
using ConvexPiece = std::vector<PieceSide>;

/// Sweeps from left to right, and lets each piece grow for as long as it stays convex. Cuts are
/// upright and start only at reflex corners. Holes and touching outlines need no special care.
class PieceSweep {
public:
  static std::vector<ConvexPiece> cut(std::span<const Outline> outlines) {
    std::vector<Edge> edges;
    std::vector<double> stops;
    for (const Outline& outline : outlines) {
      for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 a = outline[i];
        const Vec2 b = outline[(i + 1) % outline.size()];
        if (a.x != b.x) edges.push_back(a.x < b.x ? Edge{a, b} : Edge{b, a});
        stops.push_back(a.x);
      }
    }
    sort_stably(edges, [](const Edge& edge) { return edge.left.x; });
    std::ranges::sort(stops);
    stops.erase(std::unique(stops.begin(), stops.end()), stops.end());

    PieceSweep sweep;
    std::vector<Edge> active;
    auto next = edges.begin();
    for (std::size_t i = 0; i < stops.size(); ++i) {
      const double x = stops[i];
      const double middle = i + 1 < stops.size() ? (x + stops[i + 1]) / 2 : x;
      const auto height = [middle](const Edge& edge) { return edge.at(middle).y; };
      std::erase_if(active, [x](const Edge& edge) { return edge.right.x <= x; });
      // Rounding leaves edges that cross by less than a unit.
      if (!std::ranges::is_sorted(active, {}, height)) sort_stably(active, height);
      for (; next != edges.end() && next->left.x == x; ++next) {
        active.insert(std::ranges::upper_bound(active, height(*next), {}, height), *next);
      }
      sweep.advance(x, active);
    }
    return std::move(sweep.done_);
  }

private:
  /// With this many sides and its two ends, a prism has no more faces than Quake's compilers
  /// accept.
  static constexpr std::size_t most_edges = 58;

  struct Edge {
    Vec2 left;
    Vec2 right;

    [[nodiscard]] Vec2 at(double x) const {
      if (x == right.x) return right;
      return {x, left.y + (right.y - left.y) * (x - left.x) / (right.x - left.x)};
    }
  };

  struct Growing {
    double start;
    std::vector<Edge> floor;
    std::vector<Edge> ceiling;
  };

  static double turn(const Edge& from, const Edge& to) {
    return cross_2d(from.right - from.left, to.right - to.left);
  }

  /// Lets the piece go on between two edges from `x`, if it can.
  static bool extend(Growing& piece, const Edge& floor, const Edge& ceiling, double x) {
    if (piece.floor.back().at(x) != floor.at(x) || piece.ceiling.back().at(x) != ceiling.at(x) ||
        floor.at(x).y >= ceiling.at(x).y) {
      return false;
    }
    const double below = turn(piece.floor.back(), floor);
    const double above = turn(piece.ceiling.back(), ceiling);
    const bool full = piece.floor.size() + piece.ceiling.size() >= most_edges;
    if (below < 0 || above > 0 || (full && (below != 0 || above != 0))) return false;
    for (auto [chain, edge, bend] :
         {std::tuple{&piece.floor, floor, below}, std::tuple{&piece.ceiling, ceiling, above}}) {
      if (bend != 0) chain->push_back(edge);
      chain->back().right = edge.right;
    }
    return true;
  }

  /// `active` are the edges to the right of `x`, from the bottom up. Each pair bounds a piece.
  void advance(double x, std::span<const Edge> active) {
    before_.clear();
    before_.swap(open_);
    auto old = before_.begin();
    for (std::size_t i = 0; i + 1 < active.size(); i += 2) {
      const Edge& floor = active[i];
      const Edge& ceiling = active[i + 1];
      for (; old != before_.end() && old->ceiling.back().at(x).y <= floor.at(x).y; ++old) {
        close(*old, x);
      }
      if (old != before_.end() && extend(*old, floor, ceiling, x)) {
        open_.push_back(std::move(*old++));
      } else {
        open_.push_back({x, {floor}, {ceiling}});
      }
    }
    for (; old != before_.end(); ++old) close(*old, x);
  }

  void close(const Growing& piece, double x) {
    ConvexPiece& sides = done_.emplace_back();
    const auto add_cut = [&sides](Vec2 from, Vec2 to, double sense) {
      const Vec2 on_grid{from.x, std::round(from.y)};
      if ((to.y - from.y) * sense > 0)
        sides.push_back({on_grid, on_grid + Vec2{0, 4096 * sense}, from});
    };
    for (const Edge& edge : piece.floor) {
      sides.push_back({edge.left, edge.right, edge.at(greater(edge.left.x, piece.start))});
    }
    add_cut(piece.floor.back().at(x), piece.ceiling.back().at(x), 1);
    for (auto edge = piece.ceiling.rbegin(); edge != piece.ceiling.rend(); ++edge) {
      sides.push_back({edge->right, edge->left, edge->at(lesser(edge->right.x, x))});
    }
    add_cut(piece.ceiling.front().at(piece.start), piece.floor.front().at(piece.start), -1);
    if (sides.size() < 3) done_.pop_back();
  }

  std::vector<Growing> open_; ///< From the bottom up.
  std::vector<Growing> before_;
  std::vector<ConvexPiece> done_;
};

/// Counts the pairs of edges that cross, until there are more than `most`.
inline std::size_t count_crossings(const Outline& outline, std::size_t most) {
  std::vector<std::pair<Vec2, Vec2>> edges;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    auto& [a, b] = edges.emplace_back(outline[i], outline[(i + 1) % outline.size()]);
    if (b.x < a.x) std::swap(a, b);
  }
  std::ranges::sort(edges, {}, [](const auto& edge) { return edge.first.x; });
  std::size_t count = 0;
  for (std::size_t i = 0; i < edges.size() && count <= most; ++i) {
    const auto [a, b] = edges[i];
    for (std::size_t j = i + 1; j < edges.size() && edges[j].first.x < b.x; ++j) {
      const auto [c, d] = edges[j];
      count += std::size_t{cross_2d(b - a, c - a) * cross_2d(b - a, d - a) < 0 &&
                           cross_2d(d - c, a - c) * cross_2d(d - c, b - c) < 0};
    }
  }
  return count;
}

/// Splits the region that an outline of integers encloses into a few convex pieces. If the outline
/// exceeds the limit, reports that and returns no pieces.
inline std::vector<ConvexPiece> convex_pieces(const Outline& outline, const ImportLimits& limits,
                                              ImportReport& report, ImportPlace place) {
  const std::size_t most = limits.max_outline_points;
  const std::size_t size =
      outline.size() + (outline.size() > most ? 0 : count_crossings(outline, most));
  if (!report.within(size, most, "the number of points and crossings in this outline",
                     "max_outline_points", place)) {
    return {};
  }
  std::vector<Outline> filled = fill_outline(outline);
  std::vector<ConvexPiece> upright = PieceSweep::cut(filled);
  if (upright.size() < 2) return upright;

  for (Outline& part : filled) {
    for (Vec2& point : part) point = {point.y, -point.x};
  }
  std::vector<ConvexPiece> level = PieceSweep::cut(filled);
  if (level.size() >= upright.size()) return upright;
  for (ConvexPiece& piece : level) {
    for (PieceSide& side : piece) {
      for (Vec2* point : {&side.from, &side.to, &side.corner}) *point = {-point->y, point->x};
    }
  }
  return level;
}

} // namespace quakemap::detail
