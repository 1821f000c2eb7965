#pragma once

// Which brush entities fill an opening.

#include <quakemap/cells/detail/flood.hpp>
#include <quakemap/core/detail/disjoint_sets.hpp>

#include <cstdint>
#include <vector>

namespace quakemap::detail {

/// Returns, for each value of Cell::door below `count`, whether that door fills an opening, alone
/// or with the doors that it touches, as in a double door. It does if no nearby path leads around
/// it.
inline std::vector<bool> doors_that_fill(const CellComplex& complex, const Flood& flood,
                                         std::size_t count) {
  constexpr double close_by = 16;
  DisjointSets groups;
  groups.reset(count);
  for (const Portal& portal : complex.portals) {
    const std::uint32_t a = complex.cells[portal.cells[0]].door;
    const std::uint32_t b = complex.cells[portal.cells[1]].door;
    if (a != no_index && b != no_index) groups.join(a, b);
  }
  const auto group_of = [&](std::uint32_t cell) {
    const std::uint32_t door = complex.cells[cell].door;
    return door == no_index ? no_index : groups.root(door);
  };
  const ListsByKey cells_of(count, [&](const auto& add) {
    for (std::uint32_t cell = 0; cell < complex.cells.size(); ++cell) {
      if (flood.seen[cell] && group_of(cell) != no_index) add(group_of(cell), cell);
    }
  });

  std::vector<bool> fills(count);
  Array<std::uint32_t> reached_by;
  reached_by.resize(complex.cells.size(), no_index);
  Array<std::uint32_t> stack;
  for (std::uint32_t group = 0; group < count; ++group) {
    Bounds around;
    for (const std::uint32_t cell : cells_of[group])
      around.add(padded(complex.cells[cell].bounds, close_by));
    const auto reach = [&](std::uint32_t cell) {
      if (!flood.seen[cell] || reached_by[cell] == group || group_of(cell) == group) return false;
      reached_by[cell] = group;
      stack.push_back(cell);
      return true;
    };
    const auto go_round = [&] {
      while (!stack.empty()) {
        const std::uint32_t cell = stack.back();
        stack.pop_back();
        for (const std::uint32_t index : complex.portals_of[cell]) {
          const Portal& portal = complex.portals[index];
          if (boxes_meet(around, box_round(complex.corners_of(portal)))) reach(portal.across(cell));
        }
      }
    };
    int sides = 0;
    for (const std::uint32_t cell : cells_of[group]) {
      for (const std::uint32_t index : complex.portals_of[cell]) {
        sides += int{reach(complex.portals[index].across(cell))};
        go_round();
      }
    }
    fills[group] = sides > 1 || fills[groups.root(group)];
  }
  return fills;
}

} // namespace quakemap::detail
