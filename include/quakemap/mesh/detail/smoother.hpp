#pragma once

// The smooth stage: normals that are shared between the faces that meet at a point.

#include <quakemap/core/detail/angle.hpp>
#include <quakemap/mesh/detail/neighborhood.hpp>
#include <quakemap/mesh/detail/point_list.hpp>
#include <quakemap/mesh/detail/point_set.hpp>
#include <quakemap/mesh/detail/skin.hpp>
#include <quakemap/mesh/detail/work.hpp>

#include <cmath>
#include <cstdint>
#include <memory>
#include <numbers>
#include <span>
#include <utility>

namespace quakemap::detail {

/// The angle that one sheet spans at one of its points. Faces are weighted by that angle, so that
/// normals do not depend on the triangulation.
struct Wedge {
  Vec3 position;
  Vec3 normal;
  double angle;
  double least_cosine; ///< Between its normal and those that it is smoothed with.
};

/// One for each of a skin's points.
using Wedges = PointList<Wedge>;
using Normals = std::span<const Vec3>;

class WedgeMaker {
public:
  WedgeMaker(const ShapePlan& plan, const Table<Skin>& skins) : plan_(plan), skins_(skins) {}

  /// Null for a brush that is not smooth.
  std::shared_ptr<const Wedges> operator()(std::uint32_t brush, TableMemory& memory) {
    const double degrees = plan_.brushes[brush].smoothing_angle;
    if (!skins_[brush] || degrees <= 0) return nullptr;
    // With a little to spare, so that faces at exactly the angle are smoothed even off the grid.
    const double least_cosine = direction_of(lesser(degrees + 0.001, 180)).x;
    const Skin& skin = *skins_[brush];
    wedges_.clear();
    for (const Skin::Sheet& sheet : skin.sheets) {
      const std::span<const Vec3> points = sheet.points.of(skin.points);
      for (const Vec3 point : points) wedges_.push_back({point, sheet.normal, 0, least_cosine});
      for (const Triangle& triangle : sheet.triangles.of(skin.triangles)) {
        const auto [a, b, c] = triangle;
        const double two_areas = length(cross(points[b] - points[a], points[c] - points[a]));
        const double at_a =
            radians_of(two_areas, dot(points[b] - points[a], points[c] - points[a]));
        const double at_b =
            radians_of(two_areas, dot(points[c] - points[b], points[a] - points[b]));
        wedges_[sheet.points.first + a].angle += at_a;
        wedges_[sheet.points.first + b].angle += at_b;
        wedges_[sheet.points.first + c].angle += std::numbers::pi - at_a - at_b;
      }
    }
    return memory.keep(Wedges(wedges_.view(), memory));
  }

private:
  const ShapePlan& plan_;
  const Table<Skin>& skins_;
  Array<Wedge> wedges_;
};

class Smoother {
public:
  Smoother(const ShapePlan& plan, const Table<Wedges>& wedges, const Neighborhood& neighborhood)
      : plan_(plan), wedges_(wedges), neighborhood_(neighborhood) {}

  /// One for each of the skin's points, or null for a brush that is not smooth.
  std::shared_ptr<const Normals> operator()(std::uint32_t brush, WorkMeter& meter,
                                            TableMemory& memory) {
    if (!wedges_[brush]) return nullptr;
    const std::size_t first_own = gather(brush, meter);
    normals_.clear();
    const std::size_t last_own = first_own + wedges_[brush]->all().size();
    for (std::size_t i = first_own; i < last_own && !meter.exhausted(); ++i) {
      const Wedge& own = *found_[i];
      Vec3 sum;
      for (std::uint32_t k = first_wedge_[cluster_of_[i]]; k != no_index; k = next_wedge_[k]) {
        const Wedge& other = *found_[k];
        if (dot(other.normal, own.normal) >= greater(own.least_cosine, other.least_cosine)) {
          sum += other.normal * other.angle;
        }
        meter.spend(1);
      }
      normals_.push_back(dot(sum, own.normal) > 1e-9 ? normalized(sum) : own.normal);
    }
    return memory.keep(Normals(memory.copy(normals_)));
  }

private:
  /// Lists the wedges at each point in the order of their brushes, so that every brush gets the
  /// same sum. Returns where the brush's own begin in found_.
  std::size_t gather(std::uint32_t brush, WorkMeter& meter) {
    const Vec3 pivot = plan_.pivot_of(brush);
    const Bounds& bounds = wedges_[brush]->bounds();
    const Bounds reach = padded(bounds, 2 * tolerance_in(bounds, pivot));
    const std::span<const std::uint32_t> neighbors = neighborhood_.around(brush, neighbors_);
    const BoxLanes lanes = BoxLanes::all(reach);
    std::size_t first_own = 0;
    found_.clear();
    for (const std::uint32_t other : neighbors) {
      if (other == brush) first_own = found_.size();
      if (wedges_[other] &&
          plan_.brushes[other].smoothing_group == plan_.brushes[brush].smoothing_group) {
        wedges_[other]->find(reach, lanes, found_);
      }
    }
    set_.add_all(found_.view(), cluster_of_);
    // Brushes that are kept whole were never welded.
    if (set_.find_clusters(pivot, tolerance_in(reach, pivot))) {
      for (std::uint32_t& cluster : cluster_of_) cluster = set_.cluster_of(cluster);
    }
    first_wedge_.assign(set_.positions().size(), no_index);
    next_wedge_.resize(found_.size());
    for (std::uint32_t i = 0; i < found_.size(); ++i) {
      next_wedge_[i] = std::exchange(first_wedge_[cluster_of_[i]], i);
    }
    meter.spend(4 * neighbors.size() + found_.size() + 8 * set_.positions().size());
    return first_own;
  }

  const ShapePlan& plan_;
  const Table<Wedges>& wedges_;
  const Neighborhood& neighborhood_;
  Array<std::uint32_t> neighbors_;
  Array<const Wedge*> found_;
  PointSet set_;
  Array<std::uint32_t> cluster_of_;
  Array<std::uint32_t> first_wedge_; ///< For each cluster.
  Array<std::uint32_t> next_wedge_;
  Array<Vec3> normals_;
};

} // namespace quakemap::detail
