#pragma once

#include <quakemap/collision/hull.hpp>
#include <quakemap/collision/pose.hpp>

#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <utility>

namespace quakemap {

/// The convex hulls of one model, with a bounding volume hierarchy (BVH) over them. A collider is
/// immutable, so queries are thread-safe, and copies are cheap and share their memory. A
/// default-constructed collider is empty.
class Collider {
public:
  Collider() = default;
  /// For the library's use.
  explicit Collider(std::shared_ptr<const detail::HullStore> store) : store_(std::move(store)) {}

  /// Returns the hulls, in the order in which they were added.
  [[nodiscard]] HullRange hulls() const {
    return {store_.get(), 0, store_ ? store_->hulls.size() : 0};
  }

  /// Returns whether there are no hulls.
  [[nodiscard]] bool empty() const { return hulls().empty(); }
  /// Returns the bounding box of all hulls, in model space. It is empty if there are none.
  [[nodiscard]] Bounds bounds() const { return store_ ? store_->tree.bounds() : Bounds{}; }

  /// Returns the number of collider units per map unit.
  [[nodiscard]] double scale() const { return store_ ? store_->scale : 1; }
  /// Returns the direction of the map's +Z axis in the collider's space.
  [[nodiscard]] Vec3 up() const { return store_ ? store_->up : Vec3{0, 0, 1}; }

private:
  friend class ColliderBuilder;
  friend const detail::HullStore* store_of(const Collider& collider) {
    return collider.store_.get();
  }

  std::shared_ptr<const detail::HullStore> store_;
};

/// A model's collider at its current position and rotation. Queries skip a model whose collider is
/// null or whose pose is not finite.
struct PosedCollider {
  const Collider* collider = nullptr; ///< Not owned. Null removes the model from queries.
  Pose pose{};                        ///< The transform from model space to world space.
};

/// The models that a query tests: a Collider, a PosedCollider, or a vector, array or span of
/// PosedCollider. Like std::span, the set does not own them. All colliders must have the same
/// scale.
class ColliderSet {
public:
  /// Makes a set of one collider, unrotated at the origin. `collider` must outlive the set.
  ColliderSet(const Collider& collider) : single_{&collider} {}
  /// Makes a set of one posed collider. The pose is copied, and the Collider must outlive the set.
  ColliderSet(const PosedCollider& model) : single_(model) {}

  /// Makes a set that refers to a vector, array or span of PosedCollider, whose elements must
  /// outlive the set.
  template <class Models>
    requires std::convertible_to<const Models&, std::span<const PosedCollider>>
  ColliderSet(const Models& models) : several_(models) {}

  /// Returns all models, including those that without() and where() exclude. Hit::model is an index
  /// into this span. A set made from an empty range has one model, with a null collider.
  [[nodiscard]] std::span<const PosedCollider> models() const {
    return several_.empty() ? std::span(&single_, 1) : several_;
  }

  /// Returns a copy of the set in which queries ignore the model with this index, such as the
  /// shooter's own. Only one model can be ignored, so this replaces an earlier without().
  [[nodiscard]] ColliderSet without(std::size_t model) const {
    ColliderSet fewer = *this;
    fewer.left_out_ = model;
    return fewer;
  }

  /// Returns a copy of the set in which queries find only the hulls for which the callback
  /// `filter(std::size_t model, Hull)` returns true. `filter` must outlive the copy, and replaces
  /// any earlier filter.
  template <class Filter> [[nodiscard]] ColliderSet where(const Filter& filter) const {
    ColliderSet fewer = *this;
    fewer.filter_ = &filter;
    fewer.ask_filter_ = [](const void* callable, std::size_t model, Hull hull) -> bool {
      return (*static_cast<const Filter*>(callable))(model, hull);
    };
    return fewer;
  }

  /// Deleted, because a temporary filter could be destroyed before the set is used.
  template <class Filter> void where(const Filter&& filter) const = delete;

private:
  friend bool is_left_out(const ColliderSet& set, std::size_t model) {
    return set.left_out_ == model;
  }

  friend bool passes_filter(const ColliderSet& set, std::size_t model, Hull hull) {
    return set.filter_ == nullptr || set.ask_filter_(set.filter_, model, hull);
  }

  PosedCollider single_{};
  std::span<const PosedCollider> several_{};
  std::optional<std::size_t> left_out_{};
  const void* filter_ = nullptr;
  bool (*ask_filter_)(const void*, std::size_t, Hull) = nullptr;
};

} // namespace quakemap
