#pragma once

#include <quakemap/core/detail/hash.hpp>
#include <quakemap/core/detail/sort.hpp>
#include <quakemap/mesh/detail/plan.hpp>
#include <quakemap/mesh/detail/polygon_cutter.hpp>
#include <quakemap/mesh/detail/tolerance.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace quakemap::detail {

/// The brushes that merging has changed, with their new planes.
struct MergedPlanes {
  std::vector<std::uint32_t> brushes;
  std::vector<Slice> slices; ///< For each of `brushes`, in `planes`.
  std::vector<Plane> planes;
};

/// Merges planes that differ only by rounding. Without this the skin would still close, but would
/// keep the walls between rotated brushes that touch.
///
/// Planes are processed in order, axial and larger ones first. Each joins the earliest leader that
/// all its faces lie within the tolerance of, or else becomes a leader.
class PlaneMerger {
public:
  explicit PlaneMerger(const ShapePlan& plan) : plan_(plan) {}

  void merge(const ShapePlan::Model& model, MergedPlanes& merged) {
    if (model.brushes.size() < 2) return;
    // Most planes are axial and on whole units. They matter only if another may be close to one.
    list_planes(model.brushes, false);
    if (!find_contested() && std::none_of(entries_.begin(), entries_.end(), is_nearly_whole))
      return;
    list_planes(model.brushes, true);
    if (!find_contested()) return;
    measure_contested(model.brushes);
    if (take_turns()) list_moved(model.brushes, merged);
  }

private:
  /// A plane, facing either way.
  struct Entry {
    const GridPlane* plane;
    Plane unit{};
    double key = 0;
    std::uint32_t next = no_index; ///< In the same bucket.
    bool contested = false;
    std::uint32_t candidate = no_index;
    std::uint32_t leader = no_index; ///< The entry that it has joined.
  };

  struct Candidate {
    std::uint32_t entry = 0;
    int rank = 0; ///< 1 if axial, and 2 if on whole units too.
    double area = 0;
    Bounds bounds{}; ///< Of its faces.
    std::uint32_t first_face = no_index;
  };

  struct FaceLink {
    const Solid* solid;
    Slice ring;
    std::uint32_t next; ///< On the same plane.
  };

  /// Only a contrived model fills a bucket, and a missed merge opens nothing.
  static constexpr int longest_search = 256;
  /// The least cosine between the normals of planes that may be merged.
  static constexpr double least_cosine = 1 - 1e-6;

  static bool is_whole(const Solid::Face& face) {
    return face.side != not_a_side && face.plane.grain == 1;
  }

  static bool is_nearly_whole(const Entry& entry) {
    const Plane& unit = entry.unit;
    return is_axial(unit.normal)
               ? std::fabs(unit.distance - std::round(unit.distance)) <= mesh_tolerance
               : largest_component(unit.normal) > least_cosine;
  }

  void list_planes(Slice brushes, bool whole_ones_too) {
    std::size_t faces = 0;
    Bounds all;
    for (const ShapePlan::Brush& brush : brushes.of(plan_.brushes)) {
      faces += brush.solid->faces.size();
      all.add(brush.solid->bounds);
    }
    viewpoint_ = all.center() - 1000 * skew_axis;
    table_.reset(faces);
    entries_.clear();
    entry_of_face_.clear();
    std::uint32_t* entry_of = entry_of_face_.room_for(faces);
    for (const ShapePlan::Brush& brush : brushes.of(plan_.brushes)) {
      for (const Solid::Face& face : brush.solid->faces) {
        if (!whole_ones_too && is_whole(face)) continue;
        std::uint32_t& slot = table_.find(hash_of(face.plane), [&](std::uint32_t entry) {
          return is_same_either_way(*entries_[entry].plane, face.plane);
        });
        if (slot == no_index) {
          slot = count_of(entries_);
          entries_.push_back({&face.plane});
        }
        *entry_of++ = slot;
      }
    }
    entry_of_face_.end_at(entry_of);
  }

  /// Flags the planes that have another close by, which few have. Returns whether there are any.
  bool find_contested() {
    buckets_.assign(2 * std::bit_ceil(entries_.size() + 1), no_index);
    bool any = false;
    for (std::uint32_t i = 0; i < entries_.size(); ++i) {
      Entry& entry = entries_[i];
      entry.unit = {entry.plane->normal, entry.plane->distance};
      if (!is_axial(entry.unit.normal)) entry.unit = normalized(entry.unit);
      // The key is equal for a plane's two sides, and differs by at most 0.5 for close planes.
      entry.key = 2 * std::fabs(dot(entry.unit.normal, viewpoint_) - entry.unit.distance);
      for_each_close(entry, [&](Entry& other) { any = other.contested = entry.contested = true; });
      entry.next = std::exchange(bucket_of(entry.key), i);
    }
    return any;
  }

  std::uint32_t& bucket_of(double key) {
    const std::uint64_t mixed =
        static_cast<std::uint64_t>(static_cast<std::int64_t>(key + 1)) * 0x9E3779B97F4A7C15U;
    return buckets_[static_cast<std::size_t>(mixed >> 32U) & (buckets_.size() - 1)];
  }

  template <class Visit> void for_each_close(const Entry& entry, const Visit& visit) {
    for (const double key : {entry.key - 0.5, entry.key + 0.5}) {
      int tries = longest_search;
      for (std::uint32_t i = bucket_of(key); i != no_index && tries-- > 0; i = entries_[i].next) {
        Entry& other = entries_[i];
        if (std::fabs(other.key - entry.key) <= 1 &&
            std::fabs(dot(other.unit.normal, entry.unit.normal)) > least_cosine) {
          visit(other);
        }
      }
    }
  }

  void measure_contested(Slice brushes) {
    candidates_.clear();
    links_.clear();
    const std::uint32_t* entry_of = entry_of_face_.data();
    for (const ShapePlan::Brush& brush : brushes.of(plan_.brushes)) {
      for (const Solid::Face& face : brush.solid->faces) {
        const std::uint32_t entry = *entry_of++;
        if (entries_[entry].contested) add_face(entry, *brush.solid, face);
      }
    }
  }

  void add_face(std::uint32_t entry, const Solid& solid, const Solid::Face& face) {
    std::uint32_t& index = entries_[entry].candidate;
    if (index == no_index) {
      index = count_of(candidates_);
      const int axial_rank = face.plane.grain == 1 ? 2 : 1;
      candidates_.push_back({entry, face.side == not_a_side ? 0 : axial_rank});
    }
    Candidate& candidate = candidates_[index];
    const std::span<const Solid::Step> ring = face.ring.of(solid.steps);
    const Vec3 apex = solid.corners[ring[0].corner].position;
    Vec3 behind = apex;
    Vec3 two_areas;
    for (const Solid::Step& step : ring) {
      const Vec3 position = solid.corners[step.corner].position;
      two_areas += cross(behind - apex, position - apex);
      candidate.bounds.add(position);
      behind = position;
    }
    candidate.area += length(two_areas);
    links_.push_back({&solid, face.ring, std::exchange(candidate.first_face, count_of(links_))});
  }

  /// Returns whether any plane has joined another.
  bool take_turns() {
    detail::sort(candidates_.begin(), candidates_.end(),
                 [](const Candidate& a, const Candidate& b) {
                   return std::tie(b.rank, b.area, a.entry) < std::tie(a.rank, a.area, b.entry);
                 });
    // From here on the buckets hold only leaders.
    buckets_.assign(buckets_.size(), no_index);
    bool any = false;
    for (std::uint32_t turn = 0; turn < candidates_.size(); ++turn) {
      Entry& entry = entries_[candidates_[turn].entry];
      entry.candidate = turn;
      std::uint32_t earliest = no_index;
      for_each_close(entry, [&](const Entry& leader) {
        if (leader.candidate < earliest && lies_on(entry, leader)) earliest = leader.candidate;
      });
      if (earliest == no_index) {
        entry.next = std::exchange(bucket_of(entry.key), candidates_[turn].entry);
      } else {
        entry.leader = candidates_[earliest].entry;
        any = true;
      }
    }
    return any;
  }

  /// Editors often give a plane by points one unit apart. Rounding those to six decimals tilts it
  /// by up to 1.5e-6, so two copies of a slanted plane drift apart with the distance they span.
  [[nodiscard]] double tolerance_for(const Entry& entry, const Entry& leader) const {
    const Candidate& candidate = candidates_[entry.candidate];
    if (candidate.rank != 0 || entry.plane->grain > 0x1p-40) return mesh_tolerance;
    Bounds both = candidate.bounds;
    both.add(candidates_[leader.candidate].bounds);
    return lesser(greater(mesh_tolerance, 3e-6 * length(both.size())), 10 * mesh_tolerance);
  }

  [[nodiscard]] bool lies_on(const Entry& entry, const Entry& leader) const {
    const double tolerance = tolerance_for(entry, leader);
    for (std::uint32_t i = candidates_[entry.candidate].first_face; i != no_index;
         i = links_[i].next) {
      const Solid& solid = *links_[i].solid;
      for (const Solid::Step& step : links_[i].ring.of(solid.steps)) {
        const Vec3 position = solid.corners[step.corner].position;
        if (std::fabs(dot(leader.unit.normal, position) - leader.unit.distance) > tolerance) {
          return false;
        }
      }
    }
    return true;
  }

  void list_moved(Slice brushes, MergedPlanes& merged) const {
    std::span<const std::uint32_t> rest = entry_of_face_.view();
    const auto has_moved = [this](std::uint32_t entry) {
      return entries_[entry].leader != no_index;
    };
    for (std::uint32_t index = brushes.first; index < brushes.last; ++index) {
      const ShapePlan::Brush& brush = plan_.brushes[index];
      const std::span<const Solid::Face> faces = brush.solid->faces;
      const std::span<const std::uint32_t> entries = rest.first(faces.size());
      rest = rest.subspan(faces.size());
      if (std::none_of(entries.begin(), entries.end(), has_moved)) continue;

      // A plane that gave no face stays zero, and is left out again.
      const Slice slice{count_of(merged.planes), count_of(merged.planes) + brush.faces.size()};
      merged.planes.resize(slice.last);
      for (std::size_t i = 0; i < faces.size(); ++i) {
        const GridPlane& own = faces[i].plane;
        const GridPlane& plane =
            has_moved(entries[i]) ? *entries_[entries_[entries[i]].leader].plane : own;
        const double sign = dot(plane.normal, own.normal) < 0 ? -1 : 1;
        merged.planes[slice.first + faces[i].index] = {plane.normal * sign + Vec3{},
                                                       plane.distance * sign};
      }
      merged.brushes.push_back(index);
      merged.slices.push_back(slice);
    }
  }

  const ShapePlan& plan_;
  Vec3 viewpoint_; ///< Near the model and on none of its usual planes. Keys are distances from it.
  IndexTable table_;
  Array<Entry> entries_;
  Array<std::uint32_t> entry_of_face_;
  Array<std::uint32_t> buckets_;
  Array<Candidate> candidates_;
  Array<FaceLink> links_;
};

} // namespace quakemap::detail
