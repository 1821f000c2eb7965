#pragma once

// Finds a leak's path from an entity to the void, for a mapper to follow.

#include <quakemap/cells/detail/flood.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <queue>
#include <span>
#include <utility>
#include <vector>

namespace quakemap::detail {

struct Trail {
  std::uint32_t occupant = 0;
  std::vector<Vec3> points; ///< From the occupant to the box round the world, or beyond it.
};

class TrailFinder {
public:
  /// `flood` must have at least one exposed occupant.
  TrailFinder(const CellComplex& complex, const Flood& flood, std::span<const Vec3> occupants)
      : complex_(complex), flood_(flood), occupants_(occupants), steps_(complex.cells.size()) {}

  /// Returns the trail from the occupant that is nearest to the void.
  Trail find() {
    std::uint32_t cell = search();
    std::vector<Vec3> way{complex_.points[complex_.cells[cell].exit]};
    for (; steps_[cell].portal != no_index;
         cell = complex_.portals[steps_[cell].portal].across(cell)) {
      step_off_wall(way, cell);
      way.push_back(steps_[cell].at);
    }
    way.push_back(steps_[cell].at);
    std::reverse(way.begin(), way.end());
    return {steps_[cell].occupant, shortened(way)};
  }

private:
  /// A short cut stays this far from walls, so that a mapper can see which side of a wall it is on.
  static constexpr double clearance = 0.5;

  /// How the shortest path enters a cell.
  struct Step {
    double distance = -1;
    Vec3 at{};
    std::uint32_t portal = no_index;
    std::uint32_t occupant = 0;
    bool final = false;
  };

  /// Dijkstra's search over the portals' centres. Returns the cell where it leaves the world.
  std::uint32_t search() {
    using Entry = std::pair<double, std::uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    const auto offer = [&](std::uint32_t cell, const Step& step) {
      if (steps_[cell].distance >= 0 && steps_[cell].distance <= step.distance) return;
      steps_[cell] = step;
      queue.emplace(step.distance, cell);
    };
    for (std::uint32_t i = 0; i < occupants_.size(); ++i) {
      const std::uint32_t cell = flood_.occupied[i];
      if (cell != CellTree::solid && flood_.parts[cell] == Part::open) {
        offer(cell, {0, occupants_[i], no_index, i});
      }
    }
    while (complex_.cells[queue.top().second].exit == no_index) {
      const std::uint32_t cell = queue.top().second;
      queue.pop();
      if (std::exchange(steps_[cell].final, true)) continue;
      const Step& from = steps_[cell];
      for (const std::uint32_t index : complex_.portals_of[cell]) {
        const Portal& portal = complex_.portals[index];
        if (complex_.seals(portal.across(cell))) continue;
        const Vec3 center = mean_of(complex_.corners_of(portal));
        // A path through a sliver would scrape along a wall, so it is the last resort.
        const double toll = portal.area < 4 ? 1024 : 0;
        offer(portal.across(cell),
              {from.distance + length(center - from.at) + toll, center, index, from.occupant});
      }
    }
    return queue.top().second;
  }

  /// Two portals in one face of a cell may have a wall between them. Then the path bends inwards.
  void step_off_wall(std::vector<Vec3>& way, std::uint32_t cell) const {
    constexpr double touching = 1e-5;
    const Vec3 from = way.back();
    const Vec3 to = steps_[cell].at;
    if (complex_.is_clear(from, to, touching)) return;
    const Vec3 inward = complex_.normal_into(complex_.portals[steps_[cell].portal], cell);
    for (const double depth : {16.0, 4.0, 1.0, 0.1, 0.01}) {
      const Vec3 bend = (from + to) / 2 + inward * depth;
      if (complex_.is_clear(from, bend, touching) && complex_.is_clear(bend, to, touching)) {
        way.push_back(bend);
        return;
      }
    }
  }

  /// The nearest point beyond the box that `from` sees along an axis.
  [[nodiscard]] std::optional<Vec3> straight_exit(Vec3 from) const {
    std::optional<Vec3> best;
    for (std::size_t i = 0; i < 6; ++i) {
      const std::size_t axis = i / 2;
      Vec3 to = from;
      to[axis] = i % 2 == 0 ? greater(complex_.box.max[axis], from[axis] + 16)
                            : lesser(complex_.box.min[axis], from[axis] - 16);
      if ((!best || length(to - from) < length(*best - from)) &&
          complex_.is_clear(from, to, clearance)) {
        best = to;
      }
    }
    return best;
  }

  [[nodiscard]] std::vector<Vec3> shortened(const std::vector<Vec3>& way) const {
    constexpr std::size_t look_ahead = 64;
    std::vector<Vec3> points{way[0]};
    for (std::size_t at = 0; at + 1 < way.size();) {
      if (const std::optional<Vec3> exit = straight_exit(way[at])) {
        points.push_back(*exit);
        break;
      }
      std::size_t next = std::min(way.size() - 1, at + look_ahead);
      while (next > at + 1 && !complex_.is_clear(way[at], way[next], clearance)) --next;
      points.push_back(way[next]);
      at = next;
    }
    return points;
  }

  const CellComplex& complex_;
  const Flood& flood_;
  std::span<const Vec3> occupants_;
  std::vector<Step> steps_; ///< For each cell.
};

} // namespace quakemap::detail
