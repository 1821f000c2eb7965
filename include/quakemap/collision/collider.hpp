#pragma once

#include <quakemap/collision/hull.hpp>
#include <quakemap/collision/pose.hpp>

#include <concepts>
#include <memory>
#include <span>
#include <utility>

namespace quakemap {

/// The hulls of one model, with a hierarchy over them. It never changes, so any number of threads
/// may query it, and copies are cheap and share their memory. The default one is empty.
class Collider {
public:
  /// In the order in which they were added.
  [[nodiscard]] HullRange hulls() const {
    return {store_.get(), 0, store_ ? store_->hulls.size() : 0};
  }

  [[nodiscard]] bool empty() const { return hulls().empty(); }
  [[nodiscard]] Bounds bounds() const { return store_ ? store_->tree.bounds() : Bounds{}; }

  /// Its units per map unit.
  [[nodiscard]] double scale() const { return store_ ? store_->scale : 1; }
  /// Where the map's Z axis points in its space.
  [[nodiscard]] Vec3 up() const { return store_ ? store_->up : Vec3{0, 0, 1}; }

private:
  friend class ColliderBuilder;
  friend const detail::HullStore* store_of(const Collider& collider) {
    return collider.store_.get();
  }

  std::shared_ptr<const detail::HullStore> store_;
};

/// A model where it stands now. One without a collider, or whose pose is not finite, is not there.
struct PosedCollider {
  const Collider* collider = nullptr;
  Pose pose{};
};

/// What a query runs against: a Collider, a PosedCollider, or a vector, array or span of those
/// posed. Like std::span it only refers to them. All must have the same scale.
class ColliderSet {
public:
  ColliderSet(const Collider& collider) : single_{&collider} {}
  ColliderSet(const PosedCollider& model) : single_(model) {}

  template <class Models>
    requires std::convertible_to<const Models&, std::span<const PosedCollider>>
  ColliderSet(const Models& models) : several_(models) {}

  [[nodiscard]] std::span<const PosedCollider> models() const {
    return several_.empty() ? std::span(&single_, 1) : several_;
  }

private:
  PosedCollider single_{};
  std::span<const PosedCollider> several_{};
};

} // namespace quakemap
