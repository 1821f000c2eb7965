#pragma once

// Potentially visible sets (PVS), for servers and AI. <quakemap/cells/build_sets.hpp> builds them.

#include <quakemap/cells/cells.hpp>
#include <quakemap/cells/detail/bit_rows.hpp>
#include <quakemap/core/parallel.hpp>
#include <quakemap/mesh/detail/boxes.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>

namespace quakemap {

/// Options for build_visible_sets().
struct VisibleSetOptions {
  /// The work limit, counted in tests of one portal against another. One thread does about 20
  /// million a second. If the limit is exceeded, the sets stay conservative but cull less, and the
  /// result has a `limit-exceeded` warning.
  std::uint64_t max_work = 100'000'000;
  /// Runs the work on several threads. The result is the same on any number of threads.
  ParallelFor parallel_for{};
};

/// A level's potentially visible sets (PVS): which parts may see which, with all doors open. Get
/// them from build_visible_sets() or decode_visible_sets().
///
/// The sets are immutable and thread-safe. Copies are cheap and share their data, which they keep
/// alive.
class VisibleSets {
public:
  /// For the library's use. `rows` has one row for each cluster, or none if everything is visible
  /// from everywhere.
  VisibleSets(Cells cells, std::shared_ptr<const detail::BitRows> rows)
      : cells_(std::move(cells)), rows_(std::move(rows)) {}

  /// Returns the cells that these sets were built or loaded for.
  [[nodiscard]] const Cells& cells() const { return cells_; }

  /// Returns whether there may be a line of sight between two boxes in output space. False means
  /// that there is certainly none. Returns true if either box has no part inside a sealed level.
  /// Does not allocate.
  [[nodiscard]] bool may_see(const Bounds& from, const Bounds& to) const {
    const detail::CellStore& store = storage_of(cells_);
    if (rows_->count == 0 || !is_box(from) || !is_box(to)) return true;
    const auto any_cluster = [&store](const Bounds& box, const auto& test) {
      return store.graph.tree.any_in_box(detail::padded(store.box_in_map(box), store.graph.margin),
                                         [&test](std::uint32_t cluster) {
                                           return cluster != detail::CellTree::solid &&
                                                  test(cluster);
                                         });
    };
    std::array<std::uint32_t, 64> eyes; // NOLINT(*-member-init): only `count` of them are read.
    std::size_t count = 0;
    const bool too_many = any_cluster(from, [&](std::uint32_t cluster) {
      if (std::find(eyes.begin(), eyes.begin() + count, cluster) != eyes.begin() + count)
        return false;
      if (count == eyes.size()) return true;
      eyes[count++] = cluster;
      return false;
    });
    if (too_many || count == 0) return true;
    bool is_inside = false;
    const bool seen = any_cluster(to, [&](std::uint32_t cluster) {
      is_inside = true;
      return std::any_of(eyes.begin(), eyes.begin() + count, [&](std::uint32_t eye) {
        return detail::has_bit((*rows_)[eye], cluster);
      });
    });
    return seen || !is_inside;
  }

  /// Returns whether there may be a line of sight between two points in output space. False means
  /// that there is certainly none. Returns true if either point is not inside a sealed level. Does
  /// not allocate.
  [[nodiscard]] bool may_see(Vec3 from, Vec3 to) const {
    return may_see(Bounds{from, from}, Bounds{to, to});
  }

private:
  friend const detail::BitRows& storage_of(const VisibleSets& sets) { return *sets.rows_; }

  static bool is_box(const Bounds& box) {
    return detail::is_finite(box.min) && detail::is_finite(box.max) && !box.empty();
  }

  Cells cells_;
  std::shared_ptr<const detail::BitRows> rows_;
};

} // namespace quakemap
