#pragma once

// Stored visibility, for servers and AI. <quakemap/cells/build_sets.hpp> makes it.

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

struct VisibleSetOptions {
  /// Tests of one opening against another, of which a thread does some 20 million a second. Past
  /// it the sets stay correct and get looser, with a warning.
  std::uint64_t max_work = 100'000'000;
  /// The result is the same with any.
  ParallelFor parallel_for{};
};

/// Which parts of a level may see which, with all doors open. It never changes, so any number of
/// threads may read it. Copies are cheap and share their data, which they keep alive.
class VisibleSets {
public:
  /// For the library's use. `rows` has one for each cluster, or none if all see all.
  VisibleSets(Cells cells, std::shared_ptr<const detail::BitRows> rows)
      : cells_(std::move(cells)), rows_(std::move(rows)) {}

  /// Those that it was built or loaded for.
  [[nodiscard]] const Cells& cells() const { return cells_; }

  /// False only if no line joins the two boxes, which are in output space. It is true if either
  /// has no part inside a sealed level. It does not allocate.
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

  /// False only if no line joins the two points, which are in output space. It is true if either
  /// is not inside a sealed level. It does not allocate.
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
