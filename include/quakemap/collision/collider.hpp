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

/// The hulls of one model, with a hierarchy over them. It never changes, so any number of threads
/// may query it, and copies are cheap and share their memory. The default one is empty.
class Collider {
public:
  Collider() = default;
  /// For the library's use.
  explicit Collider(std::shared_ptr<const detail::HullStore> store) : store_(std::move(store)) {}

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

  /// All of them, whatever without() and where() leave out. Hit::model is an index into this.
  [[nodiscard]] std::span<const PosedCollider> models() const {
    return several_.empty() ? std::span(&single_, 1) : several_;
  }

  /// The same set, in which queries pass through one model, such as the shooter's own. It takes the
  /// place of one that was left out before.
  [[nodiscard]] ColliderSet without(std::size_t model) const {
    ColliderSet fewer = *this;
    fewer.left_out_ = model;
    return fewer;
  }

  /// The same set, in which queries meet only the hulls for which `filter(std::size_t model, Hull)`
  /// is true. It refers to `filter`, which takes the place of an earlier one.
  template <class Filter> [[nodiscard]] ColliderSet where(const Filter& filter) const {
    ColliderSet fewer = *this;
    fewer.filter_ = &filter;
    fewer.ask_filter_ = [](const void* callable, std::size_t model, Hull hull) -> bool {
      return (*static_cast<const Filter*>(callable))(model, hull);
    };
    return fewer;
  }

  /// A temporary filter could be gone before the set is used.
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
