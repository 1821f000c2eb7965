#pragma once

// Portal culling: what to draw in each frame. Header-only: there is nothing to link.

#include <quakemap/cells/cells.hpp>
#include <quakemap/cells/detail/bit_rows.hpp>
#include <quakemap/cells/detail/portal_walk.hpp>
#include <quakemap/cells/visible_sets.hpp>
#include <quakemap/collision/pose.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <optional>
#include <span>
#include <utility>

namespace quakemap {

/// A perspective camera in output space. It has no near or far plane.
struct Frustum {
  Vec3 eye{};            ///< The camera's position.
  Vec3 forward{1, 0, 0}; ///< The view direction, of any length.
  /// The camera's up direction, of any length. It need not be perpendicular to `forward`.
  Vec3 up{0, 0, 1};
  double vertical_fov = 90; ///< The full vertical field of view, in degrees.
  double aspect = 1;        ///< The viewport's width divided by its height.
};

/// Whether a View could cull, and if not, why it treats everything as visible.
enum class ViewStatus : std::uint8_t {
  culled = 0,    ///< Culling worked: the view holds only what may be visible.
  not_built = 1, ///< The level was built without LevelOptions::visibility.
  /// The level leaks, has no inside or exceeded a limit of sealing. Cells::seal() tells which.
  not_sealed = 2,
  eye_in_solid = 3, ///< The eye is in a brush that seals.
  eye_outside = 4,  ///< The eye is in the void or a closed pocket, or is not finite.
};

/// Portal culling for one camera: finds the parts of a level that may be visible.
///
/// The result is conservative, so nothing visible is ever culled. Only opaque sealing brushes and
/// closed doors block the line of sight. A new view treats everything as visible.
///
/// A view allocates only when it is constructed or copied. Any number of views may work on one
/// level at once, but each must be used by one thread at a time.
class View {
public:
  /// Creates a view of a level's cells, which it keeps alive. Create a new view when the level is
  /// rebuilt.
  explicit View(Cells cells) : cells_(std::move(cells)), walk_(store().graph) {
    closed_.resize(store().doors.size());
    clusters_.resize(detail::words_for(store().graph.clusters.size()));
    runs_.resize(detail::words_for(store().runs.size()));
    ranges_.resize(store().runs.size());
  }

  /// Finds what may be visible in a frustum, and updates ranges() and may_see(). A degenerate
  /// frustum, such as one with `up` parallel to `forward` or a field of view of 180 degrees, falls
  /// back to look_around().
  ViewStatus look(const Frustum& frustum) {
    const std::optional<detail::Pyramid> pyramid = pyramid_of(frustum);
    if (!pyramid) return look_around(frustum.eye);
    if (const std::optional<std::uint32_t> start = begin(frustum.eye)) {
      walk(*pyramid, *start);
      pyramid_ = pyramid;
      list_ranges();
    }
    return sight_;
  }

  /// Finds what may be visible in any direction from a point in output space, and updates ranges()
  /// and may_see().
  ViewStatus look_around(Vec3 eye) {
    if (const std::optional<std::uint32_t> start = begin(eye)) {
      walk_round(store().space.point_in_map(eye), *start, std::make_index_sequence<6>());
      list_ranges();
    }
    return sight_;
  }

  /// Looks up what may be visible from a point in output space in a potentially visible set (PVS),
  /// as Quake does. This updates ranges() and may_see(), but culls less than portal culling and
  /// ignores doors. It falls back to look_around(eye) if `sets` were built for another level, or
  /// were too costly to compute at all.
  ViewStatus look_around(Vec3 eye, const VisibleSets& sets) {
    const detail::BitRows& rows = storage_of(sets);
    if (&storage_of(sets.cells()) != &store() || rows.count == 0) return look_around(eye);
    if (const std::optional<std::uint32_t> start = begin(eye)) {
      detail::for_each_bit(rows[*start], [this](std::uint32_t cluster) { see(cluster); });
      list_ranges();
    }
    return sight_;
  }

  /// Returns the triangles of the world model to draw, sorted by batch and then by first index. The
  /// span is valid until the next call of look() or look_around().
  [[nodiscard]] std::span<const DrawRange> ranges() const {
    return sight_ == ViewStatus::culled ? ranges_.view(0, range_count_) : store().batches.view();
  }

  /// Returns whether any part of a box in output space may be visible, as of the last look() or
  /// look_around(). For a model, pass Model::bounds and its current pose.
  [[nodiscard]] bool may_see(const Bounds& box, const Pose& pose = {}) const {
    if (box.empty()) return false;
    if (sight_ != ViewStatus::culled) return true;
    Bounds posed;
    for (unsigned i = 0; i < 8; ++i) {
      const Vec3 corner =
          pose.to_world({(i % 2 == 0 ? box.min : box.max).x, (i / 2 % 2 == 0 ? box.min : box.max).y,
                         (i / 4 == 0 ? box.min : box.max).z});
      if (!detail::is_finite(corner)) return true;
      posed.add(corner);
    }
    const Bounds in_map = detail::padded(store().box_in_map(posed), store().graph.margin);
    return (!pyramid_ || pyramid_->may_meet(in_map)) &&
           store().graph.tree.any_in_box(in_map, [this](std::uint32_t cluster) {
             return cluster != detail::CellTree::solid &&
                    detail::has_bit(clusters_.view(), cluster);
           });
  }

  /// Closes or opens a door, with effect from the next look() or look_around(). `door` is an index
  /// into Cells::doors(), and is ignored if out of range. All doors start open. A closed door
  /// blocks the line of sight, so close it only while it is at its position in the map.
  void set_closed(std::size_t door, bool closed) {
    if (door < closed_.size()) closed_[door] = closed;
  }

private:
  [[nodiscard]] const detail::CellStore& store() const { return storage_of(cells_); }

  [[nodiscard]] std::optional<detail::Pyramid> pyramid_of(const Frustum& frustum) const {
    const Vec3 z = normalized(store().space.direction_in_map(frustum.forward));
    const Vec3 right = cross(z, normalized(store().space.direction_in_map(frustum.up)));
    const double tall = std::tan(frustum.vertical_fov * (std::numbers::pi / 360));
    const double wide = tall * frustum.aspect;
    if (!detail::is_finite(right) || !detail::is_finite(wide) || length(right) < 1e-6 ||
        frustum.vertical_fov >= 180 || frustum.vertical_fov <= 0 ||
        detail::lesser(tall, wide) < 1e-6) {
      return std::nullopt;
    }
    const Vec3 x = normalized(right);
    return detail::Pyramid{store().space.point_in_map(frustum.eye), x / wide, cross(x, z) / tall, z,
                           store().graph.margin};
  }

  /// Clears the last result, and returns the eye's cluster if it has one.
  std::optional<std::uint32_t> begin(Vec3 eye) {
    pyramid_.reset();
    std::fill(clusters_.begin(), clusters_.end(), 0);
    std::fill(runs_.begin(), runs_.end(), 0);
    if (store().graph.clusters.empty()) {
      const bool tried =
          cells_.seal() != SealStatus::not_tried && cells_.seal() != SealStatus::sealed;
      sight_ = tried ? ViewStatus::not_sealed : ViewStatus::not_built;
      return std::nullopt;
    }
    const std::uint32_t cluster = detail::is_finite(eye)
                                      ? store().graph.tree.cell_at(store().space.point_in_map(eye))
                                      : detail::CellTree::solid;
    if (cluster == detail::CellTree::solid) {
      sight_ = cells_.region_of(eye) == Region::solid ? ViewStatus::eye_in_solid
                                                      : ViewStatus::eye_outside;
      return std::nullopt;
    }
    sight_ = ViewStatus::culled;
    walk_.move_eye();
    return cluster;
  }

  template <std::size_t... Sides>
  void walk_round(Vec3 eye, std::uint32_t start, std::index_sequence<Sides...> /*sides*/) {
    (walk(detail::CubeSide<Sides>(eye, store().graph.margin), start), ...);
  }

  template <class Screen> void walk(const Screen& screen, std::uint32_t start) {
    walk_.walk(store().graph, screen, start, closed_.view(),
               [this](std::uint32_t cluster) { see(cluster); });
  }

  void see(std::uint32_t cluster) {
    if (detail::has_bit(clusters_.view(), cluster)) return;
    detail::set_bit(clusters_, cluster);
    for (const std::uint32_t run : store().runs_of[cluster]) detail::set_bit(runs_, run);
  }

  void list_ranges() {
    range_count_ = 0;
    detail::for_each_bit(runs_.view(), [this](std::uint32_t index) {
      const DrawRange& run = store().runs[index];
      if (range_count_ != 0 && run.first_index != 0 && detail::has_bit(runs_.view(), index - 1)) {
        ranges_[range_count_ - 1].index_count += run.index_count;
      } else {
        ranges_[range_count_++] = run;
      }
    });
  }

  Cells cells_;
  detail::PortalWalk walk_;
  ViewStatus sight_ = ViewStatus::not_built;
  std::optional<detail::Pyramid> pyramid_;
  detail::Array<bool> closed_;
  detail::Array<std::uint64_t> clusters_; ///< One bit for each cluster, set if it is visible.
  detail::Array<std::uint64_t> runs_;     ///< One bit for each run, set if it is visible.
  detail::Array<DrawRange> ranges_;
  std::size_t range_count_ = 0;
};

} // namespace quakemap
