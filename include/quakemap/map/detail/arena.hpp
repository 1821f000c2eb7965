#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace quakemap::detail {

/// Storage whose items never move. Unlike a growing vector it touches each page once, and faults
/// on fresh pages cost about as much as parsing does.
template <class T> class Arena {
public:
  /// Copies the items to one contiguous place.
  T* add(std::span<const T> items) {
    if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < items.size()) {
      const std::size_t bytes = std::size_t{4096} << std::min<std::size_t>(2 * blocks_.size(), 10);
      blocks_.emplace_back().reserve(std::max(bytes / sizeof(T), items.size()));
    }
    std::vector<T>& block = blocks_.back();
    const std::size_t first = block.size();
    block.insert(block.end(), items.begin(), items.end());
    return block.data() + first;
  }

private:
  std::vector<std::vector<T>> blocks_;
};

} // namespace quakemap::detail
