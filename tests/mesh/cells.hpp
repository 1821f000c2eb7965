#pragma once

// Random boxes on a grid, and what counting its cells says of them.

#include "scene.hpp"
#include "support/dice.hpp"

#include <quakemap/core/bounds.hpp>

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

namespace quakemap::test {

struct CellBox {
  Bounds cells;
  MeshBrush settings{};
  std::uint32_t undrawn = 0; ///< A bit for each face.

  [[nodiscard]] bool holds(Vec3 p) const {
    return p.x > cells.min.x && p.y > cells.min.y && p.z > cells.min.z && p.x < cells.max.x &&
           p.y < cells.max.y && p.z < cells.max.z;
  }
  [[nodiscard]] bool draws(std::uint32_t face) const { return (undrawn >> face & 1U) == 0; }
  [[nodiscard]] int rank() const { return settings.opaque ? 2 : int{settings.liquid == 0}; }
};

struct CellCount {
  double volume = 0; ///< In cells.
  /// For each source as Scene numbers them, the sides of cells that stay visible.
  std::map<std::uint32_t, double> sides;
};

struct CellWorld {
  static constexpr std::size_t size = 10;
  static constexpr double cell = 16; ///< In map units.

  std::vector<CellBox> boxes;

  CellWorld(Dice& dice, std::size_t count) : boxes(count) {
    const std::size_t longest = 1 + dice.below(size);
    for (CellBox& box : boxes) {
      for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::size_t side = 1 + dice.below(longest);
        box.cells.min[axis] = static_cast<double>(dice.below(size - side + 1));
        box.cells.max[axis] = box.cells.min[axis] + static_cast<double>(side);
      }
    }
  }

  [[nodiscard]] Scene scene(const PointMap& move = {}) const {
    Scene scene;
    for (const CellBox& box : boxes) {
      SceneBrush& brush = scene.add_box(box.cells.min * cell, box.cells.max * cell, move);
      brush.settings = box.settings;
      for (std::uint32_t face = 0; face < 6; ++face) brush.faces[face].drawn = box.draws(face);
    }
    return scene;
  }

  [[nodiscard]] CellCount count() const {
    CellCount result;
    for (std::size_t i = 0; i < size * size * size; ++i) {
      const auto middle = [](std::size_t index) { return static_cast<double>(index % size) + 0.5; };
      const Vec3 center{middle(i), middle(i / size), middle(i / size / size)};
      bool filled = false;
      for (std::uint32_t box = 0; box < boxes.size(); ++box) {
        if (!boxes[box].holds(center)) continue;
        filled = true;
        for (std::uint32_t face = 0; face < 6; ++face) {
          if (shows(box, face, center)) ++result.sides[100 * box + face];
        }
      }
      result.volume += filled ? 1 : 0;
    }
    return result;
  }

private:
  /// The rules of the manual, for one side of one cell of a box.
  [[nodiscard]] bool shows(std::uint32_t index, std::uint32_t face, Vec3 inside) const {
    const CellBox& own = boxes[index];
    Vec3 outside = inside;
    outside[face / 2] += face % 2 == 0 ? -1 : 1;
    if (own.holds(outside) || !own.draws(face)) return false;
    for (std::uint32_t i = 0; i < boxes.size(); ++i) {
      const CellBox& other = boxes[i];
      if (other.holds(outside)) {
        const bool one_liquid = own.rank() == 0 && own.settings.liquid == other.settings.liquid;
        if (other.settings.opaque || one_liquid) return false;
      } else if (other.holds(inside) && other.draws(face) &&
                 std::pair(other.rank(), i) > std::pair(own.rank(), index)) {
        return false;
      }
    }
    return true;
  }
};

} // namespace quakemap::test
