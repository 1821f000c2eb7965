#pragma once

#include <quakemap/core/detail/disjoint_sets.hpp>
#include <quakemap/core/detail/hash.hpp>
#include <quakemap/core/detail/sort.hpp>
#include <quakemap/mesh/detail/tolerance.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>

namespace quakemap::detail {

/// Numbers distinct positions, and groups those that are within the tolerance of one another,
/// directly or through others. The groups do not depend on the order of the positions.
class PointSet {
public:
  /// Starts afresh from the `position` of each point, and gives the index of each in `indices`.
  template <class Point>
  void add_all(std::span<const Point* const> points, Array<std::uint32_t>& indices) {
    table_.reset(2 * points.size());
    positions_.clear();
    indices.clear();
    Vec3* const positions = positions_.room_for(points.size());
    std::uint32_t* index = indices.room_for(points.size());
    std::uint32_t count = 0;
    for (const Point* point : points) {
      const Vec3& position = point->position;
      std::uint32_t& slot =
          table_.find(hash_magnitude(0, dot(position, skew_axis)),
                      [&](std::uint32_t i) { return is_same(positions[i], position); });
      if (slot == no_index) positions[slot = count++] = position;
      *index++ = slot;
    }
    positions_.end_at(positions + count);
    indices.end_at(index);
  }

  [[nodiscard]] std::span<const Vec3> positions() const { return positions_.view(); }

  /// Returns whether any cluster has more than one position. No tolerance is above `widest`.
  bool find_clusters(Vec3 pivot, double widest) {
    if (widest < 0.25 && is_on_grid()) return false;
    keys_.clear();
    for (const Vec3& position : positions_) keys_.push_back(dot(position, skew_axis));
    if (keys_.size() <= 64 && !has_close_keys(1.01 * widest)) return false;
    order_.clear();
    for (std::uint32_t i = 0; i < keys_.size(); ++i) order_.push_back({keys_[i], i});
    detail::sort(order_.begin(), order_.end(), [](const Key& a, const Key& b) {
      return a.at < b.at || (a.at == b.at && a.index < b.index);
    });
    sets_.reset(positions_.size());
    next_member_.assign(positions_.size(), no_index);
    balls_.clear();
    bool any = false;
    for (const Key& key : order_) any |= link(key, pivot);
    return any;
  }

  /// The lowest index in the same cluster, once find_clusters() has returned true.
  std::uint32_t cluster_of(std::uint32_t index) { return sets_.root(index); }

private:
  struct Key {
    double at; ///< How far along `skew_axis` it is.
    std::uint32_t index;
  };

  /// A position and the later ones close to it. Where a thousand faces nearly meet, each position
  /// is compared with a few balls, and not with a thousand others.
  struct Ball {
    Key center;
    double radius;
  };

  /// Whether every coordinate is a multiple of a half.
  [[nodiscard]] bool is_on_grid() const {
    double off = 0;
    for (const Vec3& position : positions_) {
      const Vec3 twice = position * 2;
      const auto whole = [](double value) {
        return static_cast<double>(static_cast<std::int64_t>(value));
      };
      off += component_sum(twice - Vec3{whole(twice.x), whole(twice.y), whole(twice.z)});
    }
    return off == 0;
  }

  [[nodiscard]] bool has_close_keys(double tolerance) const {
    const double* keys = keys_.data();
    int close = 0;
    for (std::size_t i = 1; i < keys_.size(); ++i) {
      for (std::size_t k = 0; k < i; ++k) close |= int{std::fabs(keys[i] - keys[k]) <= tolerance};
    }
    return close != 0;
  }

  /// Joins a position to the earlier ones near it, and returns whether there are any.
  bool link(Key key, Vec3 pivot) {
    const Vec3 position = positions_[key.index];
    const double tolerance = tolerance_at(position, pivot);
    bool linked = false;
    bool housed = false;
    for (std::size_t i = balls_.size();
         i-- > 0 && key.at - balls_[i].center.at < 2.1 * tolerance;) {
      Ball& ball = balls_[i];
      const std::uint32_t center = ball.center.index;
      const double distance = length(positions_[center] - position);
      if (distance > 1.01 * (tolerance + ball.radius)) continue;
      if (linked && sets_.root(center) == sets_.root(key.index) &&
          (housed || distance > tolerance)) {
        continue;
      }
      std::uint32_t member = center;
      while (member != no_index && !are_close(positions_[member], position, pivot)) {
        member = next_member_[member];
      }
      if (member == no_index) continue;
      sets_.join(center, key.index);
      linked = true;
      if (member != center || std::exchange(housed, true)) continue;
      next_member_[key.index] = std::exchange(next_member_[center], key.index);
      ball.radius = greater(ball.radius, distance);
    }
    if (!housed) balls_.push_back({key, 0});
    return linked;
  }

  static bool are_close(Vec3 a, Vec3 b, Vec3 pivot) {
    const double tolerance = greater(tolerance_at(a, pivot), tolerance_at(b, pivot));
    return dot(a - b, a - b) <= tolerance * tolerance;
  }

  IndexTable table_;
  Array<Vec3> positions_;
  Array<double> keys_;
  Array<Key> order_;
  DisjointSets sets_;
  Array<Ball> balls_;
  Array<std::uint32_t> next_member_;
};

} // namespace quakemap::detail
