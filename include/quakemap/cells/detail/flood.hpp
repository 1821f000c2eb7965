#pragma once

// Which cells the entities can reach, and whether the void is among them.

#include <quakemap/cells/detail/cell_complex.hpp>

#include <cstdint>
#include <span>

namespace quakemap::detail {

/// What a cell is part of.
enum class Part : std::uint8_t {
  pocket, ///< Closed, and no entity stands in it.
  window, ///< A brush that seals but can be seen through.
  room,   ///< Closed, with an entity in it or in sight through a window.
  open,   ///< The void, and all that leaks to it.
};

struct Flood {
  Array<Part> parts;             ///< For each cell.
  Array<bool> seen;              ///< For each cell: it is a room, or a window of one.
  Array<std::uint32_t> occupied; ///< For each occupant, its cell, or CellTree::solid.
  std::uint32_t enclosed = 0;    ///< The number of occupants in rooms.
  std::uint32_t exposed = 0;     ///< The number of occupants that can reach the void.

  [[nodiscard]] bool sealed() const { return enclosed != 0 && exposed == 0; }
};

/// Returns the cell that holds a point. A point on a wall counts as solid, as it does for qbsp.
inline std::uint32_t occupied_cell(const CellComplex& complex, Vec3 point) {
  const bool in_wall = complex.tree.any_in_box(
      padded({point, point}, 1e-6), [&](std::uint32_t cell) { return complex.seals(cell); });
  return in_wall ? CellTree::solid : complex.tree.cell_at(point);
}

/// Flood-fills from the cells in `stack` into each neighbour for which `enter(cell)` returns true.
template <class Enter>
void spread(const CellComplex& complex, Array<std::uint32_t>& stack, const Enter& enter) {
  while (!stack.empty()) {
    const std::uint32_t cell = stack.back();
    stack.pop_back();
    for (const std::uint32_t portal : complex.portals_of[cell]) {
      const std::uint32_t next = complex.portals[portal].across(cell);
      if (enter(next)) stack.push_back(next);
    }
  }
}

inline Flood flood_cells(const CellComplex& complex, std::span<const Vec3> occupants) {
  Flood flood;
  flood.seen.resize(complex.cells.size());
  Array<std::uint32_t> stack;
  for (std::uint32_t i = 0; i < complex.cells.size(); ++i) {
    const Cell& cell = complex.cells[i];
    flood.parts.push_back(cell.window ? Part::window : Part::pocket);
    if (cell.exit == no_index) continue;
    flood.parts[i] = Part::open;
    stack.push_back(i);
  }
  spread(complex, stack, [&](std::uint32_t cell) {
    if (flood.parts[cell] != Part::pocket) return false;
    flood.parts[cell] = Part::open;
    return true;
  });

  const auto see = [&](std::uint32_t cell) {
    if (flood.seen[cell] || flood.parts[cell] == Part::open) return false;
    flood.seen[cell] = true;
    if (flood.parts[cell] == Part::pocket) flood.parts[cell] = Part::room;
    return true;
  };
  for (const Vec3 occupant : occupants) {
    const std::uint32_t cell = flood.occupied.push_back(occupied_cell(complex, occupant));
    if (cell == CellTree::solid) continue;
    ++(flood.parts[cell] == Part::open ? flood.exposed : flood.enclosed);
    if (see(cell)) stack.push_back(cell);
  }
  spread(complex, stack, see);
  return flood;
}

} // namespace quakemap::detail
