#pragma once

#include <quakemap/core/detail/sort.hpp>
#include <quakemap/core/detail/stage.hpp>
#include <quakemap/mesh/detail/plan.hpp>
#include <quakemap/mesh/detail/polygon_cutter.hpp>
#include <quakemap/mesh/detail/tolerance.hpp>
#include <quakemap/mesh/detail/work.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

namespace quakemap::detail {

/// Removes from each drawn face the parts that other brushes hide. Every decision is exact.
class Carver {
public:
  /// A callback that receives what is left of a face, or of one tile of a crowded face. The
  /// fragments are in polygons(), and their rings are valid until the callback returns. Their
  /// planes belong to the solids, or are in the memory given to carve().
  using Output = std::function<void(const Solid::Face& face, std::span<const Fragment> fragments)>;

  /// `solids` is used instead of the plan's own solids.
  Carver(const ShapePlan& plan, const Table<Solid>& solids) : plan_(plan), solids_(solids) {}

  /// Call this if the fragments will be welded. In a crowd, a cut or a fragment that welding would
  /// undo is then skipped. Otherwise a thousand faces that meet at a point off the grid would all
  /// cut specks from one another.
  void ignore_specks() { ignores_specks_ = true; }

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
      if (!find_cutters(whole)) continue;
      if (cutters_.empty()) {
        output(face, {&whole, 1});
      } else {
        carve_tile(whole, {0, count_of(cutters_)}, true);
      }
    }
  }

private:
  /// Subtracting n brushes from a polygon takes n^2 steps, so a polygon with more cutters is
  /// halved.
  static constexpr std::uint32_t most_cutters = 32;
  /// Triangulating is quadratic too, so the halves of a face with more neighbours stay separate.
  static constexpr std::uint32_t most_neighbors = 128;
  /// A tile is halved only on this grid, where there is often a plane anyway, which spares
  /// vertices.
  static constexpr double halving_grid = 1.0 / 16;
  /// A tile is halved only if that helps: each half may get at most the first fraction of the
  /// tile's cutters, and both halves together at most the second.
  static constexpr double most_in_a_half = 0.85;
  static constexpr double most_in_both_halves = 1.4;

  /// The cost, in work steps, of an exact test of which side a vertex is on.
  static constexpr std::uint64_t steps_for_a_doubt = 2;

  struct Job {
    std::uint32_t brush = 0;
    WorkMeter* meter = nullptr;
    TableMemory* memory = nullptr;
    const Output* output = nullptr;
    const Solid::Face* face = nullptr;
    bool may_be_crowded = false;
    bool met_flush = false; ///< The latest neighbour has a slanted face in the plane of `face`.
  };

  struct Neighbor {
    const Solid* solid;
    std::uint32_t brush;
    bool hides; ///< If not, it only competes for faces that are flush with its own.

    [[nodiscard]] const Bounds& bounds() const { return solid->sure_bounds; }
  };

  /// A brush near the face.
  struct Cutter {
    const Neighbor* neighbor;
    Slice planes;  ///< The planes in cuts_ that may cross the face. Empty if it removes nothing.
    bool is_flush; ///< Flush with a slanted face, so its box says little about how much it removes.
  };

  /// Sorts the neighbours by the side of the brush's box that they touch. A neighbour that only
  /// touches the box can hide only the face on that side, and one that touches along an edge can
  /// hide none. In a crowd all are kept, since they add vertices.
  void list_neighbors(std::span<const std::uint32_t> indices) {
    const ShapePlan::Brush& own = plan_.brushes[job_.brush];
    const Bounds& box = solids_[job_.brush]->sure_bounds;
    job_.may_be_crowded = indices.size() > most_neighbors;
    job_.meter->spend(6 * indices.size());
    for (Array<Neighbor>& list : neighbors_) list.clear();
    // Later brushes win ties, so among near copies the first one tried covers a face.
    for (std::size_t i = indices.size(); i-- > 0;) {
      const Solid* solid = solids_[indices[i]].get();
      const Bounds& other_box = solid->sure_bounds;
      const std::uint32_t apart = std::uint32_t{other_box.max.x <= box.min.x} |
                                  std::uint32_t{other_box.min.x >= box.max.x} << 1U |
                                  std::uint32_t{other_box.max.y <= box.min.y} << 2U |
                                  std::uint32_t{other_box.min.y >= box.max.y} << 3U |
                                  std::uint32_t{other_box.max.z <= box.min.z} << 4U |
                                  std::uint32_t{other_box.min.z >= box.max.z} << 5U;
      const std::uint32_t sides = job_.may_be_crowded ? 0 : apart;
      const ShapePlan::Brush& other = plan_.brushes[indices[i]];
      if ((sides & (sides - 1)) != 0 || indices[i] == job_.brush || (own.opaque && !other.opaque))
        continue;
      neighbors_[static_cast<std::size_t>(std::countr_zero(sides | 1U << not_a_side))].push_back(
          {solid, indices[i], other.opaque || (own.liquid != 0 && own.liquid == other.liquid)});
    }
  }

  /// Lists the brushes near the face. Returns false if one of them hides all of it.
  bool find_cutters(const Fragment& face) {
    cutters_.clear();
    cuts_.clear();
    const Bounds& box = face.bounds;
    reach_ = {-box.min.x, box.max.x, -box.min.y, box.max.y, -box.min.z, box.max.z};
    const std::uint32_t side = job_.face->side;
    if (side != not_a_side) {
      reach_[side] = face.plane->distance;
      reach_[side ^ 1U] = -face.plane->distance;
      if (!find_cutters(face, neighbors_[side].view())) return false;
    }
    return find_cutters(face, neighbors_[not_a_side].view());
  }

  QUAKEMAP_ALWAYS_INLINE bool find_cutters(const Fragment& face,
                                           std::span<const Neighbor> neighbors) {
    job_.meter->spend(neighbors.size() / 4);
    for (const Neighbor& other : neighbors) {
      const double gap = gap_between(face.bounds, other.bounds());
      if (gap >= 0 && (gap > 0 || !job_.may_be_crowded)) continue;
      const std::uint32_t first = count_of(cuts_);
      job_.met_flush = false;
      if (gap < 0 && may_hide(other, face)) {
        if (cuts_.size() == first) return false;
      } else if (!job_.may_be_crowded) {
        continue;
      }
      cutters_.push_back({&other, {first, count_of(cuts_)}, job_.met_flush});
    }
    return true;
  }

  /// Whether `other` hides the part of the face that is inside it. If so, adds to cuts_ its planes
  /// that may cross the face. Axial planes are tested against the face's bounds.
  bool may_hide(const Neighbor& other, const Fragment& polygon) {
    const std::span<const Solid::Face> faces = other.solid->faces;
    job_.meter->spend(faces.size() * (1 + polygon.ring.size() / 8));
    const auto is_flush = [&](const Solid::Face& face) {
      return is_same_either_way(face.plane, *polygon.plane);
    };
    if (!other.hides && std::none_of(faces.begin(), faces.end(), is_flush)) return false;
    const std::uint32_t own_side = job_.face->side;
    const Solid::Face* rival = nullptr; // In the same plane, and facing the same way.
    const Solid::Face** end = cuts_.room_for(faces.size());
    for (const Solid::Face& face : faces) {
      if (face.side != not_a_side) {
        const double over = reach_[face.side] - face.plane.distance;
        if (over > 0) *end++ = &face;
        if (over == 0 && face.side == own_side) rival = &face;
        continue;
      }
      Sides found;
      if (own_side != not_a_side || !is_flush(face)) {
        found =
            job_.may_be_crowded ? guess(polygon, face.plane) : polygons_.peek(polygon, face.plane);
      }
      if (found.outside) {
        if (!found.inside) return false;
        *end++ = &face;
      } else if (!found.inside) {
        job_.met_flush = true;
        if (dot(face.plane.normal, polygon.plane->normal) > 0) rival = &face;
      }
    }
    const bool hides = rival == nullptr ? other.hides
                                        : plan_.draws(plan_.brushes[other.brush], *rival) &&
                                              precedence(other.brush) > precedence(job_.brush);
    if (hides) cuts_.end_at(end);
    return hides;
  }

  /// A cheap classify(), in which an uncertain result counts as both sides. In a crowd most
  /// fragments are gone before most cutters are applied, so exact tests are put off until then.
  Sides guess(const Fragment& polygon, const GridPlane& plane) {
    const PolygonCutter::Glance found = polygons_.glance(polygon, plane);
    if (!found.has_doubt) return found.certain;
    if (!found.certain.inside && !found.certain.outside) return polygons_.classify(polygon, plane);
    return {!takes_a_speck(found), true};
  }

  /// Whether welding will collapse everything in the box to one point.
  [[nodiscard]] bool is_speck(const Bounds& box) const {
    if (!ignores_specks_ || !job_.may_be_crowded || largest_component(box.size()) >= welding_cell)
      return false;
    const Bounds snapped = padded(box, 1 / snapping_steps);
    return cell_of(snapped.min, welding_cell) == cell_of(snapped.max, welding_cell);
  }

  [[nodiscard]] bool takes_a_speck(const PolygonCutter::Glance& found) const {
    return found.has_doubt && found.certain.outside && !found.certain.inside &&
           is_speck(found.inside_bounds);
  }

  /// Whether the polygon is outside one of the cutter's planes, apart from a speck. In a crowd most
  /// cutters miss, and testing first avoids cuts that would be undone.
  bool misses(const Fragment& polygon, std::span<const Solid::Face* const> faces) {
    doubted_.clear();
    for (const Solid::Face* face : faces) {
      job_.meter->spend(1 + polygon.ring.size() / 8);
      const PolygonCutter::Glance found = polygons_.glance(polygon, face->plane);
      if (found.certain.inside) continue;
      if (!found.has_doubt || takes_a_speck(found)) return true;
      doubted_.push_back(&face->plane);
    }
    return std::any_of(doubted_.begin(), doubted_.end(), [&](const GridPlane* plane) {
      job_.meter->spend(steps_for_a_doubt * polygon.ring.size());
      return !polygons_.classify(polygon, *plane).inside;
    });
  }

  /// A brush's rank. Where drawn faces overlap in one plane and face the same way, the face of the
  /// highest-ranked brush is kept.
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
          if (boxes_meet(half.bounds, cutter.neighbor->bounds())) cutters_.push_back(cutter);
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

  /// Splits a tile along an axial plane that separates its cutters well, if there is one.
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
        starts_.push_back(cutter.neighbor->bounds().min[axis]);
      }
      double* const median = starts_.begin() + cutters.size() / 2;
      std::nth_element(starts_.begin(), median, starts_.end());
      const double at = std::round(*median / halving_grid) * halving_grid;
      if (lesser(at - tile.bounds.min[axis], tile.bounds.max[axis] - at) < halving_grid / 2)
        continue;
      double below = 0;
      double above = 0;
      for (const Cutter& cutter : cutters.of(cutters_)) {
        below += cutter.neighbor->bounds().min[axis] <= at ? 1 : 0;
        above += cutter.neighbor->bounds().max[axis] >= at ? 1 : 0;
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
    // The largest cutters go first, or nested brushes would shred what the last removes anyway.
    order_.clear();
    for (std::uint32_t i = cutters.first; i < cutters.last; ++i) {
      if (cutters_[i].planes.size() == 0) continue;
      const Vec3 shared = intersection(tile.bounds, cutters_[i].neighbor->bounds()).size();
      const double size = shared.x * shared.y + shared.y * shared.z + shared.z * shared.x;
      order_.push_back({cutters_[i].is_flush ? 16 * size : size, i});
    }
    if (order_.size() > 1) {
      detail::sort(order_.begin(), order_.end(), [](const Turn& a, const Turn& b) {
        return std::tie(b.size, a.cutter) < std::tie(a.size, b.cutter);
      });
    }
    const std::size_t first = fragments_.size();
    fragments_.push_back(tile);
    for (const Turn& turn : order_) {
      if (fragments_.size() == first || job_.meter->exhausted()) break;
      const Cutter& cutter = cutters_[turn.cutter];
      job_.meter->spend(1 + (fragments_.size() - first) / 4);
      // New fragments go to the end, and are outside this cutter.
      for (std::size_t i = fragments_.size(); i-- > first;) {
        if (boxes_overlap(fragments_[i].bounds, cutter.neighbor->bounds()) &&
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
    const std::span<const Solid::Face*> faces = cutter.planes.of(cuts_);
    if (job_.may_be_crowded && misses(polygon, faces)) return false;
    for (const Solid::Face* const& face : faces) {
      job_.meter->spend(1 + polygon.ring.size() / 8);
      if (face->side != not_a_side) {
        const std::size_t axis = face->side / 2;
        const double reach =
            face->side % 2 == 0 ? -polygon.bounds.min[axis] : polygon.bounds.max[axis];
        if (reach <= face->plane.distance) continue;
      }
      const Sides found = polygons_.classify(polygon, face->plane);
      if (!found.inside) {
        fragments_.resize(fragments);
        polygons_.steps.resize(steps);
        polygons_.vertices.resize(vertices);
        return false;
      }
      if (!found.outside) continue;
      job_.meter->spend(8 + polygon.ring.size());
      const PolygonCutter::Cut cut = polygons_.find_cut(polygon, face->plane);
      fragments_.push_back(polygons_.part_outside(polygon, cut));
      if (&face == &faces.back()) break;
      const Slice spent = polygon.ring;
      polygon = polygons_.part_inside(polygon, cut);
      if (spent.first >= steps && spent.size() > 16) close_gap(spent, polygon);
    }
    if (job_.may_be_crowded) {
      fragments_.end_at(
          std::remove_if(fragments_.begin() + fragments, fragments_.end(),
                         [this](const Fragment& part) { return is_speck(part.bounds); }));
    }
    return true;
  }

  /// Moves the two parts of a split polygon over its own ring steps. Otherwise a cutter of n faces
  /// would leave n^2 steps in memory.
  void close_gap(Slice spent, Fragment& inside) {
    Array<RingStep>& steps = polygons_.steps;
    steps.end_at(std::copy(steps.begin() + spent.last, steps.end(), steps.begin() + spent.first));
    for (Slice* ring : {&fragments_.back().ring, &inside.ring}) {
      *ring = {ring->first - spent.size(), ring->last - spent.size()};
    }
  }

  struct Turn {
    double size; ///< Half the surface of the box that the cutter shares with the tile.
    std::uint32_t cutter;
  };

  const ShapePlan& plan_;
  const Table<Solid>& solids_;
  bool ignores_specks_ = false;
  Job job_;
  PolygonCutter polygons_;
  /// For each side of the brush's box, the neighbours that touch only that side. The last list has
  /// the neighbours that overlap the box.
  std::array<Array<Neighbor>, not_a_side + 1> neighbors_;
  std::array<double, 6> reach_{}; ///< How far the current face extends towards each side.
  Array<Cutter> cutters_;
  Array<const Solid::Face*> cuts_;
  Array<Fragment> fragments_;
  Array<const GridPlane*> doubted_;
  Array<double> starts_;
  Array<Turn> order_;
};

} // namespace quakemap::detail
