#pragma once

// 32-bit indices into flat arrays.

#include <cstdint>
#include <span>

namespace quakemap::detail {

inline constexpr std::uint32_t no_index = ~std::uint32_t{0};

/// A container's size as a 32-bit number, which is also the index of the next item to be added.
template <class Container> std::uint32_t count_of(const Container& items) {
  return static_cast<std::uint32_t>(items.size());
}

/// A run of items in a flat array.
struct Slice {
  std::uint32_t first = 0;
  std::uint32_t last = 0; ///< One past the end.

  [[nodiscard]] std::uint32_t size() const { return last - first; }

  template <class Container> [[nodiscard]] auto of(Container& items) const {
    return std::span(items.data() + first, size());
  }

  friend constexpr bool operator==(const Slice&, const Slice&) = default;
};

} // namespace quakemap::detail
