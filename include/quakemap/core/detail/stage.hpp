#pragma once

// What the stages of a level's pipeline have in common. A stage makes one immutable value for each
// brush. Tables share those values, so a rebuild copies a pointer for each brush that it keeps.

#include <quakemap/core/detail/arena.hpp>
#include <quakemap/core/detail/slice.hpp>
#include <quakemap/core/parallel.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace quakemap::detail {

/// One value for each brush, or null for a brush that has none.
template <class T> using Table = std::vector<std::shared_ptr<const T>>;

/// The memory of one task's values. It stays alive as long as any of the values does.
class TableMemory {
public:
  template <class Container> auto copy(const Container& items) {
    const auto* first = arena_->add(items.data(), items.size());
    return std::span(first, items.size());
  }

  template <class T> std::span<T> make(std::size_t count) {
    return {arena_->make<T>(count), count};
  }

  template <class T> const T& place(const T& value) { return *arena_->add(&value, 1); }

  /// `value` may point into memory that this object's other functions have returned.
  template <class T> std::shared_ptr<const T> keep(const T& value) {
    return {arena_, arena_->add(&value, 1)};
  }

private:
  std::shared_ptr<Arena> arena_ = std::make_shared<Arena>(std::size_t{1} << 15U);
};

/// Sets `table[i] = worker(i, memory)` for each i in `indices`. Each task gets its own worker from
/// `make_worker()`, so a worker may keep scratch memory.
template <class Row, class MakeWorker>
void fill_table(std::vector<Row>& table, std::span<const std::uint32_t> indices,
                const ParallelFor& parallel_for, const MakeWorker& make_worker) {
  // Large enough to pay for a worker's scratch, and small enough to share the work evenly.
  const std::size_t per_task = parallel_for ? 64 : 256;
  run_tasks(parallel_for, (indices.size() + per_task - 1) / per_task, [&](std::size_t task) {
    TableMemory memory;
    auto worker = make_worker();
    for (std::size_t i = task * per_task; i < indices.size() && i < (task + 1) * per_task; ++i) {
      table[indices[i]] = worker(indices[i], memory);
    }
  });
}

/// The indices below `count` for which `wanted(index)` holds.
template <class Wanted>
std::vector<std::uint32_t> indices_where(std::size_t count, const Wanted& wanted) {
  std::vector<std::uint32_t> indices;
  for (std::uint32_t i = 0; i < count; ++i) {
    if (wanted(i)) indices.push_back(i);
  }
  return indices;
}

} // namespace quakemap::detail
