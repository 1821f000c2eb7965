#pragma once

// Finds the clusters that an eye can see. Each cluster has one rectangle on the screen, which holds
// all the openings that it is seen through. It is visited again whenever that grows.

#include <quakemap/cells/detail/cluster_graph.hpp>
#include <quakemap/cells/detail/screen.hpp>

#include <cstdint>
#include <span>

namespace quakemap::detail {

/// Allocates only when it is constructed.
class PortalWalk {
public:
  explicit PortalWalk(const ClusterGraph& graph) : queue_(graph.clusters.size()) {
    states_.resize(graph.clusters.size());
    onward_.resize(graph.openings.size());
    shown_.resize(graph.openings.size());
  }

  /// Call this before the first walk from each new eye position.
  void move_eye() { ++eyes_; }

  /// Calls `see(cluster)` once for each cluster that can be seen from the eye, which is in `start`.
  /// `closed` has a flag for each door.
  template <class Screen, class See>
  void walk(const ClusterGraph& graph, const Screen& screen, std::uint32_t start,
            std::span<const bool> closed, const See& see) {
    ++walks_;
    states_[start].rect = whole_screen;
    states_[start].reached_in = walks_;
    see(start);
    for (queue_.push(start); !queue_.empty();) {
      const std::uint32_t cluster = queue_.pop();
      const ScreenRect through = states_[cluster].rect;
      for (const Shown& opening : shown_from(graph, screen, cluster)) {
        const ScreenRect rect = opening.outline.within(through);
        if (rect.empty()) continue;
        State& beyond = states_[opening.to];
        if (beyond.reached_in != walks_) {
          beyond.rect = {};
          beyond.reached_in = walks_;
          see(opening.to);
        }
        if (!beyond.rect.add(rect)) continue;
        const std::uint32_t door = graph.clusters[opening.to].door;
        if (door == no_index || !closed[door]) queue_.push(opening.to);
      }
    }
  }

private:
  /// An opening that leads away from the eye.
  struct Onward {
    std::uint32_t opening;
    bool is_close;
  };

  /// An onward opening that is on the screen.
  struct Shown {
    ScreenRect outline;
    std::uint32_t to;
  };

  /// A cluster's cached state. Each part is valid only for the walk or eye whose number it holds.
  struct State {
    ScreenRect rect;
    std::uint64_t reached_in = 0;
    std::uint64_t shown_in = 0;
    std::uint64_t onward_for = 0;
    Slice shown;
    Slice onward;
  };

  std::span<const Onward> onward_from(const ClusterGraph& graph, const Pyramid& screen,
                                      std::uint32_t cluster) {
    State& state = states_[cluster];
    if (state.onward_for != eyes_) {
      state.onward_for = eyes_;
      const Slice all = graph.clusters[cluster].openings;
      state.onward = {all.first, all.first};
      for (std::uint32_t i = all.first; i < all.last; ++i) {
        const double above = height(screen.eye(), graph.openings[i].plane);
        onward_[state.onward.last] = {i, screen.is_close(graph.openings[i], above)};
        state.onward.last += std::uint32_t{above <= graph.margin};
      }
    }
    return state.onward.of(onward_);
  }

  template <class Screen>
  std::span<const Shown> shown_from(const ClusterGraph& graph, const Screen& screen,
                                    std::uint32_t cluster) {
    State& state = states_[cluster];
    if (state.shown_in != walks_) {
      state.shown_in = walks_;
      state.shown.first = state.shown.last = graph.clusters[cluster].openings.first;
      for (const auto [index, is_close] : onward_from(graph, screen, cluster)) {
        const Opening& opening = graph.openings[index];
        const ScreenRect outline =
            is_close ? whole_screen : screen.outline_of(graph, opening).within(whole_screen);
        shown_[state.shown.last] = {outline, opening.to};
        state.shown.last += std::uint32_t{!outline.empty()};
      }
    }
    return state.shown.of(shown_);
  }

  Array<State> states_;  ///< For each cluster.
  Array<Onward> onward_; ///< A cluster's entries start at the index of its first opening.
  Array<Shown> shown_;   ///< Laid out like onward_.
  WorkQueue queue_;
  std::uint64_t eyes_ = 0;
  std::uint64_t walks_ = 0;
};

} // namespace quakemap::detail
