#pragma once

// Builds cells and portals from the sealing solids.

#include <quakemap/cells/detail/portals.hpp>
#include <quakemap/cells/detail/tree_builder.hpp>
#include <quakemap/mesh/detail/carver.hpp>
#include <quakemap/mesh/detail/merge.hpp>
#include <quakemap/mesh/detail/neighborhood.hpp>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace quakemap::detail {

/// A window or door brush. It has cells of its own, because sight can pass through it at times.
struct Pane {
  std::shared_ptr<const Solid> solid;
  std::uint32_t door = no_index; ///< `no_index` for a window, which seals.

  friend bool operator==(const Pane&, const Pane&) = default;
};

/// Every input that the cells depend on. No solid is null.
struct Enclosure {
  Table<Solid> walls;      ///< The brushes that seal and block sight.
  std::vector<Pane> panes; ///< Where they overlap, the first counts.
  bool with_bounds = false;
  std::size_t max_cells = 0;
  std::uint64_t max_clipping_steps = 0;

  friend bool operator==(const Enclosure&, const Enclosure&) = default;
};

/// The exact skin of the union of some solids, as convex fragments.
class WallSkin {
public:
  WallSkin(const Enclosure& enclosure, const Limits& limits, const ParallelFor& parallel_for)
      : tasks_((enclosure.walls.size() + brushes_per_task - 1) / brushes_per_task) {
    const Table<Solid>& walls = enclosure.walls;
    for (const std::shared_ptr<const Solid>& solid : walls) {
      std::uint32_t faces = 0;
      for (const Solid::Face& face : solid->faces) faces = std::max(faces, face.index + 1);
      const std::uint32_t first = count_of(plan_.drawn);
      plan_.drawn.resize(first + faces, 1);
      plan_.brushes.push_back({.solid = solid, .faces = {first, first + faces}});
    }
    plan_.models.push_back({{0, count_of(walls)}, {}});
    merged_ = merge_solids(plan_, merge_planes(plan_), {}, limits, parallel_for);
    const Neighborhood neighborhood(plan_, merged_.solids);
    std::atomic<std::uint64_t> excess = 0;
    run_tasks(parallel_for, tasks_.size(), [&](std::size_t task) {
      carve(task, neighborhood, enclosure.max_clipping_steps, excess);
    });
    refused_ = excess > enclosure.max_clipping_steps;
  }

  /// Whether the work exceeded Limits::max_clipping_steps.
  [[nodiscard]] bool refused() const { return refused_; }

  /// The fragments point to planes that this owns.
  Array<Fragment> copy_to(PolygonStack& stack) const {
    Array<Fragment> all;
    for (const Task& task : tasks_) {
      for (const Fragment& fragment : task.fragments)
        all.push_back(stack.add_copy(fragment, task.stack));
    }
    return all;
  }

private:
  static constexpr std::size_t brushes_per_task = 256;

  struct Task {
    TableMemory memory;
    PolygonStack stack;
    Array<Fragment> fragments;
  };

  void carve(std::size_t index, const Neighborhood& neighborhood, std::uint64_t limit,
             std::atomic<std::uint64_t>& excess) {
    Task& task = tasks_[index];
    Carver carver(plan_, merged_.solids);
    Array<std::uint32_t> neighbors;
    const std::size_t end = std::min(plan_.brushes.size(), (index + 1) * brushes_per_task);
    for (auto i = static_cast<std::uint32_t>(index * brushes_per_task); i < end; ++i) {
      if (!merged_.solids[i] || excess > limit) continue;
      WorkMeter meter(merged_.solids[i]->faces.size(), limit);
      carver.carve(i, neighborhood.around(i, neighbors), meter, task.memory,
                   [&](const Solid::Face& /*face*/, std::span<const Fragment> fragments) {
                     for (const Fragment& fragment : fragments) {
                       meter.spend(WorkMeter::per_edge * fragment.ring.size());
                       task.fragments.push_back(task.stack.add_copy(fragment, carver.polygons()));
                     }
                   });
      excess += meter.excess();
    }
  }

  ShapePlan plan_;
  MergedSolids merged_;
  std::vector<Task> tasks_;
  bool refused_ = false;
};

/// No face of a pane crosses a cell, so it is enough to test a point just inside one of its
/// portals.
inline bool is_in_pane(const CellComplex& complex, std::uint32_t cell, const Solid& pane) {
  const Portal* largest = nullptr;
  for (const std::uint32_t index : complex.portals_of[cell]) {
    const Portal& portal = complex.portals[index];
    if (largest == nullptr || portal.area > largest->area) largest = &portal;
  }
  if (largest == nullptr) return false;
  const Vec3 point =
      mean_of(complex.corners_of(*largest)) + complex.normal_into(*largest, cell) * 1e-6;
  return std::all_of(pane.faces.begin(), pane.faces.end(), [point](const Solid::Face& face) {
    return dot(face.plane.normal, point) < face.plane.distance;
  });
}

inline void mark_panes(CellComplex& complex, std::span<const Pane> panes) {
  for (const Pane& pane : panes) {
    static_cast<void>(complex.tree.any_in_box(pane.solid->bounds, [&](std::uint32_t index) {
      if (complex.seals(index) || complex.cells[index].door != no_index) return false;
      if (is_in_pane(complex, index, *pane.solid)) {
        complex.cells[index].window = pane.door == no_index;
        complex.cells[index].door = pane.door;
      }
      return false;
    }));
  }
}

/// Returns null if a limit is exceeded. `growth` is what the solids have been grown by.
inline std::shared_ptr<const CellComplex> partition(const Enclosure& enclosure, double growth,
                                                    const Limits& limits,
                                                    const ParallelFor& parallel_for) {
  // Real levels have about 10.
  constexpr std::size_t pieces_per_cell = 32;
  const WallSkin skin(enclosure, limits, parallel_for);
  if (skin.refused()) return nullptr;
  PolygonStack stack;
  const Array<Fragment> walls = skin.copy_to(stack);
  Array<Fragment> panes;
  Bounds all;
  for (const std::shared_ptr<const Solid>& solid : enclosure.walls) all.add(solid->bounds);
  for (const Pane& pane : enclosure.panes) {
    const std::uint32_t first = count_of(stack.vertices);
    stack.vertices.resize(first + pane.solid->corners.size());
    for (const Solid::Face& face : pane.solid->faces) {
      panes.push_back(stack.add_face(*pane.solid, face, first));
    }
    all.add(pane.solid->bounds);
  }
  if (all.empty()) all.add(Vec3{});
  // A slanted plane across the box reaches three times as far as the box does.
  if (greater(largest_component(all.min), largest_component(all.max)) > world_extent / 4) {
    return nullptr;
  }

  CellTreeBuilder builder(stack, enclosure.max_cells);
  if (!builder.build(walls.view(), panes.view())) return nullptr;
  auto complex = std::make_shared<CellComplex>();
  complex->tree = std::move(builder.tree());
  complex->cells.resize(builder.cell_count());
  complex->growth = growth;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    complex->box.min[axis] = std::floor(all.min[axis]) - 64;
    complex->box.max[axis] = std::ceil(all.max[axis]) + 64;
  }
  const std::size_t max_pieces =
      pieces_per_cell * (std::min(enclosure.max_cells, std::size_t{1} << 26U) + 1);
  if (!PortalFinder(*complex, builder.splitters(), enclosure.with_bounds, max_pieces).find()) {
    return nullptr;
  }
  mark_panes(*complex, enclosure.panes);
  return complex;
}

} // namespace quakemap::detail
