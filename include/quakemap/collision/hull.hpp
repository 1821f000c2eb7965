#pragma once

#include <quakemap/collision/detail/hull_store.hpp>
#include <quakemap/core/view_range.hpp>

#include <cstdint>
#include <span>
#include <string_view>

namespace quakemap {

/// The convex solid of one brush, one triangle of a patch or one Shape, in its model's space. A
/// view, valid while its Collider or any copy of that lives.
class Hull {
public:
  /// For the library's use.
  Hull(const detail::HullStore* store, std::uint32_t index)
      : store_(store), record_(&store->hulls[index]) {}

  /// Its place in Collider::hulls().
  [[nodiscard]] std::size_t index() const {
    return static_cast<std::size_t>(record_ - store_->hulls.data());
  }

  /// Each corner once, which is what a physics engine wants.
  [[nodiscard]] std::span<const Vec3> points() const { return record_->points.of(store_->points); }

  /// One for each polygon, with a unit normal that points out. A triangle has five: its front,
  /// its back, and one through each edge.
  [[nodiscard]] std::span<const Plane> planes() const { return record_->planes.of(store_->planes); }

  /// Which of the brush's faces planes()[`plane`] is. For a triangle, its number in the patch.
  [[nodiscard]] std::size_t face(std::size_t plane) const { return side(plane).face; }

  /// The texture on planes()[`plane`].
  [[nodiscard]] std::string_view texture(std::size_t plane) const {
    return store_->textures[side(plane).texture];
  }

  /// Zero, unless make_collider() made it of a sphere or capsule. It is then all that lies within
  /// this distance of the line between its two points(), and its planes() are those of its bounds.
  [[nodiscard]] double radius() const { return store_->rounding; }

  [[nodiscard]] Bounds bounds() const { return record_->bounds; }
  [[nodiscard]] Contents contents() const { return record_->contents; }
  [[nodiscard]] bool is_triangle() const { return record_->shape == detail::HullShape::triangle; }

  /// The place of its entity in the map, which is not its place in a level.
  [[nodiscard]] std::size_t map_entity() const { return record_->entity; }
  /// The index among that entity's brushes, or for a triangle among its patches.
  [[nodiscard]] std::size_t brush() const { return record_->brush; }

private:
  [[nodiscard]] detail::HullSide side(std::size_t plane) const {
    return store_->sides[record_->planes.first + plane];
  }

  const detail::HullStore* store_;
  const detail::HullRecord* record_;
};

using HullRange = ViewRange<Hull, const detail::HullStore*>;

} // namespace quakemap
