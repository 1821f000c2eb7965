#pragma once

#include <quakemap/core/detail/sort.hpp>
#include <quakemap/core/detail/stage.hpp>
#include <quakemap/mesh/detail/box_tree.hpp>
#include <quakemap/mesh/detail/boxes.hpp>
#include <quakemap/mesh/detail/plan.hpp>
#include <quakemap/mesh/detail/tolerance.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace quakemap::detail {

/// The box that holds all that can change a brush's triangles.
inline Bounds reach_of(const Solid& solid, Vec3 pivot) {
  return padded(solid.bounds, stitching_reach * tolerance_in(solid.bounds, pivot));
}

/// Which brushes of a model are near which. Each stage looks only at a brush and its neighbours.
class Neighborhood {
public:
  Neighborhood() = default;

  /// `solids` runs parallel to the plan's brushes. A brush with a null solid is nobody's neighbour.
  Neighborhood(const ShapePlan& plan, const Table<Solid>& solids)
      : places_(solids.size()), lists_(solids.size()) {
    std::vector<Bounds> boxes;
    trees_.reserve(plan.models.size());
    for (const ShapePlan::Model& model : plan.models) {
      boxes.assign(model.brushes.size(), Bounds{});
      for (std::uint32_t i = model.brushes.first; i < model.brushes.last; ++i) {
        if (solids[i]) boxes[i - model.brushes.first] = reach_of(*solids[i], model.pivot);
        places_[i] = {boxes[i - model.brushes.first], count_of(trees_)};
      }
      trees_.emplace_back(boxes, model.brushes.first);
    }
  }

  /// Appends the brushes of a model that are neighbours of a brush whose reach_of() is `reach`.
  void find(std::uint32_t model, const Bounds& reach, Array<std::uint32_t>& found) const {
    trees_[model].find(reach, found);
  }

  /// A brush's neighbours and itself, in rising order. The list may be in `scratch`. Tasks that ask
  /// about different brushes may run at once.
  std::span<const std::uint32_t> around(std::uint32_t brush, Array<std::uint32_t>& scratch) const {
    List& list = lists_[brush];
    if (list.count != 0) return std::span(list.brushes).first(list.count);
    scratch.clear();
    find(places_[brush].model, places_[brush].reach, scratch);
    detail::sort(scratch.begin(), scratch.end());
    if (scratch.size() <= list.brushes.size()) {
      std::copy(scratch.begin(), scratch.end(), list.brushes.begin());
      list.count = count_of(scratch);
    }
    return scratch.view();
  }

private:
  struct Place {
    Bounds reach;
    std::uint32_t model = 0;
  };

  /// A neighbour list cached for later stages. Long lists are recomputed, so memory stays linear.
  struct List {
    std::uint32_t count = 0;
    std::array<std::uint32_t, 31> brushes{};
  };

  std::vector<Place> places_;
  std::vector<BoxTree> trees_;
  mutable std::vector<List> lists_;
};

} // namespace quakemap::detail
