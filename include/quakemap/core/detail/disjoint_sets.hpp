#pragma once

#include <quakemap/core/detail/array.hpp>

#include <cstdint>

namespace quakemap::detail {

/// Union-find over the indices below a count.
class DisjointSets {
public:
  /// Gives each index a set of its own.
  void reset(std::size_t count) {
    parent_.resize(count);
    for (std::uint32_t i = 0; i < count; ++i) parent_[i] = i;
  }

  /// The lowest index in the same set.
  std::uint32_t root(std::uint32_t index) {
    while (parent_[index] != index) index = parent_[index] = parent_[parent_[index]];
    return index;
  }

  void join(std::uint32_t a, std::uint32_t b) {
    a = root(a);
    b = root(b);
    parent_[a < b ? b : a] = a < b ? a : b;
  }

private:
  Array<std::uint32_t> parent_;
};

} // namespace quakemap::detail
