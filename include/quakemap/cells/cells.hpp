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

/// A level's empty space, for leak reports, point queries and visibility. Level::cells() returns
/// it.
///
/// It is immutable and thread-safe. Copies are cheap and share their data, which they keep alive.
class Cells {
public:
  /// For the library's use. Get a level's cells from Level::cells().
  explicit Cells(std::shared_ptr<const detail::CellStore> store) : store_(std::move(store)) {}

  /// Returns whether the level is sealed, and if not, why.
  [[nodiscard]] SealStatus seal() const { return store_->seal; }

  /// Returns the leak, which is the shortest path from an entity to the void. The pointer is null
  /// unless seal() is SealStatus::leaking, and is valid while any copy of these cells exists.
  [[nodiscard]] const Leak* leak() const { return store_->leak ? &*store_->leak : nullptr; }

  /// Returns the text of a point file (`.pts` or `.lin`) that shows the leak in TrenchBroom or
  /// Radiant. Each line is one point of Leak::trail, in map space. The text is empty if there is no
  /// leak.
  [[nodiscard]] std::string point_file() const {
    std::string text;
    if (leak() == nullptr) return text;
    for (const Vec3 point : leak()->trail) {
      const Vec3 in_map = store_->space.point_in_map(point);
      text += decimal(in_map.x) + ' ' + decimal(in_map.y) + ' ' + decimal(in_map.z) + '\n';
    }
    return text;
  }

  /// Returns whether a point in output space is inside the level, outside it or in solid. A point
  /// exactly on a wall may count for either side. A point that is not finite is Region::unknown.
  [[nodiscard]] Region region_of(Vec3 point) const {
    if (!detail::is_finite(point)) return Region::unknown;
    const std::uint32_t label = store_->regions.cell_at(store_->space.point_in_map(point));
    return label == detail::CellTree::solid ? Region::solid : static_cast<Region>(label);
  }

  /// Returns the doors and area portals, which View::set_closed() takes by index. The span is empty
  /// without LevelOptions::visibility, or if the level is not sealed.
  [[nodiscard]] std::span<const Door> doors() const { return store_->doors; }

private:
  friend const detail::CellStore& storage_of(const Cells& cells) { return *cells.store_; }

  /// Formats a number with four decimal places, independently of the locale.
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
