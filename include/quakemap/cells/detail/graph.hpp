#pragma once

// Lists by key, for the graphs of cells and clusters.

#include <quakemap/core/detail/array.hpp>
#include <quakemap/core/detail/slice.hpp>

#include <cstdint>
#include <span>

namespace quakemap::detail {

/// A list of numbers for each of many keys, in two flat arrays.
class ListsByKey {
public:
  ListsByKey() = default;

  /// `produce(add)` is called twice, and must make the same calls `add(key, number)` each time.
  template <class Produce> ListsByKey(std::size_t keys, const Produce& produce) {
    starts_.assign(keys + 2, 0);
    produce([this](std::uint32_t key, std::uint32_t /*number*/) { ++starts_[key + 2]; });
    for (std::size_t i = 2; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
    numbers_.resize(starts_.back());
    produce(
        [this](std::uint32_t key, std::uint32_t number) { numbers_[starts_[key + 1]++] = number; });
  }

  std::span<const std::uint32_t> operator[](std::uint32_t key) const {
    return numbers_.view(starts_[key], starts_[key + 1]);
  }

private:
  Array<std::uint32_t> starts_;
  Array<std::uint32_t> numbers_;
};

/// First in, first out, for numbers below a bound. A number that is waiting is not added again.
class WorkQueue {
public:
  explicit WorkQueue(std::size_t bound) {
    ring_.resize(bound + 1);
    waiting_.resize(bound);
  }

  [[nodiscard]] bool empty() const { return head_ == tail_; }

  void push(std::uint32_t number) {
    if (waiting_[number]) return;
    waiting_[number] = true;
    ring_[tail_] = number;
    if (++tail_ == ring_.size()) tail_ = 0;
  }

  std::uint32_t pop() {
    const std::uint32_t number = ring_[head_];
    if (++head_ == ring_.size()) head_ = 0;
    waiting_[number] = false;
    return number;
  }

private:
  Array<std::uint32_t> ring_;
  Array<bool> waiting_;
  std::size_t head_ = 0;
  std::size_t tail_ = 0;
};

} // namespace quakemap::detail
