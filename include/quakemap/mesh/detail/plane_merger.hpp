#pragma once

#include <quakemap/mesh/detail/solids.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <tuple>
#include <vector>

namespace quakemap::detail {

/// Makes one of planes that only rounding keeps apart. Without this the skin would still close,
/// but would keep the walls between rotated brushes that touch.
///
/// Planes take turns, axial and larger ones first. Each joins the earliest leader that all its
/// faces lie within the tolerance of, or else becomes a leader.
class PlaneMerger {
public:
  PlaneMerger(const Arrangement& arrangement, const Solids& solids)
      : arrangement_(arrangement), solids_(solids), next_face_(solids.faces.size()),
        bits_(static_cast<int>(std::bit_width(arrangement.planes.size() + 1))),
        buckets_(std::size_t{1} << bits_, no_index) {}

  /// For each plane's number, the number to use in its place.
  std::vector<std::uint32_t> merge() {
    std::vector<std::uint32_t> replacements(arrangement_.planes.size());
    for (std::uint32_t i = 0; i < replacements.size(); ++i) replacements[i] = i;
    for (const Candidate& candidate : candidates()) {
      const Plane unit = arrangement_.planes.unit(candidate.plane);
      const double key = key_of(unit);
      const std::uint32_t found = std::min(search(key - 0.5, candidate, unit.normal),
                                           search(key + 0.5, candidate, unit.normal));
      if (found == no_index) {
        std::uint32_t& first = buckets_[bucket_of(key)];
        leaders_.push_back({unit, candidate.bounds, candidate.plane, first});
        first = count_of(leaders_) - 1;
        continue;
      }
      const Leader& leader = leaders_[found];
      const std::uint32_t plane =
          leader.plane ^ std::uint32_t{dot(leader.unit.normal, unit.normal) < 0};
      replacements[candidate.plane] = plane;
      replacements[candidate.plane + 1] = plane ^ 1U;
    }
    return replacements;
  }

private:
  struct Candidate {
    std::uint32_t plane = 0;
    std::uint32_t first_face = no_index;
    int rank = 0; ///< 1 if axial, and 2 if on whole units too.
    double area = 0;
    Bounds bounds{}; ///< Of its faces.
  };

  struct Leader {
    Plane unit;
    Bounds bounds;
    std::uint32_t plane;
    std::uint32_t next; ///< In the same bucket.
  };

  /// The planes that have faces, in the order of their turns.
  std::vector<Candidate> candidates() {
    std::vector<Candidate> all(arrangement_.planes.size() / 2);
    for (std::uint32_t i = 0; i < solids_.faces.size(); ++i) {
      const Solids::Face& face = solids_.faces[i];
      const std::span<const RingStep> ring = face.ring.of(solids_.rings);
      const Vec3 apex = arrangement_.position(ring[0].vertex);
      Vec3 sum;
      for (std::size_t k = 2; k < ring.size(); ++k) {
        sum += cross(arrangement_.position(ring[k - 1].vertex) - apex,
                     arrangement_.position(ring[k].vertex) - apex);
      }
      center_ += apex / static_cast<double>(solids_.faces.size());
      Candidate& candidate = all[face.plane / 2];
      candidate.plane = face.plane & ~1U;
      candidate.area += length(sum);
      for (const RingStep& step : ring) candidate.bounds.add(arrangement_.position(step.vertex));
      next_face_[i] = candidate.first_face;
      candidate.first_face = i;
    }
    std::erase_if(all, [](const Candidate& each) { return each.first_face == no_index; });
    for (Candidate& candidate : all) {
      const GridPlane& plane = arrangement_.planes[candidate.plane];
      if (is_axial(plane.normal)) candidate.rank = plane.grain == 1 ? 2 : 1;
    }
    std::sort(all.begin(), all.end(), [](const Candidate& a, const Candidate& b) {
      return std::tie(b.rank, b.area, a.plane) < std::tie(a.rank, a.area, b.plane);
    });
    return all;
  }

  /// One number that is the same for a plane's two sides, and within 0.5 for close planes.
  [[nodiscard]] double key_of(const Plane& unit) const {
    return 2 * std::fabs(dot(unit.normal, 1000 * skew_axis - center_) + unit.distance);
  }

  [[nodiscard]] std::size_t bucket_of(double key) const {
    return hash_slot(static_cast<std::uint64_t>(key + 1), bits_);
  }

  [[nodiscard]] std::uint32_t search(double key, const Candidate& candidate, Vec3 normal) const {
    // Only a contrived model fills a bucket, and a missed merge opens nothing.
    int tries = 256;
    std::uint32_t found = no_index;
    for (std::uint32_t i = buckets_[bucket_of(key)]; i != no_index && tries-- > 0;
         i = leaders_[i].next) {
      const Leader& leader = leaders_[i];
      if (std::fabs(dot(leader.unit.normal, normal)) > 1 - 1e-6 && lies_on(candidate, leader))
        found = i;
    }
    return found;
  }

  /// Editors often give a plane by points one unit apart. Rounding those to six decimals tilts it
  /// by up to 1.5e-6, so two copies of a slanted plane drift apart with the distance they span.
  [[nodiscard]] double tolerance_for(const Candidate& candidate, const Leader& leader) const {
    const GridPlane& plane = arrangement_.planes[candidate.plane];
    if (candidate.rank != 0 || plane.grain > 0x1p-40) return mesh_tolerance;
    Bounds both = candidate.bounds;
    both.add(leader.bounds);
    return lesser(greater(mesh_tolerance, 3e-6 * length(both.size())), 10 * mesh_tolerance);
  }

  [[nodiscard]] bool lies_on(const Candidate& candidate, const Leader& leader) const {
    const Plane& unit = leader.unit;
    const double tolerance = tolerance_for(candidate, leader);
    for (std::uint32_t face = candidate.first_face; face != no_index; face = next_face_[face]) {
      for (const RingStep& step : solids_.faces[face].ring.of(solids_.rings)) {
        const double height = dot(unit.normal, arrangement_.position(step.vertex)) - unit.distance;
        if (std::fabs(height) > tolerance) return false;
      }
    }
    return true;
  }

  const Arrangement& arrangement_;
  const Solids& solids_;
  std::vector<std::uint32_t> next_face_; ///< The next on the same plane.
  Vec3 center_;
  int bits_;
  std::vector<std::uint32_t> buckets_;
  std::vector<Leader> leaders_;
};

} // namespace quakemap::detail
