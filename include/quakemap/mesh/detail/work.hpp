#pragma once

// Limits::max_clipping_steps. Brushes that all overlap cost the square of their number, in time
// and sometimes in triangles, and only doing the work shows how much.

#include <quakemap/core/detail/stage.hpp>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <optional>
#include <span>

namespace quakemap::detail {

/// Counts one brush's steps. A step is about one polygon tested against one plane.
class WorkMeter {
public:
  /// The steps charged for each edge that is kept, for the memory of the edge and its triangle.
  static constexpr std::uint64_t per_edge = 32;

  WorkMeter() = default;

  /// Ordinary brushes stay within an allowance, so that a level's size alone exceeds no limit.
  WorkMeter(std::size_t faces, std::uint64_t limit)
      : allowance_(std::uint64_t{1024} * faces), limit_(limit) {}

  void spend(std::uint64_t steps) { steps_ += steps; }
  [[nodiscard]] std::uint64_t excess() const { return steps_ - std::min(steps_, allowance_); }
  /// Whether the limit is exceeded. The work may then stop unfinished, as its result is not used.
  [[nodiscard]] bool exhausted() const { return excess() > limit_; }

private:
  std::uint64_t steps_ = 0;
  std::uint64_t allowance_ = 0;
  std::uint64_t limit_ = ~std::uint64_t{0};
};

/// A stage's table, with what each value cost beyond its allowance.
template <class T> struct MeteredTable {
  Table<T> values{};
  std::vector<std::uint64_t> excess{};
};

/// Returns the costliest brush among those processed, in order, until the limit is exceeded. The
/// answer does not depend on threads or on earlier builds.
template <class Worker, class Solids>
std::uint32_t find_culprit(const Solids& solids, std::uint64_t limit, Worker worker) {
  std::uint32_t culprit = 0;
  std::uint64_t worst = 0;
  std::uint64_t total = 0;
  for (std::uint32_t i = 0; i < solids.size() && total <= limit; ++i) {
    if (!solids[i]) continue;
    TableMemory memory;
    WorkMeter meter(solids[i]->faces.size(), limit);
    worker(i, meter, memory);
    total += meter.excess();
    if (meter.excess() > worst) {
      worst = meter.excess();
      culprit = i;
    }
  }
  return culprit;
}

/// fill_table() for a `worker(index, meter, memory)`. If the whole table's excess exceeds the
/// limit, it stops early and returns a brush to report.
template <class T, class Solids, class MakeWorker>
std::optional<std::uint32_t>
fill_within(std::uint64_t limit, MeteredTable<T>& table, const Solids& solids,
            std::span<const std::uint32_t> indices, const ParallelFor& parallel_for,
            const MakeWorker& make_worker) {
  for (const std::uint32_t i : indices) table.excess[i] = 0;
  std::uint64_t kept = 0;
  for (const std::uint64_t excess : table.excess) kept += excess;
  std::atomic<std::uint64_t> total = kept;
  fill_table(table.values, indices, parallel_for, [&] {
    return [&, worker = make_worker()](std::uint32_t i, TableMemory& memory) mutable {
      std::shared_ptr<const T> value;
      if (total.load(std::memory_order_relaxed) > limit) return value;
      WorkMeter meter(solids[i]->faces.size(), limit);
      value = worker(i, meter, memory);
      table.excess[i] = meter.excess();
      if (meter.excess() != 0) total += meter.excess();
      return value;
    };
  });
  if (total <= limit) return std::nullopt;
  return find_culprit(solids, limit / 8, make_worker());
}

} // namespace quakemap::detail
