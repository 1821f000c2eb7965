#pragma once

#include <quakemap/cells/detail/cell_store.hpp>
#include <quakemap/cells/types.hpp>

#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>

namespace quakemap {

/// A level's empty space, as Level::cells() gives it. It never changes, so any number of threads
/// may read it. Copies are cheap and share their data, which they keep alive.
class Cells {
public:
  /// For the library's use.
  explicit Cells(std::shared_ptr<const detail::CellStore> store) : store_(std::move(store)) {}

  /// Whether the level is sealed, and if not, why.
  [[nodiscard]] SealStatus seal() const { return store_->seal; }

  /// The shortest way from an entity to the void. Null unless seal() is SealStatus::leaking.
  [[nodiscard]] const Leak* leak() const { return store_->leak ? &*store_->leak : nullptr; }

  /// The leak's trail in map space, as the text of a `.pts` or `.lin` file for TrenchBroom or
  /// Radiant. It is empty without a leak.
  [[nodiscard]] std::string point_file() const {
    std::string text;
    if (leak() == nullptr) return text;
    for (const Vec3 point : leak()->trail) {
      const Vec3 in_map = store_->space.point_in_map(point);
      text += decimal(in_map.x) + ' ' + decimal(in_map.y) + ' ' + decimal(in_map.z) + '\n';
    }
    return text;
  }

  /// Where a point in output space is. One exactly on a wall may count for either side.
  [[nodiscard]] Region region_of(Vec3 point) const {
    if (!detail::is_finite(point)) return Region::unknown;
    const std::uint32_t label = store_->regions.cell_at(store_->space.point_in_map(point));
    return label == detail::CellTree::solid ? Region::solid : static_cast<Region>(label);
  }

  /// What View::set_closed() can close. There are none without LevelOptions::visibility.
  [[nodiscard]] std::span<const Door> doors() const { return store_->doors; }

private:
  friend const detail::CellStore& storage_of(const Cells& cells) { return *cells.store_; }

  /// To four places, in any locale.
  static std::string decimal(double value) {
    const long long steps = std::llround(std::fabs(value) * 10000);
    std::string text = std::to_string(steps);
    if (text.size() < 5) text.insert(text.begin(), 5 - text.size(), '0');
    text.insert(text.end() - 4, '.');
    if (value < 0 && steps != 0) text.insert(text.begin(), '-');
    return text;
  }

  std::shared_ptr<const detail::CellStore> store_;
};

} // namespace quakemap
