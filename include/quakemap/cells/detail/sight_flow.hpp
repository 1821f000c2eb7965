#pragma once

// Finds the clusters that any point of one cluster may see. As in vis, sight flows from each
// opening through the others, narrowed by the planes that separate the first from the latest. But
// paths are not followed one by one: each opening has one box, which holds all of it that any path
// has reached, and it is visited again whenever that grows.

#include <quakemap/cells/detail/bit_rows.hpp>
#include <quakemap/cells/detail/cluster_graph.hpp>
#include <quakemap/mesh/detail/boxes.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// A set of half-spaces that contains every line of sight from one box through another, beyond the
/// second box. Each half-space is the front of a plane.
class Beam {
public:
  Beam(const Bounds& source, const Bounds& pass, double margin) : pass_(pass), margin_(margin) {
    const Bounds ways{pass.min - source.max, pass.max - source.min};
    const auto run_one_way = [&ways](std::size_t axis) {
      return (ways.min[axis] >= 0) != (ways.max[axis] <= 0);
    };
    for (std::size_t u = 0; u < 3; ++u) {
      const std::size_t v = (u + 1) % 3;
      if (run_one_way(u)) {
        add_sides(ways, u, v);
      } else if (run_one_way(v)) {
        add_sides(ways, v, u);
      }
    }
  }

  /// Adds a plane that clips away what is behind it.
  void add(const Plane& plane) { planes_[count_++] = plane; }

  /// The box round the part of an opening that is in the beam. It is empty if there is none.
  Bounds clip(const ClusterGraph& graph, const Opening& opening, Array<Vec3>& points) const {
    const Vec3 center = opening.bounds.center();
    const Vec3 half = opening.bounds.size() / 2;
    std::array<const Plane*, most_planes> crossing{};
    std::size_t crossings = 0;
    for (const Plane& plane : std::span(planes_).first(count_)) {
      const Vec3 n = plane.normal;
      const double above = height(center, plane);
      const double radius = component_sum({n.x * half.x, n.y * half.y, n.z * half.z});
      if (above + radius < 0) return {};
      if (above - radius < 0) crossing[crossings++] = &plane;
    }
    if (crossings == 0) return opening.bounds;
    points.clear();
    for (const Vec3 corner : graph.corners_of(opening)) points.push_back(corner);
    Slice polygon{0, count_of(points)};
    for (std::size_t i = 0; i < crossings && polygon.size() != 0; ++i) {
      polygon = clip_to_front(points, polygon, *crossing[i]);
    }
    Bounds box;
    for (const Vec3 point : polygon.of(points)) box.add(point);
    return box;
  }

private:
  static constexpr std::size_t most_planes = 8;

  /// Seen along the third axis, all `ways` run one way along `u`. The steepest and the flattest
  /// give the two sides.
  void add_sides(const Bounds& ways, std::size_t u, std::size_t v) {
    const double forward = ways.min[u] >= 0 ? 1 : -1;
    const double nearest = lesser(std::fabs(ways.min[u]), std::fabs(ways.max[u]));
    const double furthest = greater(std::fabs(ways.min[u]), std::fabs(ways.max[u]));
    for (const double up : {1.0, -1.0}) {
      const double rise = up > 0 ? ways.max[v] : -ways.min[v];
      Vec3 normal;
      normal[u] = forward * rise;
      normal[v] = -up * (rise > 0 ? nearest : furthest);
      const auto least = [&](std::size_t axis) {
        return lesser(normal[axis] * pass_.min[axis], normal[axis] * pass_.max[axis]);
      };
      add({normal, least(u) + least(v) - margin_ * component_sum(normal)});
    }
  }

  Bounds pass_;
  double margin_;
  std::array<Plane, most_planes> planes_{};
  std::size_t count_ = 0;
};

class SightFlow {
public:
  explicit SightFlow(const ClusterGraph& graph) : graph_(graph), states_(graph.openings.size()) {}

  /// Sets the bit of each cluster that `cluster` may see. Each of its openings may test `budget`
  /// others; if that runs out, everything in front of the opening counts as visible. Returns false
  /// if any budget ran out.
  bool fill(std::uint32_t cluster, std::uint64_t budget, std::span<std::uint64_t> row) {
    bool complete = true;
    set_bit(row, cluster);
    const Slice openings = graph_.clusters[cluster].openings;
    for (std::uint32_t source = openings.first; source < openings.last; ++source) {
      if (flow_from(source, budget, row)) continue;
      complete = false;
      const Plane& plane = graph_.openings[source].plane;
      for (std::uint32_t other = 0; other < graph_.clusters.size(); ++other) {
        const Bounds box = padded(graph_.clusters[other].bounds, graph_.margin);
        const Vec3 n = plane.normal;
        const Vec3 ahead{(n.x > 0 ? box.max : box.min).x, (n.y > 0 ? box.max : box.min).y,
                         (n.z > 0 ? box.max : box.min).z};
        if (height(ahead, plane) > 0) set_bit(row, other);
      }
    }
    return complete;
  }

private:
  /// A box grows by at least this many map units at a time, so that the flow converges quickly.
  static constexpr double least_growth = 4;
  /// An opening that reaches no further than this past a plane only touches it.
  static constexpr double touching = 1e-6;

  struct State {
    Bounds reached;
    std::uint32_t source = no_index; ///< The flow that `reached` belongs to.
    bool waiting = false;
  };

  bool flow_from(std::uint32_t index, std::uint64_t budget, std::span<std::uint64_t> row) {
    const Opening& source = graph_.openings[index];
    set_bit(row, source.to);
    states_[index] = {source.bounds, index, true};
    heap_.assign(1, {0.0, index});
    while (!heap_.empty()) {
      std::pop_heap(heap_.begin(), heap_.end(), std::greater<>());
      const Opening& pass = graph_.openings[heap_.back().second];
      State& state = states_[heap_.back().second];
      heap_.pop_back();
      state.waiting = false;
      const Slice onward = graph_.clusters[pass.to].openings;
      if (onward.size() > budget) return false;
      budget -= onward.size();

      Beam beam(source_for(source, pass), padded(state.reached, graph_.thickness()), graph_.margin);
      beam.add({source.plane.normal, source.plane.distance - graph_.margin});
      beam.add({pass.plane.normal, pass.plane.distance - graph_.margin});
      for (std::uint32_t next = onward.first; next < onward.last; ++next) {
        const Opening& target = graph_.openings[next];
        const State& known = states_[next];
        if (known.source == index && known.reached == target.bounds) continue;
        if (!may_follow(pass, target) || !may_follow(source, target)) continue;
        const Bounds part = beam.clip(graph_, target, points_);
        if (part.empty()) continue;
        set_bit(row, target.to);
        reach(next, index, part);
      }
    }
    return true;
  }

  /// The box round the part of `source` from which a line can go on through `pass`.
  Bounds source_for(const Opening& source, const Opening& pass) {
    points_.clear();
    for (const Vec3 corner : graph_.corners_of(source)) points_.push_back(corner);
    const Plane behind{-pass.plane.normal, -pass.plane.distance - graph_.margin};
    Bounds box;
    const Slice part = clip_to_front(points_, {0, count_of(points_)}, behind);
    for (const Vec3 point : part.of(points_)) box.add(point);
    return padded(box.empty() ? source.bounds : box, graph_.thickness());
  }

  /// Whether a line can pass through `first` and then through `second`.
  [[nodiscard]] bool may_follow(const Opening& first, const Opening& second) const {
    const Plane back{-first.plane.normal, -first.plane.distance};
    if (second.plane == first.plane || second.plane == back) return false;
    // For nearly parallel planes, even an opening that only touches the other's plane counts.
    const bool parallel = dot(first.plane.normal, second.plane.normal) > 1 - 1e-9;
    const double least = parallel ? -touching : touching - graph_.thickness();
    const auto reaches = [&](const Opening& opening, const Plane& plane, double sign) {
      const std::span<const Vec3> corners = graph_.corners_of(opening);
      return std::any_of(corners.begin(), corners.end(),
                         [&](Vec3 corner) { return sign * height(corner, plane) > least; });
    };
    return reaches(second, first.plane, 1) && reaches(first, second.plane, -1);
  }

  void reach(std::uint32_t index, std::uint32_t source, const Bounds& part) {
    State& state = states_[index];
    const Opening& opening = graph_.openings[index];
    if (state.source != source) state = {{}, source, false};
    Bounds grown = state.reached;
    grown.add(intersection(padded(part, touching), opening.bounds));
    if (grown == state.reached) return;
    if (!state.waiting && !state.reached.empty()) {
      grown.add(intersection(padded(part, least_growth), opening.bounds));
    }
    state.reached = grown;
    if (std::exchange(state.waiting, true)) return;
    // Visit the nearest openings first, so that most boxes have stopped growing when they are used.
    const Vec3 offset = part.center() - graph_.openings[source].bounds.center();
    heap_.emplace_back(dot(offset, offset), index);
    std::push_heap(heap_.begin(), heap_.end(), std::greater<>());
  }

  const ClusterGraph& graph_;
  std::vector<State> states_; ///< For each opening.
  std::vector<std::pair<double, std::uint32_t>> heap_;
  Array<Vec3> points_;
};

} // namespace quakemap::detail
