#pragma once

#include <quakemap/core/detail/stage.hpp>
#include <quakemap/mesh/detail/plan.hpp>
#include <quakemap/mesh/detail/polygon_cutter.hpp>
#include <quakemap/mesh/detail/work.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

namespace quakemap::detail {

/// Takes from each drawn face what other brushes hide of it. Every decision is exact.
class Carver {
public:
  /// Gets what is left of a face, or of one tile of a crowded face. The fragments are in
  /// polygons(), and their rings last until it returns. Their planes are the solids', or in the
  /// memory given.
  using Output = std::function<void(const Solid::Face& face, std::span<const Fragment> fragments)>;

  /// `solids` takes the place of the plan's own.
  Carver(const ShapePlan& plan, const Table<Solid>& solids) : plan_(plan), solids_(solids) {}

  /// Its vertices keep their indices throughout one brush.
  [[nodiscard]] const PolygonCutter& polygons() const { return polygons_; }

  /// `neighbors` is in rising order, and may hold the brush itself.
  void carve(std::uint32_t brush, std::span<const std::uint32_t> neighbors, WorkMeter& meter,
             TableMemory& memory, const Output& output) {
    const Solid& solid = *solids_[brush];
    job_ = {brush, &meter, &memory, &output};
    list_neighbors(neighbors);
    polygons_.vertices.resize(solid.corners.size());
    for (const Solid::Face& face : solid.faces) {
      if (!plan_.draws(plan_.brushes[brush], face) || meter.exhausted()) continue;
      job_.face = &face;
      polygons_.steps.clear();
      const Fragment whole = polygons_.add_face(solid, face);
      if (find_cutters(whole)) carve_tile(whole, {0, count_of(cutters_)}, true);
    }
  }

private:
  /// Subtracting n brushes from one polygon takes n^2 steps, so one with more than this is halved.
  static constexpr std::uint32_t most_cutters = 32;
  /// The same goes for triangulating, so the halves of one with more neighbours stay apart.
  static constexpr std::uint32_t most_neighbors = 128;
  /// A tile is halved only on this grid, where there is often a plane anyway, which spares
  /// vertices.
  static constexpr double halving_grid = 1.0 / 16;
  /// Halving must pay: of a tile's cutters, either half and both together get at most these shares.
  static constexpr double most_in_a_half = 0.85;
  static constexpr double most_in_both_halves = 1.4;

  struct Job {
    std::uint32_t brush = 0;
    WorkMeter* meter = nullptr;
    TableMemory* memory = nullptr;
    const Output* output = nullptr;
    const Solid::Face* face = nullptr;
  };

  struct Neighbor {
    Bounds bounds;
    const Solid* solid;
    std::uint32_t brush;
    bool hides; ///< If not, it only competes for faces that are flush with its own.
  };

  /// A brush near the face.
  struct Cutter {
    const Neighbor* neighbor;
    Slice planes; ///< Those in cuts_ that may cross the face. None if it takes nothing away.
  };

  void list_neighbors(std::span<const std::uint32_t> indices) {
    const ShapePlan::Brush& own = plan_.brushes[job_.brush];
    neighbors_.clear();
    // Later brushes win ties, so among near copies the first one tried covers a face.
    for (std::size_t i = indices.size(); i-- > 0;) {
      const ShapePlan::Brush& other = plan_.brushes[indices[i]];
      if (indices[i] == job_.brush || (own.opaque && !other.opaque)) continue;
      const Solid* solid = solids_[indices[i]].get();
      neighbors_.push_back({solid->sure_bounds, solid, indices[i],
                            other.opaque || (own.liquid != 0 && own.liquid == other.liquid)});
    }
    job_.meter->spend(4 * indices.size());
  }

  /// Lists the brushes near the face. Returns false if one of them hides all of it.
  bool find_cutters(const Fragment& face) {
    cutters_.clear();
    cuts_.clear();
    job_.meter->spend(neighbors_.size() / 4);
    // One that takes nothing away still gives the face vertices, which matters in a crowd.
    const bool may_be_crowded = neighbors_.size() > most_neighbors;
    for (const Neighbor& other : neighbors_) {
      const double gap = gap_between(face.bounds, other.bounds);
      if (gap >= 0) {
        if (may_be_crowded && gap == 0) cutters_.push_back({&other, {}});
        continue;
      }
      const std::uint32_t first = count_of(cuts_);
      if (!may_hide(other, face)) {
        cuts_.resize(first);
        if (!may_be_crowded) continue;
      } else if (cuts_.size() == first) {
        return false;
      }
      cutters_.push_back({&other, {first, count_of(cuts_)}});
    }
    return true;
  }

  /// classify(), but it may report a vertex outside where there is none, and one inside too if the
  /// polygon's bounds reach there.
  Sides estimate(const Fragment& polygon, const Solid::Face& face) {
    if (face.side == not_a_side) {
      return is_same_either_way(*polygon.plane, face.plane)
                 ? Sides{}
                 : polygons_.classify(polygon, face.plane);
    }
    const std::uint32_t own_side = job_.face->side;
    if (own_side / 2 == face.side / 2) {
      const double at = own_side == face.side ? polygon.plane->distance : -polygon.plane->distance;
      return {at<face.plane.distance, at> face.plane.distance};
    }
    const std::size_t axis = face.side / 2;
    const double highest =
        face.side % 2 != 0 ? polygon.bounds.max[axis] : -polygon.bounds.min[axis];
    return {true, highest > face.plane.distance};
  }

  /// Whether `other` hides what is in it of the face. Adds its planes that may cross that to cuts_.
  bool may_hide(const Neighbor& other, const Fragment& polygon) {
    const std::span<const Solid::Face> faces = other.solid->faces;
    job_.meter->spend(faces.size() * (1 + polygon.ring.size() / 8));
    bool hides = other.hides;
    const auto is_flush = [&](const Solid::Face& face) {
      return is_same_either_way(face.plane, *polygon.plane);
    };
    if (!hides && std::none_of(faces.begin(), faces.end(), is_flush)) return false;
    for (const Solid::Face& face : faces) {
      const Sides found = estimate(polygon, face);
      if (found.inside) {
        if (found.outside) cuts_.push_back(&face.plane);
      } else if (found.outside) {
        return false;
      } else if (dot(face.plane.normal, polygon.plane->normal) > 0) {
        hides = plan_.draws(plan_.brushes[other.brush], face) &&
                precedence(other.brush) > precedence(job_.brush);
        if (!hides) return false;
      }
    }
    return hides;
  }

  /// Of drawn faces that overlap in one plane and face the same way, the highest stays.
  [[nodiscard]] std::tuple<bool, bool, std::uint32_t> precedence(std::uint32_t index) const {
    const ShapePlan::Brush& brush = plan_.brushes[index];
    return {brush.opaque, brush.opaque || brush.liquid == 0, index};
  }

  /// `is_sheet` says that the tile is not part of a larger one whose fragments stay together.
  void carve_tile(const Fragment& tile, Slice cutters, bool is_sheet) {
    const bool crowded = cutters.size() > most_neighbors;
    std::uint32_t cutting = 0;
    for (const Cutter& cutter : cutters.of(cutters_))
      cutting += cutter.planes.size() != 0 ? 1U : 0U;

    if (is_sheet) fragments_.clear();
    std::optional<std::array<Fragment, 2>> halves;
    if (crowded || cutting > most_cutters) halves = halve(tile, cutters);
    if (halves) {
      for (const Fragment& half : *halves) {
        const std::uint32_t first = count_of(cutters_);
        for (std::uint32_t i = cutters.first; i < cutters.last; ++i) {
          const Cutter cutter = cutters_[i];
          if (boxes_meet(half.bounds, cutter.neighbor->bounds)) cutters_.push_back(cutter);
        }
        carve_tile(half, {first, count_of(cutters_)}, crowded);
        cutters_.resize(first);
      }
      if (crowded) return;
    } else {
      subtract_all(tile, cutters);
    }
    if (is_sheet && !fragments_.empty()) (*job_.output)(*job_.face, fragments_.view());
  }

  /// Cuts a tile along an axial plane that parts its cutters well, if there is one.
  std::optional<std::array<Fragment, 2>> halve(const Fragment& tile, Slice cutters) {
    const Vec3 size = tile.bounds.size();
    const std::size_t wider = size.y > size.x ? 1 : 0;
    const std::size_t widest = size.z > size[wider] ? 2 : wider;
    for (std::size_t turn = 0; turn < 3; ++turn) {
      const std::size_t axis = (widest + turn) % 3;
      if (size[axis] < halving_grid) continue;
      job_.meter->spend(cutters.size());
      starts_.clear();
      for (const Cutter& cutter : cutters.of(cutters_)) {
        starts_.push_back(cutter.neighbor->bounds.min[axis]);
      }
      double* const median = starts_.begin() + cutters.size() / 2;
      std::nth_element(starts_.begin(), median, starts_.end());
      const double at = std::round(*median / halving_grid) * halving_grid;
      if (lesser(at - tile.bounds.min[axis], tile.bounds.max[axis] - at) < halving_grid / 2)
        continue;
      double below = 0;
      double above = 0;
      for (const Cutter& cutter : cutters.of(cutters_)) {
        below += cutter.neighbor->bounds.min[axis] <= at ? 1 : 0;
        above += cutter.neighbor->bounds.max[axis] >= at ? 1 : 0;
      }
      if (greater(below, above) > most_in_a_half * cutters.size() ||
          below + above > most_in_both_halves * cutters.size()) {
        continue;
      }
      Vec3 normal;
      normal[axis] = 1;
      const GridPlane plane = to_grid({normal, at});
      const Sides found = polygons_.classify(tile, plane);
      if (found.inside && found.outside) return polygons_.split(tile, job_.memory->place(plane));
    }
    return std::nullopt;
  }

  /// Adds what the cutters leave of a tile to fragments_.
  void subtract_all(const Fragment& tile, Slice cutters) {
    // The largest go first, or a nest of brushes would shred what the last one removes anyway.
    order_.clear();
    for (std::uint32_t i = cutters.first; i < cutters.last; ++i) {
      if (cutters_[i].planes.size() == 0) continue;
      const Vec3 shared = intersection(tile.bounds, cutters_[i].neighbor->bounds).size();
      order_.push_back({shared.x * shared.y + shared.y * shared.z + shared.z * shared.x, i});
    }
    std::sort(order_.begin(), order_.end(), [](const Turn& a, const Turn& b) {
      return std::tie(b.size, a.cutter) < std::tie(a.size, b.cutter);
    });
    const std::size_t first = fragments_.size();
    fragments_.push_back(tile);
    for (const Turn& turn : order_) {
      if (fragments_.size() == first || job_.meter->exhausted()) break;
      const Cutter& cutter = cutters_[turn.cutter];
      job_.meter->spend(1 + (fragments_.size() - first) / 4);
      // New fragments go to the end, and are outside this cutter.
      for (std::size_t i = fragments_.size(); i-- > first;) {
        if (boxes_overlap(fragments_[i].bounds, cutter.neighbor->bounds) &&
            subtract(fragments_[i], cutter)) {
          fragments_[i] = fragments_.back();
          fragments_.pop_back();
        }
      }
    }
  }

  /// Adds the parts of a polygon outside the cutter to fragments_. If that would be all of it,
  /// undoes the cuts and returns false.
  bool subtract(Fragment polygon, const Cutter& cutter) {
    const std::size_t fragments = fragments_.size();
    const std::size_t steps = polygons_.steps.size();
    const std::size_t vertices = polygons_.vertices.size();
    for (const GridPlane* plane : cutter.planes.of(cuts_)) {
      job_.meter->spend(1 + polygon.ring.size() / 8);
      const Sides found = polygons_.classify(polygon, *plane);
      if (!found.inside) {
        fragments_.resize(fragments);
        polygons_.steps.resize(steps);
        polygons_.vertices.resize(vertices);
        return false;
      }
      if (!found.outside) continue;
      job_.meter->spend(8 + polygon.ring.size());
      // What was left inside the last cut is at the end of the steps, and is not needed again.
      const auto [outside, inside] = polygons_.split(polygon, *plane, polygon.ring.first >= steps);
      fragments_.push_back(outside);
      polygon = inside;
    }
    return true;
  }

  struct Turn {
    double size; ///< Half the surface of the box that the cutter shares with the tile.
    std::uint32_t cutter;
  };

  const ShapePlan& plan_;
  const Table<Solid>& solids_;
  Job job_;
  PolygonCutter polygons_;
  Array<Neighbor> neighbors_;
  Array<Cutter> cutters_;
  Array<const GridPlane*> cuts_;
  Array<Fragment> fragments_;
  Array<double> starts_;
  Array<Turn> order_;
};

} // namespace quakemap::detail
