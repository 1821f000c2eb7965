#pragma once

#include <quakemap/core/detail/array.hpp>

#include <bit>
#include <cstdint>
#include <span>

namespace quakemap::detail {

constexpr std::size_t words_for(std::size_t bits) { return (bits + 63) / 64; }

inline bool has_bit(std::span<const std::uint64_t> words, std::size_t bit) {
  return ((words[bit / 64] >> (bit % 64)) & 1U) != 0;
}

inline void set_bit(std::span<std::uint64_t> words, std::size_t bit) {
  words[bit / 64] |= std::uint64_t{1} << (bit % 64);
}

inline void clear_bit(std::span<std::uint64_t> words, std::size_t bit) {
  words[bit / 64] &= ~(std::uint64_t{1} << (bit % 64));
}

/// Calls `visit(index)` for each set bit, in ascending order.
template <class Visit> void for_each_bit(std::span<const std::uint64_t> words, const Visit& visit) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    for (std::uint64_t word = words[i]; word != 0; word &= word - 1) {
      visit(static_cast<std::uint32_t>(64 * i) +
            static_cast<std::uint32_t>(std::countr_zero(word)));
    }
  }
}

/// A square table of bits. Each row starts a new word, so threads may write different rows.
struct BitRows {
  explicit BitRows(std::size_t rows = 0) : count(rows) { words.resize(rows * words_for(rows)); }

  std::size_t count;
  Array<std::uint64_t> words;

  std::span<std::uint64_t> operator[](std::size_t row) {
    return {words.data() + row * words_for(count), words_for(count)};
  }

  std::span<const std::uint64_t> operator[](std::size_t row) const {
    return {words.data() + row * words_for(count), words_for(count)};
  }
};

} // namespace quakemap::detail
