#pragma once

// Fast hashes for the library's own tables. They only pick slots: equal hashes are never taken to
// mean equal values.

#include <quakemap/core/detail/array.hpp>
#include <quakemap/core/detail/inline.hpp>
#include <quakemap/core/detail/slice.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>

namespace quakemap::detail {

/// Both zeros, and any two numbers that differ only in sign, hash alike.
inline std::uint64_t hash_magnitude(std::uint64_t hash, double number) {
  return std::rotl(hash, 19) ^ (std::bit_cast<std::uint64_t>(number) << 1U);
}

/// An open hash table of indices into an array that the caller keeps.
class IndexTable {
public:
  /// Empties the table, and makes room for `capacity` indices.
  void reset(std::size_t capacity) {
    bits_ = static_cast<int>(std::bit_width(capacity + capacity / 2 + 1));
    const std::size_t size = std::size_t{1} << bits_;
    slots_.clear();
    slots_.end_at(std::fill_n(slots_.room_for(size), size, no_index));
  }

  /// The slot that holds the index for which `matches(index)` holds, or else a free one, which
  /// holds `no_index`.
  template <class Matches>
  QUAKEMAP_ALWAYS_INLINE std::uint32_t& find(std::uint64_t hash, const Matches& matches) {
    auto slot =
        static_cast<std::size_t>(((hash ^ (hash >> 29U)) * 0x9E3779B97F4A7C15U) >> (64 - bits_));
    while (slots_[slot] != no_index && !matches(slots_[slot])) {
      slot = (slot + 1) & (slots_.size() - 1);
    }
    return slots_[slot];
  }

private:
  int bits_ = 0;
  Array<std::uint32_t> slots_;
};

} // namespace quakemap::detail
