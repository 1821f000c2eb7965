#pragma once

#include <quakemap/collision/detail/hull_store.hpp>
#include <quakemap/core/view_range.hpp>

#include <cstdint>
#include <span>
#include <string_view>

namespace quakemap {

/// The convex solid of one brush, one triangle of a patch or one Shape, in model space. A hull is a
/// view, valid while its Collider or any copy of that Collider lives.
class Hull {
public:
  /// For the library's use.
  Hull(const detail::HullStore* store, std::uint32_t index)
      : store_(store), record_(&store->hulls[index]) {}

  /// Returns the hull's index in Collider::hulls().
  [[nodiscard]] std::size_t index() const {
    return static_cast<std::size_t>(record_ - store_->hulls.data());
  }

  /// Returns the vertices, each once, as a physics engine's convex hull shape takes them.
  [[nodiscard]] std::span<const Vec3> points() const { return record_->points.of(store_->points); }

  /// Returns one plane for each polygon, with a unit normal that points out. A triangle has five:
  /// its front, its back, and one through each edge.
  [[nodiscard]] std::span<const Plane> planes() const { return record_->planes.of(store_->planes); }

  /// Returns the index among the brush's faces of the plane with index `plane` in planes(). For a
  /// triangle, returns the triangle's index in its patch.
  [[nodiscard]] std::size_t face(std::size_t plane) const { return side(plane).face; }

  /// Returns the texture name of the plane with index `plane` in planes().
  [[nodiscard]] std::string_view texture(std::size_t plane) const {
    return store_->textures[side(plane).texture];
  }

  /// Returns the radius of a sphere or capsule from make_collider(), and zero for any other hull. A
  /// hull with a radius is everything within that distance of the segment between its two points(),
  /// and its planes() are those of its bounding box.
  [[nodiscard]] double radius() const { return store_->rounding; }

  /// Returns the hull's bounding box, in model space.
  [[nodiscard]] Bounds bounds() const { return record_->bounds; }
  /// Returns what fills the hull, which a query's mask is tested against.
  [[nodiscard]] Contents contents() const { return record_->contents; }
  /// Returns whether the hull is a two-sided triangle, such as one of a patch.
  [[nodiscard]] bool is_triangle() const { return record_->shape == detail::HullShape::triangle; }

  /// Returns the index of the hull's entity in Map::entities(), not in Level::entities().
  [[nodiscard]] std::size_t map_entity() const { return record_->entity; }
  /// Returns the index of the hull's brush among its entity's brushes, or for a triangle the index
  /// among the entity's patches.
  [[nodiscard]] std::size_t brush() const { return record_->brush; }

private:
  [[nodiscard]] detail::HullSide side(std::size_t plane) const {
    return store_->sides[record_->planes.first + plane];
  }

  const detail::HullStore* store_;
  const detail::HullRecord* record_;
};

/// An indexable range of Hull views, valid while their Collider or any copy of it lives.
using HullRange = ViewRange<Hull, const detail::HullStore*>;

} // namespace quakemap
